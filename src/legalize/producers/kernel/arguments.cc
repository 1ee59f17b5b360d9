// A kernel's arguments: one uniform buffer, laid out as an OpenCL C struct of them.
//
//   kernel void f(global int* p, char c, float2 v)      Physical64: p at 0, c at 8, v at 16
#include <algorithm>
#include <bit>
#include <string>

#include "legalize/producers/kernel/lowering.h"
#include "support/round_up.h"
#include "target/limits.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

constexpr uint32_t kArgumentsBinding = 1;

Id TypeOfArgument(const Source& in, const spirv::Instruction& parameter) {
  return in.IsByVal(parameter.id) ? in.Pointee(parameter.id) : parameter.type;
}

std::string_view KindOfArgument(const Source& in, const spirv::Instruction& parameter) {
  switch (in.shape(TypeOfArgument(in, parameter)).storage) {
    case spv::StorageClass::CrossWorkgroup:
      return "global";
    case spv::StorageClass::UniformConstant:
      return "constant";
    case spv::StorageClass::Workgroup:
      return "local";
    case spv::StorageClass::Generic:
      return "generic";
    default:
      return "value";
  }
}

// A struct comes as plain bytes if a uniform buffer cannot hold its members where they are, or if
// casts could read its padding, as those of a union do.
bool ComesAsBytes(const Lowering& l, const spirv::Instruction& parameter) {
  return l.in.IsByVal(parameter.id) && l.places.Typed(parameter.id) == nullptr &&
         (!l.places.PassedAsValue(parameter.id) || l.in.shape(l.in.Pointee(parameter.id)).padded);
}

// An array of the widest units that the struct's alignment allows.
Id DeclareBytes(Lowering& l, const Shape& shape) {
  Builder& out = l.out;
  const uint32_t unit = shape.alignment >= 4 ? 4 : 1;
  l.types.RequireInUniformBuffer(unit * 8);
  const Id type = out.Declare(OpTypeArray, 0, {out.Int(unit * 8), out.Uint(shape.size / unit)});
  out.Decorate(type, spv::Decoration::ArrayStride, {unit});
  return type;
}

void CopyBytes(Lowering& l, Id block, uint32_t member, Id parameter) {
  Builder& out = l.out;
  const Shape& shape = l.in.shape(l.in.Pointee(parameter));
  const uint32_t unit = shape.alignment >= 4 ? 4 : 1;
  out.Call("copy_argument", {parameter}, {}, [&](const Ids&) {
    out.Repeat(shape.size / unit, [&](Id i) {
      Address target = l.AddressOf(parameter, unit);
      target.value = out.Binary(OpIAdd, target.value, out.WithConstant(OpIMul, i, unit));
      l.raw.StoreBits(target, out.Load(out.Chain(block, {out.Uint(member), i})));
    });
    return Id{0};
  });
}

Id DeclareBlock(Lowering& l, const Kernel& kernel) {
  Ids members;
  std::vector<uint32_t> offsets;
  uint64_t end = 0;
  for (const spirv::Instruction& parameter : kernel.function->parameters) {
    l.in.At(parameter);
    const Shape& shape = l.in.shape(TypeOfArgument(l.in, parameter));
    uint64_t alignment = shape.alignment;
    if (l.in.IsByVal(parameter.id)) {
      alignment = std::max<uint64_t>(
          alignment,
          l.in.module().Decoration(parameter.id, spv::Decoration::Alignment).value_or(1));
    }
    end = RoundUp(end, alignment);
    members.push_back(ComesAsBytes(l, parameter)
                          ? DeclareBytes(l, shape)
                          : l.types.LowerWithLayout(TypeOfArgument(l.in, parameter)));
    offsets.push_back(static_cast<uint32_t>(end));
    end += shape.size;
    if (end > target::kUniformSize.by_default)
      l.in.RefuseSize("an argument list of more than 64 KiB");
  }

  l.in.At(*kernel.function->definition);
  const std::string prefix = l.kernels.all.size() > 1 ? std::string(kernel.name()) + "_" : "";
  const Id block = l.out.Declare(OpTypeStruct, 0, members);
  l.out.Name(block, prefix + "Arguments");
  l.out.Decorate(block, spv::Decoration::Block);
  for (uint32_t i = 0; i < members.size(); ++i) {
    l.out.MemberName(block, i, l.in.module().Name(kernel.function->parameters[i].id));
    l.out.MemberOffset(block, i, offsets[i]);
    l.out.DecorateWithString(block, spv::Decoration::UserSemantic,
                             KindOfArgument(l.in, kernel.function->parameters[i]), i);
  }
  const Id variable = l.out.GlobalVariable(spv::StorageClass::Uniform, block, prefix + "arguments");
  l.out.Bind(variable, 0, kArgumentsBinding);
  return variable;
}

}  // namespace

void LoadArguments(Lowering& l, const Kernel& kernel) {
  if (kernel.function->parameters.empty()) return;
  Builder& out = l.out;
  const Id block = DeclareBlock(l, kernel);
  for (uint32_t i = 0; i < kernel.function->parameters.size(); ++i) {
    const spirv::Instruction& parameter = kernel.function->parameters[i];
    l.in.At(parameter);
    if (l.in.IsByVal(parameter.id)) DeclareRoot(l, parameter.id);
    if (ComesAsBytes(l, parameter)) {
      CopyBytes(l, block, i, parameter.id);
      continue;
    }
    Id value = out.Load(out.Chain(block, {out.Uint(i)}));
    const Id type = l.types.Lower(TypeOfArgument(l.in, parameter));
    if (out.TypeId(value) != type) value = out.Emit(OpCopyLogical, type, {value});
    if (l.in.shape(parameter.type).storage == spv::StorageClass::Workgroup) {
      value = out.WithConstant(OpIAdd, value, FirstAddress(kLocalArguments));
    }
    if (l.in.IsByVal(parameter.id)) {
      l.Store(parameter.id, l.in.Pointee(parameter.id), value, 4);
    } else {
      l.Define(parameter.id, value);
    }
  }
}

}  // namespace spv2wgsl::legalize::kernel
