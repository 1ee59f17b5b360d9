#include "gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void Fail(const char* what, const char* detail) {
  fprintf(stderr, "%s: %s\n", what, detail);
  exit(1);
}

static void FailInWebGpu(WGPUStringView message) {
  fprintf(stderr, "WebGPU: %.*s\n", (int)message.length, message.data);
  exit(1);
}

static void OnAdapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                      void* out, void* unused) {
  (void)unused;
  if (status != WGPURequestAdapterStatus_Success) FailInWebGpu(message);
  *(WGPUAdapter*)out = adapter;
}

static void OnDevice(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                     void* out, void* unused) {
  (void)unused;
  if (status != WGPURequestDeviceStatus_Success) FailInWebGpu(message);
  *(WGPUDevice*)out = device;
}

static void OnMapped(WGPUMapAsyncStatus status, WGPUStringView message, void* unused1,
                     void* unused2) {
  (void)unused1;
  (void)unused2;
  if (status != WGPUMapAsyncStatus_Success) FailInWebGpu(message);
}

/* wgpu-native answers both requests before it returns, and aborts on an uncaptured error. */
WGPUDevice OpenDevice(void) {
  WGPUAdapter adapter = NULL;
  WGPUDevice device = NULL;
  const WGPURequestAdapterCallbackInfo on_adapter = {
      .mode = WGPUCallbackMode_AllowSpontaneous, .callback = OnAdapter, .userdata1 = &adapter};
  const WGPURequestDeviceCallbackInfo on_device = {
      .mode = WGPUCallbackMode_AllowSpontaneous, .callback = OnDevice, .userdata1 = &device};
  wgpuInstanceRequestAdapter(wgpuCreateInstance(NULL), NULL, on_adapter);
  wgpuAdapterRequestDevice(adapter, NULL, on_device);
  return device;
}

WGPUBuffer UploadBuffer(WGPUDevice device, WGPUBufferUsage usage, const void* data, size_t size) {
  const WGPUBufferDescriptor descriptor = {
      .usage = usage | WGPUBufferUsage_CopySrc, .size = size, .mappedAtCreation = 1};
  WGPUBuffer buffer = wgpuDeviceCreateBuffer(device, &descriptor);
  memcpy(wgpuBufferGetMappedRange(buffer, 0, size), data, size);
  wgpuBufferUnmap(buffer);
  return buffer;
}

static void Submit(WGPUDevice device, WGPUCommandEncoder encoder) {
  WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
  wgpuQueueSubmit(wgpuDeviceGetQueue(device), 1, &commands);
}

void DownloadBuffer(WGPUDevice device, WGPUBuffer buffer, void* data, size_t size) {
  const WGPUBufferDescriptor descriptor = {
      .usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, .size = size};
  WGPUBuffer staging = wgpuDeviceCreateBuffer(device, &descriptor);
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
  wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer, 0, staging, 0, size);
  Submit(device, encoder);

  const WGPUBufferMapCallbackInfo on_mapped = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                               .callback = OnMapped};
  wgpuBufferMapAsync(staging, WGPUMapMode_Read, 0, size, on_mapped);
  wgpuDevicePoll(device, /*wait=*/1, NULL);
  memcpy(data, wgpuBufferGetConstMappedRange(staging, 0, size), size);
}

WGPUComputePipeline MakePipeline(WGPUDevice device, WGPUPipelineLayout layout, const char* wgsl,
                                 const char* entry_point) {
  const WGPUShaderSourceWGSL source = {.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                       .code = {wgsl, WGPU_STRLEN}};
  const WGPUShaderModuleDescriptor module = {.nextInChain = &source.chain};
  const WGPUComputePipelineDescriptor pipeline = {
      .layout = layout,
      .compute = {.module = wgpuDeviceCreateShaderModule(device, &module),
                  .entryPoint = {entry_point, WGPU_STRLEN}}};
  return wgpuDeviceCreateComputePipeline(device, &pipeline);
}

void Dispatch(WGPUDevice device, WGPUComputePipeline pipeline, const WGPUBindGroup* groups,
              uint32_t group_count, uint32_t workgroups) {
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
  WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
  wgpuComputePassEncoderSetPipeline(pass, pipeline);
  for (uint32_t i = 0; i < group_count; ++i) {
    wgpuComputePassEncoderSetBindGroup(pass, i, groups[i], 0, NULL);
  }
  wgpuComputePassEncoderDispatchWorkgroups(pass, workgroups, 1, 1);
  wgpuComputePassEncoderEnd(pass);
  wgpuComputePassEncoderRelease(pass);
  Submit(device, encoder);
}
