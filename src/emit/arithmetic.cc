// Arithmetic, comparison, logic and bit instructions.
//
// In SPIR-V the opcode says whether integers are signed, and in WGSL their type does. So operands
// are converted to the opcode's signedness, and the result back to its declared one.
#include "emit/instructions.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;
using W = wgsl::Op;

enum class Operands : uint8_t {
  kAsTheyAre,
  kAsResult,  // Either signedness gives the same low bits.
  kAsFirst,
  kSigned,
  kUnsigned,
  kUnordered,  // The result is the negation of the ordered comparison in `wgsl`.
};

struct Row {
  Op op;
  W wgsl;
  Operands operands = Operands::kAsTheyAre;
};

constexpr Row kRows[] = {
    {Op::OpFAdd, W::kAdd},
    {Op::OpFMul, W::kMultiply},
    {Op::OpFSub, W::kSubtract},
    {Op::OpFDiv, W::kDivide},
    {Op::OpVectorTimesScalar, W::kMultiply},
    {Op::OpVectorTimesMatrix, W::kMultiply},
    {Op::OpMatrixTimesVector, W::kMultiply},
    {Op::OpMatrixTimesMatrix, W::kMultiply},
    {Op::OpMatrixTimesScalar, W::kMultiply},
    {Op::OpFNegate, W::kNegate},
    {Op::OpFRem, W::kRemainder},
    {Op::OpIAdd, W::kAdd, Operands::kAsResult},
    {Op::OpISub, W::kSubtract, Operands::kAsResult},
    {Op::OpIMul, W::kMultiply, Operands::kAsResult},
    {Op::OpBitwiseAnd, W::kAnd, Operands::kAsResult},
    {Op::OpBitwiseOr, W::kOr, Operands::kAsResult},
    {Op::OpBitwiseXor, W::kXor, Operands::kAsResult},
    {Op::OpNot, W::kComplement, Operands::kAsResult},
    {Op::OpShiftLeftLogical, W::kShiftLeft, Operands::kAsResult},
    {Op::OpShiftRightLogical, W::kShiftRight, Operands::kUnsigned},
    {Op::OpShiftRightArithmetic, W::kShiftRight, Operands::kSigned},
    {Op::OpSNegate, W::kNegate, Operands::kSigned},
    {Op::OpUDiv, W::kDivide, Operands::kUnsigned},
    {Op::OpSDiv, W::kDivide, Operands::kSigned},
    {Op::OpUMod, W::kRemainder, Operands::kUnsigned},
    {Op::OpSRem, W::kRemainder, Operands::kSigned},
    {Op::OpFOrdEqual, W::kEqual},
    {Op::OpFOrdLessThan, W::kLess},
    {Op::OpFOrdGreaterThan, W::kGreater},
    {Op::OpFOrdLessThanEqual, W::kLessEqual},
    {Op::OpFOrdGreaterThanEqual, W::kGreaterEqual},
    {Op::OpFUnordNotEqual, W::kEqual, Operands::kUnordered},
    {Op::OpFUnordLessThan, W::kGreaterEqual, Operands::kUnordered},
    {Op::OpFUnordGreaterThan, W::kLessEqual, Operands::kUnordered},
    {Op::OpFUnordLessThanEqual, W::kGreater, Operands::kUnordered},
    {Op::OpFUnordGreaterThanEqual, W::kLess, Operands::kUnordered},
    {Op::OpIEqual, W::kEqual, Operands::kAsFirst},
    {Op::OpINotEqual, W::kNotEqual, Operands::kAsFirst},
    {Op::OpULessThan, W::kLess, Operands::kUnsigned},
    {Op::OpSLessThan, W::kLess, Operands::kSigned},
    {Op::OpUGreaterThan, W::kGreater, Operands::kUnsigned},
    {Op::OpSGreaterThan, W::kGreater, Operands::kSigned},
    {Op::OpULessThanEqual, W::kLessEqual, Operands::kUnsigned},
    {Op::OpSLessThanEqual, W::kLessEqual, Operands::kSigned},
    {Op::OpUGreaterThanEqual, W::kGreaterEqual, Operands::kUnsigned},
    {Op::OpSGreaterThanEqual, W::kGreaterEqual, Operands::kSigned},
    {Op::OpLogicalEqual, W::kEqual},
    {Op::OpLogicalNotEqual, W::kNotEqual},
    {Op::OpLogicalNot, W::kNot},
};

void FromRow(Body& body, const Instruction& inst, const Row& row) {
  wgsl::Builder& builder = body.builder;
  const auto operands = As<spirv::Binary>(inst);
  const auto operand = [&](Id id) {
    switch (row.operands) {
      case Operands::kAsResult:
        return builder.Convert(body.TypeOf(inst.type)->Scalar()->kind, body.Get(id));
      case Operands::kAsFirst:
        return body.Integer(id, body.NumericOfValue(operands.left).is_signed);
      case Operands::kSigned:
      case Operands::kUnsigned:
        return body.Integer(id, row.operands == Operands::kSigned);
      default:
        return body.Get(id);
    }
  };
  const bool shifts = row.wgsl == W::kShiftLeft || row.wgsl == W::kShiftRight;
  const Expr* first = operand(operands.left);
  const Expr* result =
      operands.right == 0
          ? builder.Unary(row.wgsl, first)
          : builder.Binary(row.wgsl, first,
                           shifts ? body.Integer(operands.right, false) : operand(operands.right));
  if (row.operands == Operands::kAsTheyAre) return body.Define(inst, result);
  body.DefineInteger(inst, row.operands == Operands::kUnordered ? builder.Not(result) : result);
}

// The instructions whose result is a structure of a low part and a high part.
void WithCarry(Body& body, const Instruction& inst) {
  wgsl::Builder& builder = body.builder;
  const auto operands = As<spirv::Binary>(inst);
  const TypeKind scalar = body.Get(operands.left)->type->Scalar()->kind;
  const bool is_signed = inst.op == Op::OpSMulExtended;
  const Expr* a = body.Let(body.Integer(operands.left, false));
  const Expr* b = body.Let(body.Integer(operands.right, false));
  const bool multiplies = spirv::IsExtendedMultiply(inst.op);
  const W sum = inst.op == Op::OpIAddCarry ? W::kAdd : W::kSubtract;
  const Expr* low = body.Let(builder.Binary(multiplies ? W::kMultiply : sum, a, b));
  const Expr* high = nullptr;
  if (inst.op == Op::OpISubBorrow) {
    high = builder.Convert(TypeKind::kU32, builder.Binary(W::kLess, a, b));
  } else if (multiplies) {
    high = builder.CallHelper(is_signed ? "smul_high" : "umul_high", a->type, a->type, {a, b});
  } else {
    high = builder.Convert(TypeKind::kU32, builder.Binary(W::kLess, low, a));
  }
  body.Define(inst,
              builder.Construct(body.TypeOf(inst.type), {body.Let(builder.Convert(scalar, low)),
                                                         body.Let(builder.Convert(scalar, high))}));
}

const Expr* Bits(Body& body, const Instruction& inst) {
  wgsl::Builder& builder = body.builder;
  const auto field = As<spirv::BitField>(inst);
  const Expr* base = body.Integer(
      field.base, inst.op == Op::OpBitFieldSExtract || (inst.op == Op::OpBitFieldInsert &&
                                                        body.NumericOfValue(field.base).is_signed));
  const Type* type = base->type;
  if (inst.op == Op::OpBitCount) return builder.Builtin(fn::kCountOneBits, type, {base});
  if (inst.op == Op::OpBitReverse) return builder.Builtin(fn::kReverseBits, type, {base});
  if (inst.op == Op::OpBitFieldInsert) {
    return builder.Builtin(fn::kInsertBits, type,
                           {base, body.Get(field.insert), body.Integer(field.offset, false),
                            body.Integer(field.count, false)});
  }
  return builder.Builtin(
      fn::kExtractBits, type,
      {base, body.Integer(field.offset, false), body.Integer(field.count, false)});
}

const Expr* Other(Body& body, const Instruction& inst) {
  wgsl::Builder& builder = body.builder;
  const auto operands = As<spirv::Binary>(inst);
  const Type* result = body.TypeOf(inst.type);
  const Expr* a = body.Get(operands.left);
  const Expr* b = operands.right != 0 ? body.Get(operands.right) : a;
  switch (inst.op) {
    case Op::OpDot:
      return builder.Builtin(fn::kDot, result, {a, b});
    case Op::OpAny:
    case Op::OpAll:
      return builder.Builtin(inst.op == Op::OpAny ? fn::kAny : fn::kAll, result, {a});
    case Op::OpLogicalAnd:
      return builder.And(a, b);
    case Op::OpLogicalOr:
      return builder.Or(a, b);
    case Op::OpIsNan:
    case Op::OpIsInf:
      return builder.CallHelper(inst.op == Op::OpIsNan ? "is_nan" : "is_inf", a->type, result, {a});
    case Op::OpFMod:
      return builder.CallHelper("fmod", result, result, {a, b});
    case Op::OpSMod:
      a = body.Integer(operands.left, true);
      return builder.CallHelper("smod", a->type, a->type, {a, body.Integer(operands.right, true)});
    case Op::OpFOrdNotEqual:
    case Op::OpFUnordEqual: {
      const Expr* differ = builder.CallHelper("ordered_not_equal", a->type, result, {a, b});
      return inst.op == Op::OpFOrdNotEqual ? differ : builder.Not(differ);
    }
    case Op::OpOuterProduct: {
      ExprList columns;
      for (uint32_t i = 0; i < result->count; ++i)
        columns.push_back(builder.Binary(W::kMultiply, a, builder.Extract(b, i)));
      return builder.Construct(result, columns);
    }
    default:
      return Bits(body, inst);
  }
}

}  // namespace

void EmitArithmetic(Body& body, const Instruction& inst) {
  if (const Row* row = FindRow(kRows, inst.op)) return FromRow(body, inst, *row);
  if (spirv::IsExtendedArithmetic(inst.op)) return WithCarry(body, inst);
  body.DefineInteger(inst, Other(body, inst));
}

}  // namespace spv2wgsl::emit
