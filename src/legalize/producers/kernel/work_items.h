// OpenCL's work-item functions, from Vulkan's built-ins and the workgroup size.
//
// A kernel with no required size takes it from three overrides. A function that kernels of
// different sizes share reads it from a private variable.
//
//   get_global_size(0)      (num_groups * vec3u(workgroup_size_x, ...)).x
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_WORK_ITEMS_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_WORK_ITEMS_H_

#include <map>
#include <optional>

#include "legalize/builder.h"
#include "legalize/producers/kernel/kernels.h"
#include "legalize/producers/kernel/source.h"

namespace spv2wgsl::legalize::kernel {

class WorkItems {
 public:
  WorkItems(Source& in, Builder& out, const Kernels& kernels, std::optional<uint32_t> dimensions)
      : in_(in), out_(out), kernels_(kernels), dimensions_(dimensions) {}

  // A u32 or three, in a function that belongs to `owner`.
  Id Read(spv::BuiltIn builtin, Owner owner);
  // Three constants.
  Ids Size(Owner kernel);
  // Writes the start of a kernel. Every shared function must have been lowered.
  void Prologue(Owner kernel);

 private:
  Id SizeVector(Owner owner);
  Id Input(spv::BuiltIn builtin, std::string_view name, uint32_t lanes);

  Source& in_;
  Builder& out_;
  const Kernels& kernels_;
  std::optional<uint32_t> dimensions_;
  Ids overrides_;
  Id shared_size_ = 0;
  std::map<spv::BuiltIn, Id> inputs_;
};

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_WORK_ITEMS_H_
