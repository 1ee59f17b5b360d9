// Integer dot products, of vectors or of four bytes packed in a word.
#include "emit/instructions.h"

namespace spv2wgsl::emit {

void EmitIntegerDot(Body& body, const Instruction& inst) {
  using spv::Op;
  wgsl::Builder& builder = body.builder;
  const auto operands = As<spirv::IntegerDot>(inst);
  const bool first_signed = inst.op != Op::OpUDot && inst.op != Op::OpUDotAccSat;
  const bool second_signed = inst.op == Op::OpSDot || inst.op == Op::OpSDotAccSat;
  const Type* type = first_signed ? body.types.I32() : body.types.U32();
  const bool packed = body.NumericOfValue(operands.left).count == 1;

  const auto vector = [&](Id id, bool is_signed) {
    const Expr* value = body.Integer(id, is_signed && !packed);
    if (packed) {
      value = builder.Builtin(is_signed ? fn::kUnpack4xI8 : fn::kUnpack4xU8,
                              body.types.Vector(is_signed ? TypeKind::kI32 : TypeKind::kU32, 4),
                              {value});
    }
    return builder.Convert(type->kind, value);
  };
  const Expr* sum =
      packed && first_signed == second_signed
          ? builder.Builtin(
                first_signed ? fn::kDot4I8Packed : fn::kDot4U8Packed, type,
                {body.Integer(operands.left, false), body.Integer(operands.right, false)})
          : builder.Builtin(
                fn::kDot, type,
                {vector(operands.left, first_signed), vector(operands.right, second_signed)});
  if (spirv::IsAccumulatingDot(inst.op)) {
    // Only this last addition saturates; an overflow before it is undefined.
    sum = builder.CallHelper(first_signed ? "saturating_sadd" : "saturating_uadd", nullptr, type,
                             {sum, body.Integer(operands.accumulator, first_signed)});
  }
  body.DefineInteger(inst, sum);
}

}  // namespace spv2wgsl::emit
