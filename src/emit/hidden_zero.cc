#include "emit/hidden_zero.h"

#include <cstdint>

namespace spv2wgsl::emit {
namespace {

using wgsl::Expr;
using wgsl::TypeKind;

// A condition on the stage's built-ins that never holds.
const Expr* Impossible(wgsl::Builder& builder, wgsl::Function& entry) {
  const auto input = [&](const target::BuiltinValue& builtin) {
    return builder.Extract(builder.BuiltinInput(entry, builtin), 0);
  };
  if (entry.stage == wgsl::Stage::kCompute) {
    return builder.Binary(wgsl::Op::kEqual, input(target::builtin::kNumWorkgroups), builder.U32(0));
  }
  if (entry.stage == wgsl::Stage::kVertex) {
    // That index restarts a strip, and lies past the largest vertex buffer.
    return builder.Binary(wgsl::Op::kEqual, input(target::builtin::kVertexIndex),
                          builder.U32(UINT32_MAX));
  }
  return builder.Binary(wgsl::Op::kLess, input(target::builtin::kPosition),
                        builder.Float(builder.types().F32(), -1));
}

}  // namespace

void SetHiddenZero(wgsl::Builder& builder) {
  if (builder.hidden_zero() == nullptr) return;
  for (wgsl::Function* function : builder.module().order) {
    if (function->stage == wgsl::Stage::kNone) continue;
    builder.set_origin(nullptr);
    const Expr* zero = builder.Convert(TypeKind::kU32, Impossible(builder, *function));
    function->body.InsertBefore(function->body.first,
                                builder.Assign(builder.hidden_zero()->reference, zero));
  }
}

}  // namespace spv2wgsl::emit
