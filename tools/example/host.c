/* Runs saxpy.comp on WebGPU: translates its SPIR-V, binds it from reflection and checks the result.
 *
 *   saxpy_host saxpy.spv [OPTIONS_JSON]
 *
 * It knows the shader's names, but no slot, offset or workgroup size, so it works with any options
 * that move them. It leaves the freeing of WebGPU's objects to the end of the process. */
#include <cJSON.h>
#include <spv2wgsl/spv2wgsl_c.h>
#include <stdio.h>
#include <string.h>

#include "gpu.h"

enum { kCount = 1000, kMaxGroups = 4, kMaxBuffers = 3 };
static const float kFactor = 2.5F;

static const cJSON* Get(const cJSON* object, const char* key) {
  const cJSON* value = cJSON_GetObjectItemCaseSensitive(object, key);
  if (value == NULL) Fail("reflection lacks a key", key);
  return value;
}

static uint32_t Number(const cJSON* object, const char* key) {
  return (uint32_t)Get(object, key)->valuedouble;
}

static int Is(const cJSON* object, const char* key, const char* text) {
  return strcmp(Get(object, key)->valuestring, text) == 0;
}

static const cJSON* Find(const cJSON* list, const char* key, const char* text) {
  const cJSON* item = NULL;
  cJSON_ArrayForEach(item, list) {
    if (Is(item, key, text)) return item;
  }
  Fail("the shader lacks", text);
  return NULL;
}

typedef struct Group {
  size_t size;
  WGPUBindGroupLayoutEntry layouts[kMaxBuffers];
  WGPUBindGroupEntry entries[kMaxBuffers];
} Group;

/* Makes the buffer for a resource, and adds it to the group that reflection names. */
static WGPUBuffer Bind(WGPUDevice device, const cJSON* resource, const void* data, size_t size,
                       Group* groups) {
  const cJSON* layout = Get(resource, "layout");
  const cJSON* kind = Get(layout, "buffer");
  const int uniform = Is(kind, "type", "uniform");
  WGPUBuffer buffer =
      UploadBuffer(device, uniform ? WGPUBufferUsage_Uniform : WGPUBufferUsage_Storage, data, size);

  if (Number(resource, "group") >= kMaxGroups) Fail("a group", "is past WebGPU's default limit");
  Group* group = &groups[Number(resource, "group")];
  group->layouts[group->size] = (WGPUBindGroupLayoutEntry){
      .binding = Number(layout, "binding"),
      .visibility = Number(layout, "visibility"),
      .buffer = {.type = uniform                       ? WGPUBufferBindingType_Uniform
                         : Is(kind, "type", "storage") ? WGPUBufferBindingType_Storage
                                                       : WGPUBufferBindingType_ReadOnlyStorage,
                 .minBindingSize = Number(kind, "minBindingSize")}};
  group->entries[group->size++] =
      (WGPUBindGroupEntry){.binding = Number(layout, "binding"), .buffer = buffer, .size = size};
  return buffer;
}

static void BindParameters(WGPUDevice device, const cJSON* resource, Group* groups) {
  unsigned char bytes[256] = {0};
  const uint32_t count = kCount;
  const cJSON* members = Get(resource, "members");
  if (Number(resource, "size") > sizeof bytes) Fail("the push constants", "are too large");
  memcpy(bytes + Number(Find(members, "name", "count"), "offset"), &count, sizeof count);
  memcpy(bytes + Number(Find(members, "name", "a"), "offset"), &kFactor, sizeof kFactor);
  Bind(device, resource, bytes, sizeof bytes, groups);
}

static void Run(WGPUDevice device, const char* wgsl, const cJSON* entry_point,
                const Group* groups) {
  WGPUBindGroupLayout layouts[kMaxGroups];
  WGPUBindGroup bind_groups[kMaxGroups];
  for (int i = 0; i < kMaxGroups; ++i) {
    const WGPUBindGroupLayoutDescriptor layout = {.entryCount = groups[i].size,
                                                  .entries = groups[i].layouts};
    layouts[i] = wgpuDeviceCreateBindGroupLayout(device, &layout);
    const WGPUBindGroupDescriptor group = {
        .layout = layouts[i], .entryCount = groups[i].size, .entries = groups[i].entries};
    bind_groups[i] = wgpuDeviceCreateBindGroup(device, &group);
  }
  const WGPUPipelineLayoutDescriptor layout = {.bindGroupLayoutCount = kMaxGroups,
                                               .bindGroupLayouts = layouts};
  WGPUComputePipeline pipeline =
      MakePipeline(device, wgpuDeviceCreatePipelineLayout(device, &layout), wgsl,
                   Get(entry_point, "name")->valuestring);
  const uint32_t width = Number(cJSON_GetArrayItem(Get(entry_point, "workgroupSize"), 0), "value");
  Dispatch(device, pipeline, bind_groups, kMaxGroups, (kCount + width - 1) / width);
}

static spv2wgsl_result* Translate(const char* path, const char* options) {
  static char spirv[1 << 16];
  FILE* file = fopen(path, "rb");
  if (file == NULL) Fail("cannot open", path);
  const size_t size = fread(spirv, 1, sizeof spirv, file);
  fclose(file);

  spv2wgsl_result* result = spv2wgsl_translate(spirv, size, options);
  fputs(spv2wgsl_result_messages(result), stderr);
  if (spv2wgsl_result_status(result) != SPV2WGSL_OK) Fail("cannot translate", path);
  return result;
}

int main(int argc, char** argv) {
  if (argc < 2) Fail("usage", "saxpy_host saxpy.spv [OPTIONS_JSON]");
  spv2wgsl_result* result = Translate(argv[1], argc > 2 ? argv[2] : "{\"reflect\": true}");
  cJSON* reflection = cJSON_Parse(spv2wgsl_result_reflection(result));
  if (reflection == NULL) Fail("the options", "must set \"reflect\"");
  const cJSON* resources = Get(reflection, "resources");

  float x[kCount];
  float y[kCount];
  for (int i = 0; i < kCount; ++i) {
    x[i] = (float)i;
    y[i] = 7;
  }
  WGPUDevice device = OpenDevice();
  Group groups[kMaxGroups] = {{0}};
  Bind(device, Find(resources, "originalName", "x"), x, sizeof x, groups);
  WGPUBuffer output = Bind(device, Find(resources, "originalName", "y"), y, sizeof y, groups);
  BindParameters(device, Find(resources, "role", "push-constants"), groups);
  Run(device, spv2wgsl_result_wgsl(result),
      Find(Get(reflection, "entryPoints"), "originalName", "main"), groups);

  DownloadBuffer(device, output, y, sizeof y);
  for (int i = 0; i < kCount; ++i) {
    if (y[i] != kFactor * x[i] + 7) Fail("y", "is wrong");
  }
  printf("%d results are right; the last is %g\n", kCount, y[kCount - 1]);
  cJSON_Delete(reflection);
  spv2wgsl_result_free(result);
  return 0;
}
