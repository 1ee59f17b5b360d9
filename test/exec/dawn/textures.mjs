// A scene's images as WebGPU textures.
import { FORMATS, levelExtent, texelCount } from '../differential/formats.mjs';
import { download } from './device.mjs';
import { readSamples, uploadSamples } from './samples.mjs';

const ROW_ALIGNMENT = 256;

function levelSize(image, level) {
  const [width, height, depth] = levelExtent(image, level);
  return [width, height, depth * image.layers];
}

/** `view` is the dimension that the WGSL declares, which for a 1D image may be 2D. WebGPU's 1D has one level. */
export function createTexture(device, image, usage, view) {
  const { COPY_SRC, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  return device.createTexture({
    dimension: image.view === '3d' ? '3d' : view === '1d' ? '1d' : '2d',
    format: image.format,
    size: levelSize(image, 0),
    mipLevelCount: view === '1d' ? 1 : image.levels,
    sampleCount: image.samples,
    usage: usage | (image.samples > 1 ? RENDER_ATTACHMENT : COPY_SRC | COPY_DST),
  });
}

export function uploadTexture(device, texture, image, bytes) {
  const { texelBytes } = FORMATS[image.format];
  if (image.samples > 1) {
    uploadSamples(device, texture, bytes);
    return;
  }
  for (let mipLevel = 0, offset = 0; mipLevel < texture.mipLevelCount; offset += texelBytes * texelCount(image, mipLevel++)) {
    const size = levelSize(image, mipLevel);
    // A texel buffer may end within its last row.
    const level = Buffer.concat([bytes.subarray(offset)], texelBytes * texelCount(image, mipLevel));
    device.queue.writeTexture({ texture, mipLevel }, level, { bytesPerRow: size[0] * texelBytes, rowsPerImage: size[1] }, size);
  }
}

/** The first level, tightly packed. */
export async function readTexture(device, texture, image) {
  if (image.samples > 1) return readSamples(device, texture);
  const size = levelSize(image, 0);
  const [rowBytes, rows] = [size[0] * FORMATS[image.format].texelBytes, size[1] * size[2]];
  const bytesPerRow = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const padded = await download(device, bytesPerRow * rows, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow, rowsPerImage: size[1] }, size));
  return Buffer.concat(Array.from({ length: rows }, (_, row) => padded.subarray(row * bytesPerRow, row * bytesPerRow + rowBytes)));
}
