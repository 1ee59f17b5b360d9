/* The part of the example that is plain wgpu-native. Any failure ends the program. */
#ifndef SPV2WGSL_TOOLS_EXAMPLE_GPU_H_
#define SPV2WGSL_TOOLS_EXAMPLE_GPU_H_

#include <stddef.h>
#include <wgpu.h>

void Fail(const char* what, const char* detail);

WGPUDevice OpenDevice(void);
WGPUBuffer UploadBuffer(WGPUDevice device, WGPUBufferUsage usage, const void* data, size_t size);
void DownloadBuffer(WGPUDevice device, WGPUBuffer buffer, void* data, size_t size);
WGPUComputePipeline MakePipeline(WGPUDevice device, WGPUPipelineLayout layout, const char* wgsl,
                                 const char* entry_point);
void Dispatch(WGPUDevice device, WGPUComputePipeline pipeline, const WGPUBindGroup* groups,
              uint32_t group_count, uint32_t workgroups);

#endif /* SPV2WGSL_TOOLS_EXAMPLE_GPU_H_ */
