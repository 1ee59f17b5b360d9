#include "emit/integer_widths.h"

#include "spirv/constant_folder.h"

namespace spv2wgsl::emit {
namespace {

using wgsl::Expr;

const Expr* WithSign(wgsl::Builder& builder, const Expr* value, bool is_signed) {
  return builder.Convert(is_signed ? wgsl::TypeKind::kI32 : wgsl::TypeKind::kU32, value);
}

const Expr* Extend(wgsl::Builder& builder, const Expr* value, uint32_t bits, bool is_signed) {
  value = WithSign(builder, value, is_signed);
  if (bits >= 32) return value;
  if (!is_signed)
    return builder.Binary(wgsl::Op::kAnd, value, builder.Integer(value->type, (1U << bits) - 1));
  if (value->Is(wgsl::ExprKind::kLiteral))
    return builder.I32(static_cast<int32_t>(spirv::SignExtend(value->bits, bits)));
  return builder.Builtin(wgsl::fn::kExtractBits, value->type,
                         {value, builder.U32(0), builder.U32(bits)});
}

}  // namespace

const Expr* Widen(wgsl::Builder& builder, const Expr* value, spirv::Numeric type, bool is_signed) {
  return type.is_signed == is_signed ? WithSign(builder, value, is_signed)
                                     : Extend(builder, value, type.bits, is_signed);
}

const Expr* Fit(wgsl::Builder& builder, const Expr* value, spirv::Numeric type) {
  return type.IsInteger() && type.bits <= 32 ? Extend(builder, value, type.bits, type.is_signed)
                                             : value;
}

}  // namespace spv2wgsl::emit
