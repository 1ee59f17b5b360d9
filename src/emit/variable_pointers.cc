#include "emit/variable_pointers.h"

namespace spv2wgsl::emit {

Pointer CombinePointers(Body& body, const Pointer& a, const Pointer& b,
                        const std::function<const Expr*(const Expr*, const Expr*)>& combine) {
  bool alike = a.variable == b.variable && a.local == b.local && a.resource == b.resource &&
               a.indices.size() == b.indices.size();
  const auto indices = body.builder.arena().Copy(a.indices);
  Id type = a.type;
  for (size_t i = 0; alike && i < indices.size(); ++i) {
    const uint32_t member = indices[i]->bits;
    if (body.module[type].op == spv::Op::OpTypeStruct) {
      alike = member == b.indices[i]->bits;
    } else {
      indices[i] = combine(indices[i], body.builder.Convert(indices[i]->type->kind, b.indices[i]));
    }
    type = spirv::PartType(body.module, type, member);
  }
  if (!alike) {
    body.env.Unsupported(
        "a run-time choice between pointers to different variables or members (VariablePointers)",
        "choose between the loaded values, or keep the data in one array");
  }
  Pointer combined = a;
  combined.indices = indices;
  return combined;
}

Pointer AdvancePointer(Body& body, Id base, const Expr* count) {
  Pointer pointer = body.PointerOf(base);
  if (count->Is(wgsl::ExprKind::kLiteral) && count->bits == 0) return pointer;
  Id array = pointer.type;
  for (size_t i = 0; i + 1 < pointer.indices.size(); ++i)
    array = spirv::PartType(body.module, array, pointer.indices[i]->bits);
  const auto stride = body.module.Decoration(body.module[base].type, spv::Decoration::ArrayStride);
  if (pointer.indices.empty() || !spirv::IsArray(body.module[array]) ||
      (stride &&
       stride != body.module.Decoration(array, spv::Decoration::ArrayStride).value_or(*stride))) {
    body.env.Unsupported("pointer arithmetic that does not follow an array (VariablePointers)",
                         "index an array instead");
    return pointer;
  }
  const auto indices = body.builder.arena().Copy(pointer.indices);
  const Expr*& last = indices.back();
  last = body.Let(
      body.builder.Binary(wgsl::Op::kAdd, body.builder.Convert(count->type->kind, last), count));
  pointer.indices = indices;
  return pointer;
}

}  // namespace spv2wgsl::emit
