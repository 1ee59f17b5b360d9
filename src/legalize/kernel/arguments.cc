// A kernel's arguments: one uniform buffer, laid out as an OpenCL C struct of them.
//
//   kernel void f(global int* p, char c, float2 v)      Physical64: p at 0, c at 8, v at 16
#include <algorithm>
#include <bit>
#include <string>

#include "legalize/kernel/lowering.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

constexpr uint32_t kArgumentsBinding = 1;
// WebGPU's default maxUniformBufferBindingSize.
constexpr uint64_t kMaxArgumentBytes = 65536;

Id TypeOfArgument(const Source& in, const load::Instruction& parameter) {
  return in.IsByVal(parameter.id) ? in.Pointee(parameter.id) : parameter.type;
}

Id DeclareBlock(Lowering& l, const Kernel& kernel) {
  Ids members;
  std::vector<uint32_t> offsets;
  uint64_t end = 0;
  for (const load::Instruction& parameter : kernel.function->parameters) {
    l.in.At(parameter);
    const Shape& shape = l.in.shape(TypeOfArgument(l.in, parameter));
    uint64_t alignment = shape.alignment;
    if (l.in.IsByVal(parameter.id)) {
      alignment = std::max<uint64_t>(
          alignment,
          l.in.module().Decoration(parameter.id, spv::Decoration::Alignment).value_or(1));
    }
    end = (end + alignment - 1) / alignment * alignment;
    if (shape.misaligned || end % shape.scalar_alignment != 0) {
      l.in.Refuse("A packed struct with a misaligned member as a kernel argument",
                  "Pass a pointer to the struct.");
    }
    members.push_back(l.types.LowerWithLayout(TypeOfArgument(l.in, parameter)));
    offsets.push_back(static_cast<uint32_t>(end));
    end += shape.size;
    if (end > kMaxArgumentBytes) l.in.RefuseSize("an argument list of more than 64 KiB");
  }

  const std::string prefix = l.graph.kernels.size() > 1 ? std::string(kernel.names[0]) + "_" : "";
  const Id block = l.out.Unique(OpTypeStruct, 0, members);
  l.out.Name(block, prefix + "Arguments");
  l.out.Decorate(block, spv::Decoration::Block);
  for (uint32_t i = 0; i < members.size(); ++i) {
    l.out.MemberName(block, i, l.in.module().Name(kernel.function->parameters[i].id));
    l.out.MemberOffset(block, i, offsets[i]);
  }
  const Id variable = l.out.Variable(spv::StorageClass::Uniform, block, prefix + "arguments");
  l.out.Bind(variable, kArgumentsBinding);
  return variable;
}

}  // namespace

Ids LoadArguments(Lowering& l, const Kernel& kernel) {
  Ids values;
  if (kernel.function->parameters.empty()) return values;
  Builder& out = l.out;
  const Id block = DeclareBlock(l, kernel);
  for (const load::Instruction& parameter : kernel.function->parameters) {
    l.in.At(parameter);
    Id value = out.Load(out.Chain(block, {out.U32(static_cast<uint32_t>(values.size()))}));
    const Id type = l.types.Lower(TypeOfArgument(l.in, parameter));
    if (out.TypeOf(value) != type) value = out.Emit(OpCopyLogical, type, {value});
    if (l.in.shape(parameter.type).storage == spv::StorageClass::Workgroup) {
      l.in.Warn("local-argument",
                "a __local pointer argument is a byte offset into one workgroup array, not a size",
                "Give each such argument its own offset, and set the override "
                "local_argument_words if they need more than 8 KiB in all.");
      value = out.WithConstant(OpIAdd, value, FirstAddress(kLocalArguments));
    }
    values.push_back(value);
  }
  return values;
}

}  // namespace spv2wgsl::legalize::kernel
