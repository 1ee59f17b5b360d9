// OpenCL's work-item functions, from Vulkan's built-ins and the workgroup size.
//
// A kernel with no required size takes it from three overrides. A function that kernels of
// different sizes share reads it from a private variable.
#ifndef SPV2WGSL_LEGALIZE_KERNEL_WORK_ITEMS_H_
#define SPV2WGSL_LEGALIZE_KERNEL_WORK_ITEMS_H_

#include <map>
#include <optional>

#include "legalize/kernel/builder.h"
#include "legalize/kernel/call_graph.h"
#include "legalize/kernel/source.h"

namespace spv2wgsl::legalize::kernel {

class WorkItems {
 public:
  WorkItems(Source& in, Builder& out, const CallGraph& graph, std::optional<uint32_t> dimensions)
      : in_(in), out_(out), graph_(graph), dimensions_(dimensions) {}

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
  const CallGraph& graph_;
  std::optional<uint32_t> dimensions_;
  Ids overrides_;
  Id shared_size_ = 0;
  std::map<spv::BuiltIn, Id> inputs_;
};

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_KERNEL_WORK_ITEMS_H_
