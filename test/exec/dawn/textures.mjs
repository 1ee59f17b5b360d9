// A scene's images as WebGPU textures.
import { FORMATS, SCALARS, levelExtent, texelCount, viewOf } from '../differential/formats.mjs';
import { download } from './device.mjs';

const ROW_ALIGNMENT = 256;

function levelSize(image, level) {
  const [width, height, depth] = levelExtent(image, level);
  return [width, height, depth * image.layers];
}

/** `view` is the dimension that the WGSL declares, which for a 1D image may be 2D. */
export function createTexture(device, image, usage, view) {
  const { COPY_SRC, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  return device.createTexture({
    dimension: image.view === '3d' ? '3d' : view === '1d' ? '1d' : '2d',
    format: image.format,
    size: levelSize(image, 0),
    mipLevelCount: image.levels,
    sampleCount: image.samples,
    usage: usage | (image.samples > 1 ? RENDER_ATTACHMENT : COPY_SRC | COPY_DST),
  });
}

export function uploadTexture(device, texture, image, bytes) {
  const { texelBytes, scalar } = FORMATS[image.format];
  if (image.samples > 1) {
    const clearValue = [0, 4, 8, 12].map((at) => SCALARS[SCALARS[scalar].tolerance ? 'f32' : 'u32'].read(viewOf(bytes), at));
    const encoder = device.createCommandEncoder();
    encoder.beginRenderPass({
      colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store', clearValue }],
    }).end();
    device.queue.submit([encoder.finish()]);
    return;
  }
  for (let mipLevel = 0, offset = 0; mipLevel < image.levels; offset += texelBytes * texelCount(image, mipLevel++)) {
    const size = levelSize(image, mipLevel);
    device.queue.writeTexture({ texture, mipLevel }, bytes, { offset, bytesPerRow: size[0] * texelBytes, rowsPerImage: size[1] }, size);
  }
}

/** The first level, tightly packed. */
export async function readTexture(device, texture, image) {
  const size = levelSize(image, 0);
  const [rowBytes, rows] = [size[0] * FORMATS[image.format].texelBytes, size[1] * size[2]];
  const bytesPerRow = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const padded = await download(device, bytesPerRow * rows, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow, rowsPerImage: size[1] }, size));
  return Buffer.concat(Array.from({ length: rows }, (_, row) => padded.subarray(row * bytesPerRow, row * bytesPerRow + rowBytes)));
}
