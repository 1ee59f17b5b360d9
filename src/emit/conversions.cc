// Conversions by value, and casts of bits between types of up to 32 bits.
#include <algorithm>

#include "emit/instructions.h"
#include "emit/integer_widths.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;

// The bits of a value, lowest first, as a u32 for each component.
ExprList ChunksOf(Body& body, Id id) {
  wgsl::Builder& builder = body.builder;
  const Numeric type = body.NumericOfValue(id);
  const Type* u32 = body.types.U32();
  const Expr* value = body.Get(id);
  if (type.IsInteger() && type.bits < 32) value = body.Let(Widen(builder, value, type, false));
  const bool is_half = type.IsFloat() && type.bits == 16;
  ExprList chunks;
  for (uint32_t i = 0; i < type.count; ++i) {
    const Expr* part = builder.Extract(value, i);
    chunks.push_back(body.Let(is_half ? builder.CallHelper("f16_bits", nullptr, u32, {part})
                                      : builder.Bitcast(u32, part)));
  }
  return chunks;
}

const Expr* Bitcast(Body& body, const Instruction& inst) {
  const Id operand = As<spirv::Unary>(inst).operand;
  wgsl::Builder& builder = body.builder;
  const Numeric from = body.NumericOfValue(operand);
  const Numeric to = body.NumericOfType(inst.type);
  const Type* type = body.TypeOf(inst.type);
  const Expr* value = body.Get(operand);
  // A 64-bit integer and its two words are held alike.
  if (from.bits > 32 || to.bits > 32) return value;
  if (from.IsInteger() && to.IsInteger() && from.bits == to.bits) return Fit(builder, value, to);
  // naga cannot cast to or from f16.
  if (from.bits == 32 && to.bits == 32) return builder.Bitcast(type, value);

  const ExprList chunks = ChunksOf(body, operand);
  const auto chunk = [&](uint32_t bit) {
    return chunks[std::min<size_t>(bit / from.bits, chunks.size() - 1)];
  };
  // The `index`th run of `to.bits`, perhaps with more bits above it.
  const auto gather = [&](uint32_t index) {
    const uint32_t first = index * to.bits;
    const Expr* bits =
        builder.Binary(wgsl::Op::kShiftRight, chunk(first), builder.U32(first % from.bits));
    for (uint32_t bit = from.bits; bit < to.bits; bit += from.bits) {
      bits = builder.Binary(
          wgsl::Op::kOr, bits,
          builder.Binary(wgsl::Op::kShiftLeft, chunk(first + bit), builder.U32(bit)));
    }
    return bits;
  };
  return body.Componentwise(inst.type, [&](uint32_t i) {
    if (to.IsInteger()) return Fit(builder, gather(i), to);
    return to.bits == 16 ? builder.CallHelper("f16_from_bits", nullptr, type->Scalar(), {gather(i)})
                         : builder.Bitcast(type->Scalar(), gather(i));
  });
}

}  // namespace

void EmitConversion(Body& body, const Instruction& inst) {
  const Id operand = As<spirv::Unary>(inst).operand;
  wgsl::Builder& builder = body.builder;
  const Type* type = body.TypeOf(inst.type);
  const bool is_signed = spirv::IsSignedConversion(inst.op);
  if (inst.op == Op::OpBitcast) return body.Define(inst, Bitcast(body, inst));
  switch (inst.op) {
    case Op::OpConvertFToU:
    case Op::OpConvertFToS:
      return body.DefineInteger(
          inst, builder.Convert(is_signed ? TypeKind::kI32 : TypeKind::kU32, body.Get(operand)));
    case Op::OpUConvert:
    case Op::OpSConvert:
      return body.Define(
          inst,
          Fit(builder, Widen(builder, body.Get(operand), body.NumericOfValue(operand), is_signed),
              body.NumericOfType(inst.type)));
    case Op::OpFConvert:
      return body.Define(inst, builder.Convert(type->Scalar()->kind, body.Get(operand)));
    case Op::OpQuantizeToF16:
      return body.Define(inst, builder.CallHelper("quantize", type, type, {body.Get(operand)}));
    default:
      return body.Define(inst,
                         builder.Convert(type->Scalar()->kind, body.Integer(operand, is_signed)));
  }
}

}  // namespace spv2wgsl::emit
