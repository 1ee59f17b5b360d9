// 64-bit integers, as two words. Each component of a vector is computed on its own.
#include "emit/instructions.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;

enum Flag : uint8_t {
  kSwapped = 1,
  kNegated = 2,
  kGivesWord = 4,  // The helper's result is a u32.
};

template <typename Key>
struct Row {
  Key op;
  std::string_view helper;
  uint8_t wide_operands = 2;  // The rest are counts, of which one word is enough.
  uint8_t flags = 0;
  wgsl::Op wordwise = wgsl::Op::kNone;
};

constexpr Row<Op> kCore[] = {
    {Op::OpIAdd, "i64_add"},
    {Op::OpISub, "i64_sub"},
    {Op::OpIMul, "i64_mul"},
    {Op::OpSNegate, "i64_neg"},
    {Op::OpUDiv, "u64_div"},
    {Op::OpSDiv, "i64_div"},
    {Op::OpUMod, "u64_rem"},
    {Op::OpSRem, "i64_rem"},
    {Op::OpSMod, "i64_mod"},
    {Op::OpIEqual, "i64_equal"},
    {Op::OpINotEqual, "i64_equal", 2, kNegated},
    {Op::OpULessThan, "u64_less"},
    {Op::OpSLessThan, "i64_less"},
    {Op::OpUGreaterThan, "u64_less", 2, kSwapped},
    {Op::OpSGreaterThan, "i64_less", 2, kSwapped},
    {Op::OpUGreaterThanEqual, "u64_less", 2, kNegated},
    {Op::OpSGreaterThanEqual, "i64_less", 2, kNegated},
    {Op::OpULessThanEqual, "u64_less", 2, kSwapped | kNegated},
    {Op::OpSLessThanEqual, "i64_less", 2, kSwapped | kNegated},
    {Op::OpShiftLeftLogical, "i64_shl", 1},
    {Op::OpShiftRightLogical, "u64_shr", 1},
    {Op::OpShiftRightArithmetic, "i64_shr", 1},
    {Op::OpBitFieldInsert, "i64_insert_bits"},
    {Op::OpBitFieldUExtract, "u64_extract_bits", 1},
    {Op::OpBitFieldSExtract, "i64_extract_bits", 1},
    {Op::OpBitReverse, "i64_reverse"},
    {Op::OpBitCount, "i64_count_bits", 1, kGivesWord},
    {Op::OpBitwiseAnd, "", 2, 0, wgsl::Op::kAnd},
    {Op::OpBitwiseOr, "", 2, 0, wgsl::Op::kOr},
    {Op::OpBitwiseXor, "", 2, 0, wgsl::Op::kXor},
    {Op::OpNot, "", 1, 0, wgsl::Op::kComplement},
};

constexpr Row<uint32_t> kExtended[] = {
    {GLSLstd450SAbs, "i64_abs"},
    {GLSLstd450SSign, "i64_sign"},
    {GLSLstd450UMin, "u64_min"},
    {GLSLstd450SMin, "i64_min"},
    {GLSLstd450UMax, "u64_max"},
    {GLSLstd450SMax, "i64_max"},
    {GLSLstd450UClamp, "u64_clamp", 3},
    {GLSLstd450SClamp, "i64_clamp", 3},
    {GLSLstd450FindILsb, "i64_find_lsb", 1, kGivesWord},
    {GLSLstd450FindSMsb, "i64_find_msb", 1, kGivesWord},
    {GLSLstd450FindUMsb, "u64_find_msb", 1, kGivesWord},
};

// OpBitCount's operand need not be as wide as its result.
const Expr* Widened(Body& body, Id id, uint32_t index) {
  if (body.NumericOfValue(id).IsWide()) return body.Component(id, index);
  const Expr* low = body.builder.Extract(body.Integer(id, false), index);
  return body.builder.Construct(body.types.Vector(TypeKind::kU32, 2), {low, body.builder.U32(0)});
}

template <typename Key>
const Expr* Compute(Body& body, const Row<Key>& row, Id result_type, std::span<const Id> operands) {
  wgsl::Builder& builder = body.builder;
  const Numeric result = body.NumericOfType(result_type);
  const Type* words = body.types.Vector(TypeKind::kU32, 2);
  const Type* given = result.IsInteger() ? words : body.types.Bool();
  return body.Componentwise(result_type, [&](uint32_t c) {
    ExprList args;
    for (size_t i = 0; i < operands.size(); ++i) {
      args.push_back(i < row.wide_operands ? Widened(body, operands[i], c)
                                           : builder.Extract(body.Integer(operands[i], false), c));
    }
    if ((row.flags & kSwapped) != 0) std::swap(args.front(), args.back());
    const Expr* part = nullptr;
    if (row.wordwise == wgsl::Op::kComplement) {
      part = builder.Unary(row.wordwise, args.front());
    } else if (row.wordwise != wgsl::Op::kNone) {
      part = builder.Binary(row.wordwise, args.front(), args.back());
    } else {
      part = builder.CallHelper(row.helper, nullptr,
                                (row.flags & kGivesWord) != 0 ? body.types.U32() : given, args);
    }
    if ((row.flags & kNegated) != 0) part = builder.Not(part);
    if ((row.flags & kGivesWord) != 0) {
      part = result.IsWide() ? builder.CallHelper("i64_from_i32", nullptr, words,
                                                  {builder.Convert(TypeKind::kI32, part)})
                             : body.Fit(part, result);
    }
    return part;
  });
}

void WithCarry(Body& body, const Instruction& inst) {
  wgsl::Builder& builder = body.builder;
  const Id type = body.module[inst[0]].type;
  const bool adds = inst.op == Op::OpIAddCarry;
  const bool multiplies = spirv::IsExtendedMultiply(inst.op);
  const Op sum = adds ? Op::OpIAdd : Op::OpISub;
  const Expr* low =
      body.Let(Compute(body, *FindRow(kCore, multiplies ? Op::OpIMul : sum), type, inst.From(0)));
  const Expr* high = nullptr;
  if (multiplies) {
    high = Compute(
        body, Row<Op>{inst.op, inst.op == Op::OpUMulExtended ? "u64_mul_high" : "i64_mul_high"},
        type, inst.From(0));
  } else {
    high = body.Componentwise(type, [&](uint32_t c) {
      const Expr* a = body.Component(inst[0], c);
      const Expr* total = body.NumericOfType(type).count == 1 ? low : builder.Extract(low, c);
      const Expr* carry = builder.CallHelper("u64_less", nullptr, body.types.Bool(),
                                             {adds ? total : a, adds ? a : total});
      return builder.Construct(a->type, {builder.Convert(TypeKind::kU32, carry), builder.U32(0)});
    });
  }
  body.Define(inst, builder.Construct(body.TypeOf(inst.type), {low, body.Let(high)}));
}

}  // namespace

bool EmitWide(Body& body, const Instruction& inst) {
  if (spirv::IsExtendedArithmetic(inst.op)) {
    WithCarry(body, inst);
  } else if (const Row<Op>* core = FindRow(kCore, inst.op)) {
    body.Define(inst, Compute(body, *core, inst.type, inst.From(0)));
  } else if (const Row<uint32_t>* extended =
                 inst.op == Op::OpExtInst ? FindRow(kExtended, inst[1]) : nullptr) {
    body.Define(inst, Compute(body, *extended, inst.type, inst.From(2)));
  } else {
    return false;
  }
  return true;
}

}  // namespace spv2wgsl::emit
