// Conversions by value, and casts of bits between types of any width.
#include <algorithm>

#include "emit/instructions.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;

const Expr* ToWide(Body& body, const Instruction& inst, bool is_signed) {
  const Id operand = As<spirv::Unary>(inst).operand;
  wgsl::Builder& builder = body.builder;
  const Type* words = body.types.Vector(TypeKind::kU32, 2);
  const bool from_float = body.NumericOfValue(operand).IsFloat();
  const Expr* source = body.Let(from_float ? builder.Convert(TypeKind::kF32, body.Get(operand))
                                           : body.Integer(operand, is_signed));
  return body.Componentwise(inst.type, [&](uint32_t i) {
    const Expr* part = builder.Extract(source, i);
    if (from_float)
      return builder.CallHelper(is_signed ? "i64_from_f32" : "u64_from_f32", nullptr, words,
                                {part});
    return is_signed ? builder.CallHelper("i64_from_i32", nullptr, words, {part})
                     : builder.Construct(words, {part, builder.U32(0)});
  });
}

const Expr* ToFloat(Body& body, const Instruction& inst, bool is_signed) {
  const Id operand = As<spirv::Unary>(inst).operand;
  wgsl::Builder& builder = body.builder;
  const TypeKind scalar = body.TypeOf(inst.type)->Scalar()->kind;
  const Numeric from = body.NumericOfValue(operand);
  if (!from.IsWide()) return builder.Convert(scalar, body.Integer(operand, is_signed));
  return body.Componentwise(inst.type, [&](uint32_t i) {
    const Expr* part = body.Component(operand, i);
    return builder.Convert(scalar, builder.CallHelper(is_signed ? "i64_to_f32" : "u64_to_f32",
                                                      nullptr, body.types.F32(), {part}));
  });
}

// The bits of a value, lowest first, as a u32 for each component or each half of a 64-bit one.
ExprList ChunksOf(Body& body, Id id) {
  wgsl::Builder& builder = body.builder;
  const Numeric type = body.NumericOfValue(id);
  const Type* u32 = body.types.U32();
  const Expr* value = type.IsNarrow() ? body.Let(body.Integer(id, false)) : body.Get(id);
  ExprList chunks;
  for (uint32_t i = 0; i < type.count; ++i) {
    const Expr* part = type.count == 1 ? value : builder.Extract(value, i);
    if (type.IsWide()) {
      chunks.insert(chunks.end(), {builder.Extract(part, 0), builder.Extract(part, 1)});
    } else {
      const bool is_half = type.IsFloat() && type.bits == 16;
      chunks.push_back(body.Let(is_half ? builder.CallHelper("f16_bits", nullptr, u32, {part})
                                        : builder.Bitcast(u32, part)));
    }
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
  if (from.IsInteger() && to.IsInteger() && from.bits == to.bits) return body.Fit(value, to);
  // A 64-bit scalar is a vec2u, which WGSL can cast as it is. naga cannot cast to or from f16.
  const auto is_native = [](Numeric n) { return n.bits == 32 || (n.IsWide() && n.count == 1); };
  if (is_native(from) && is_native(to)) return builder.Bitcast(type, value);

  const ExprList chunks = ChunksOf(body, operand);
  const uint32_t from_bits = std::min(from.bits, 32U);
  const uint32_t to_bits = std::min(to.bits, 32U);
  const auto chunk = [&](uint32_t bit) {
    return chunks[std::min<size_t>(bit / from_bits, chunks.size() - 1)];
  };
  // The `index`th run of `to_bits`, perhaps with more bits above it.
  const auto gather = [&](uint32_t index) {
    const uint32_t first = index * to_bits;
    const Expr* bits =
        builder.Binary(wgsl::Op::kShiftRight, chunk(first), builder.U32(first % from_bits));
    for (uint32_t bit = from_bits; bit < to_bits; bit += from_bits) {
      bits = builder.Binary(
          wgsl::Op::kOr, bits,
          builder.Binary(wgsl::Op::kShiftLeft, chunk(first + bit), builder.U32(bit)));
    }
    return bits;
  };
  return body.Componentwise(inst.type, [&](uint32_t i) {
    if (to.IsWide())
      return builder.Construct(body.types.Vector(TypeKind::kU32, 2),
                               {gather(2 * i), gather(2 * i + 1)});
    if (to.IsInteger()) return body.Fit(gather(i), to);
    return to.bits == 16 ? builder.CallHelper("f16_from_bits", nullptr, type->Scalar(), {gather(i)})
                         : builder.Bitcast(type->Scalar(), gather(i));
  });
}

}  // namespace

void EmitConversion(Body& body, const Instruction& inst) {
  const Id operand = As<spirv::Unary>(inst).operand;
  wgsl::Builder& builder = body.builder;
  const Type* type = body.TypeOf(inst.type);
  const bool is_signed =
      inst.op == Op::OpConvertFToS || inst.op == Op::OpConvertSToF || inst.op == Op::OpSConvert;
  if (inst.op == Op::OpBitcast) return body.Define(inst, Bitcast(body, inst));
  if (body.NumericOfType(inst.type).IsWide())
    return body.Define(inst, ToWide(body, inst, is_signed));
  switch (inst.op) {
    case Op::OpConvertFToU:
    case Op::OpConvertFToS:
      return body.DefineInteger(
          inst, builder.Convert(is_signed ? TypeKind::kI32 : TypeKind::kU32, body.Get(operand)));
    case Op::OpUConvert:
    case Op::OpSConvert:
      return body.DefineInteger(inst, body.Integer(operand, is_signed));
    case Op::OpFConvert:
      return body.Define(inst, builder.Convert(type->Scalar()->kind, body.Get(operand)));
    case Op::OpQuantizeToF16:
      return body.Define(inst, builder.CallHelper("quantize", type, type, {body.Get(operand)}));
    default:
      return body.Define(inst, ToFloat(body, inst, is_signed));
  }
}

}  // namespace spv2wgsl::emit
