#include "emit/hidden_zero.h"

#include <cstdint>

namespace spv2wgsl::emit {
namespace {

using wgsl::Expr;
using wgsl::TypeKind;

// A condition on the stage's built-ins that never holds.
const Expr* Impossible(wgsl::Builder& builder, wgsl::Function& entry) {
  const auto input = [&](std::string_view name, TypeKind scalar, uint32_t width) {
    return builder.Extract(builder.BuiltinInput(entry, name, builder.types().Vector(scalar, width)),
                           0);
  };
  if (entry.stage == wgsl::Stage::kCompute) {
    return builder.Binary(wgsl::Op::kEqual, input("num_workgroups", TypeKind::kU32, 3),
                          builder.U32(0));
  }
  if (entry.stage == wgsl::Stage::kVertex) {
    // That index restarts a strip, and lies past the largest vertex buffer.
    return builder.Binary(wgsl::Op::kEqual, input("vertex_index", TypeKind::kU32, 1),
                          builder.U32(UINT32_MAX));
  }
  return builder.Binary(wgsl::Op::kLess, input("position", TypeKind::kF32, 4),
                        builder.Float(builder.types().F32(), -1));
}

}  // namespace

void SetHiddenZero(wgsl::Builder& builder) {
  if (builder.hidden_zero() == nullptr) return;
  for (wgsl::Function* function : builder.module().order) {
    if (function->stage == wgsl::Stage::kNone) continue;
    const Expr* zero = builder.Convert(TypeKind::kU32, Impossible(builder, *function));
    function->body.InsertBefore(function->body.first,
                                builder.Assign(builder.hidden_zero()->reference, zero));
  }
}

}  // namespace spv2wgsl::emit
