// The SPV_AMD_shader_trinary_minmax extended instruction set.
#include <algorithm>

#include "emit/instructions.h"
#include "spirv/unified1/AMD_shader_trinary_minmax.h"

namespace spv2wgsl::emit {
namespace {

enum Operands : uint8_t { kFloats, kUnsigned, kSigned };

struct Row {
  uint32_t op;
  Operands operands;
  const wgsl::Builtin* extreme = nullptr;  // Null for the median.
};

constexpr Row kRows[] = {
    {AMD_shader_trinary_minmaxFMin3AMD, kFloats, &fn::kMin},
    {AMD_shader_trinary_minmaxUMin3AMD, kUnsigned, &fn::kMin},
    {AMD_shader_trinary_minmaxSMin3AMD, kSigned, &fn::kMin},
    {AMD_shader_trinary_minmaxFMax3AMD, kFloats, &fn::kMax},
    {AMD_shader_trinary_minmaxUMax3AMD, kUnsigned, &fn::kMax},
    {AMD_shader_trinary_minmaxSMax3AMD, kSigned, &fn::kMax},
    {AMD_shader_trinary_minmaxFMid3AMD, kFloats},
    {AMD_shader_trinary_minmaxUMid3AMD, kUnsigned},
    {AMD_shader_trinary_minmaxSMid3AMD, kSigned},
};

}  // namespace

void EmitTrinaryMinMax(Body& body, const Instruction& inst) {
  const auto call = As<spirv::ExtInst>(inst);
  const Row* row = FindRow(kRows, call.number);
  const Numeric type = body.NumericOfType(inst.type);
  const auto is_like_result = [&](Id id) { return body.module[id].type == inst.type; };
  // SPIRV-Tools' validator does not look into this set.
  if (row == nullptr || call.operands.size() != 3 ||
      !std::ranges::all_of(call.operands, is_like_result) ||
      !spirv::IsScalarOrVectorType(body.module[inst.type].op) ||
      !(row->operands == kFloats ? type.IsFloat() : type.IsInteger())) {
    return body.env.Invalid("a trinary minimum or maximum does not fit its operands");
  }
  if (type.bits == 64)
    return body.env.Unsupported("a trinary minimum or maximum of 64 bits", "use min and max");

  const auto operand = [&](size_t i) {
    return body.Let(row->operands == kFloats
                        ? body.Get(call.operands[i])
                        : body.Integer(call.operands[i], row->operands == kSigned));
  };
  const auto apply = [&](const wgsl::Builtin& builtin, const Expr* left, const Expr* right) {
    return body.builder.Builtin(builtin, left->type, {left, right});
  };
  const Expr* x = operand(0);
  const Expr* y = operand(1);
  const Expr* z = operand(2);
  if (row->extreme != nullptr)
    return body.DefineInteger(inst, apply(*row->extreme, apply(*row->extreme, x, y), z));
  const Expr* lower = apply(fn::kMin, x, y);
  body.DefineInteger(inst, apply(fn::kMax, lower, apply(fn::kMin, apply(fn::kMax, x, y), z)));
}

}  // namespace spv2wgsl::emit
