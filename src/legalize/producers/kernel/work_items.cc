#include "legalize/producers/kernel/work_items.h"

#include <algorithm>
#include <string>

namespace spv2wgsl::legalize::kernel {

using enum spv::Op;

Ids WorkItems::Size(Owner kernel) {
  if (const auto& size = kernels_.all[kernel].required_size) {
    return {out_.Uint((*size)[0]), out_.Uint((*size)[1]), out_.Uint((*size)[2])};
  }
  if (overrides_.empty()) {
    overrides_ = {out_.Override("workgroup_size_x", in_.FreeSpecId(0), 1),
                  out_.Override("workgroup_size_y", in_.FreeSpecId(1), 1),
                  out_.Override("workgroup_size_z", in_.FreeSpecId(2), 1)};
  }
  return overrides_;
}

Id WorkItems::SizeVector(Owner owner) {
  const Id type = out_.VectorType(out_.UintType(), 3);
  if (owner != kManyKernels) return out_.Construct(type, Size(owner));
  if (shared_size_ == 0) {
    const bool all_alike = std::ranges::all_of(kernels_.all, [&](const Kernel& kernel) {
      return kernel.required_size == kernels_.all[0].required_size;
    });
    if (all_alike) return out_.Construct(type, Size(0));
    shared_size_ = out_.GlobalVariable(spv::StorageClass::Private, type, "local_size");
  }
  return out_.Load(shared_size_);
}

void WorkItems::Prologue(Owner kernel) {
  if (shared_size_ != 0) out_.Store(shared_size_, SizeVector(kernel));
}

Id WorkItems::Input(spv::BuiltIn builtin, std::string_view name, uint32_t lanes) {
  Id& variable = inputs_[builtin];
  if (variable == 0) {
    variable = out_.GlobalVariable(spv::StorageClass::Input,
                                   out_.VectorType(out_.UintType(), lanes), name);
    out_.Decorate(variable, spv::Decoration::BuiltIn, {static_cast<uint32_t>(builtin)});
  }
  return out_.Load(variable);
}

Id WorkItems::Read(spv::BuiltIn builtin, Owner owner) {
  using enum spv::BuiltIn;
  switch (builtin) {
    case GlobalInvocationId:
      return Input(builtin, "global_id", 3);
    case LocalInvocationId:
      return Input(builtin, "local_id", 3);
    case WorkgroupId:
      return Input(builtin, "group_id", 3);
    case NumWorkgroups:
      return Input(builtin, "num_groups", 3);
    case LocalInvocationIndex:
      return Input(builtin, "local_linear_id", 1);
    case WorkgroupSize:
    case EnqueuedWorkgroupSize:
      return SizeVector(owner);
    case GlobalOffset:
      return out_.Null(out_.VectorType(out_.UintType(), 3));
    case GlobalSize: {
      const Id groups = Read(NumWorkgroups, owner);
      return out_.Binary(OpIMul, groups, SizeVector(owner));
    }
    case GlobalLinearId: {
      const Id id = Read(GlobalInvocationId, owner);
      const Id size = Read(GlobalSize, owner);
      Id linear = out_.Extract(id, 2);
      for (const uint32_t axis : {1, 0}) {
        linear = out_.Binary(OpIMul, linear, out_.Extract(size, axis));
        linear = out_.Binary(OpIAdd, linear, out_.Extract(id, axis));
      }
      return linear;
    }
    case WorkDim:
      if (!dimensions_) {
        in_.Approximate("work-dim", "a WebGPU dispatch has 3 dimensions, so get_work_dim() gives 3",
                        "give the number with --work-dimensions N");
      }
      return out_.Uint(dimensions_.value_or(3));
    default:
      in_.Refuse("In a kernel, the built-in " + std::string(spirv::NameOf(builtin)),
                 "use the work-item functions of OpenCL C 1.2");
      return out_.Uint(0);
  }
}

}  // namespace spv2wgsl::legalize::kernel
