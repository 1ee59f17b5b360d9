// Runs a compute shader on plain buffers, with no help from reflection.
import { byGroup, checked, createBuffer, readBuffer } from './device.mjs';

// The translator chooses each buffer's access mode, and the layout must say the same.
function bindingType(wgsl, { group, binding, kind }) {
  if (kind === 'uniform') return kind;
  const writable = new RegExp(`@group\\(${group}\\)\\s*@binding\\(${binding}\\)\\s*var<storage, read_write>`);
  return writable.test(wgsl) ? 'storage' : 'read-only-storage';
}

export async function compute(device, { wgsl, buffers, dispatch, constants, entryPoint }) {
  const groups = byGroup(buffers);
  const layouts = groups.map((members) => device.createBindGroupLayout({
    entries: members.map((buffer) => ({
      binding: buffer.binding, visibility: GPUShaderStage.COMPUTE, buffer: { type: bindingType(wgsl, buffer) },
    })),
  }));
  const pipeline = await checked(device, () => device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: layouts }),
    compute: { module: device.createShaderModule({ code: wgsl }), constants, entryPoint },
  }));

  const submit = (granule) => checked(device, () => {
    const onDevice = new Map(buffers.map((buffer) =>
      [buffer, createBuffer(device, new Uint32Array(buffer.init), granule)]));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    groups.forEach((members, index) => pass.setBindGroup(index, device.createBindGroup({
      layout: layouts[index],
      entries: members.map((buffer) => ({ binding: buffer.binding, resource: { buffer: onDevice.get(buffer) } })),
    })));
    pass.dispatchWorkgroups(...dispatch);
    pass.end();
    device.queue.submit([encoder.finish()]);
    return onDevice;
  });
  // WGSL rounds a structure's size up to its alignment. Padding changes arrayLength, so add it only
  // where Dawn insists.
  const onDevice = await submit(4).catch(() => submit(16));
  const words = [];
  for (const buffer of buffers) {
    const bytes = await readBuffer(device, onDevice.get(buffer), 4 * buffer.init.length);
    words.push(Array.from(new Uint32Array(bytes.buffer)));
  }
  return { words };
}
