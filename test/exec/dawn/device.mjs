// Opening a device, and the steps that every job shares.
import { create, globals } from 'webgpu';

Object.assign(globalThis, globals);

// Dawn shuts down if this object is collected.
export const gpu = create(process.env.SPV2WGSL_DAWN_FLAGS?.split(' ').filter(Boolean) ?? []);
// This one checks everything and runs nothing, which is far quicker.
const checker = create(['backend=null']);

/** A device with all the adapter's features and its best limits. */
export async function openDevice() {
  const adapter = await gpu.requestAdapter();
  if (!adapter) throw new Error('no WebGPU adapter: is VK_ICD_FILENAMES set? See docs/testing.md');
  const requiredLimits = {};
  for (const name in adapter.limits) requiredLimits[name] = adapter.limits[name];
  return adapter.requestDevice({ requiredFeatures: [...adapter.features], requiredLimits });
}

/** A device that runs nothing, with only these features and the default limits. */
export const openChecker = async (requiredFeatures) => (await checker.requestAdapter()).requestDevice({ requiredFeatures });

/** Runs `action`, and throws the first error that the device reports meanwhile. */
export async function checked(device, action) {
  device.pushErrorScope('internal');
  device.pushErrorScope('validation');
  const [outcome] = await Promise.allSettled([Promise.resolve().then(action)]);
  const [invalid, internal] = [await device.popErrorScope(), await device.popErrorScope()];
  if (invalid ?? internal) throw new Error((invalid ?? internal).message);
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}

/** A buffer for any shader use that holds `bytes`, padded to a multiple of `granule`. */
export function createBuffer(device, bytes, granule = 4) {
  const { STORAGE, UNIFORM, VERTEX, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const size = Math.ceil(bytes.byteLength / granule) * granule;
  const buffer = device.createBuffer({ size, usage: STORAGE | UNIFORM | VERTEX | COPY_SRC | COPY_DST });
  device.queue.writeBuffer(buffer, 0, Buffer.concat([new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)], size));
  return buffer;
}

/** Submits the copy that `record(encoder, target)` makes, and returns the `size` bytes of the target. */
export async function download(device, size, record) {
  const target = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  record(encoder, target);
  device.queue.submit([encoder.finish()]);
  await target.mapAsync(GPUMapMode.READ);
  const bytes = Buffer.from(new Uint8Array(target.getMappedRange()).slice().buffer);
  target.destroy();
  return bytes;
}

export const readBuffer = (device, buffer, size = buffer.size) =>
  download(device, size, (encoder, target) => encoder.copyBufferToBuffer(buffer, 0, target, 0, size));

/** Splits things that have a `group` into one list for each bind group, from 0 to the highest. */
export const byGroup = (items) => Array.from({ length: Math.max(-1, ...items.map(({ group }) => group)) + 1 },
  (_, index) => items.filter(({ group }) => group === index));
