#include "legalize/producers/kernel/narrowing.h"

#include <optional>

namespace spv2wgsl::legalize::kernel {

using spirv::As;
using enum spv::Op;

Id Narrowing::Note(Id value) {
  const spirv::Instruction& node = out_[value];
  const bool is_long = out_[out_.Scalar(node.type)].op == OpTypeInt && out_.Bits(node.type) == 64;
  if (!is_long || low_.contains(value)) return value;
  const Id type = out_.Like(node.type, out_.UintType());
  const auto operands = As<spirv::Binary>(node);
  const auto both = [&](spv::Op op) {
    const Id left = Low(operands.left);
    return out_.Binary(op, left, Low(operands.right));
  };
  Id low = 0;
  bool small = false;
  switch (node.op) {
    case OpUConvert:
    case OpSConvert:
      low = out_.Resize(As<spirv::Unary>(node).operand, 32, node.op == OpSConvert);
      small = node.op == OpUConvert;
      break;
    case OpIAdd:
    case OpISub:
    case OpIMul:
      low = both(node.op);
      break;
    case OpBitwiseAnd:
      low = both(node.op);
      small = IsSmall(operands.left) || IsSmall(operands.right);
      break;
    case OpBitwiseOr:
    case OpBitwiseXor:
      low = both(node.op);
      small = IsSmall(operands.left) && IsSmall(operands.right);
      break;
    case OpUDiv:
    case OpUMod:
      small = IsSmall(operands.left) && IsSmall(operands.right);
      if (small) low = both(node.op);
      break;
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic:
      low = NarrowShift(operands, type);
      small = low != 0 && node.op != OpShiftLeftLogical && IsSmall(operands.left);
      break;
    case OpSelect: {
      const auto select = As<spirv::Select>(node);
      low =
          out_.Emit(OpSelect, type, {select.condition, Low(select.if_true), Low(select.if_false)});
      small = IsSmall(select.if_true) && IsSmall(select.if_false);
      break;
    }
    case OpCompositeExtract:
    case OpVectorExtractDynamic:  // A vector, and a literal or an id.
      if (low_.contains(operands.left))
        low = out_.Emit(node.op, type, {Low(operands.left), operands.right});
      small = IsSmall(operands.left);
      break;
    default:
      break;
  }
  if (low != 0) low_[value] = low;
  if (small) small_.insert(value);
  return value;
}

Id Narrowing::NarrowShift(const spirv::Binary& shift, Id type) {
  const std::optional<uint64_t> known = out_.ValueOf(shift.right);
  if (!known || *known > 32) return 0;
  const auto count = static_cast<uint32_t>(*known);
  const auto inner = As<spirv::Binary>(out_[shift.left]);
  if (shift.inst.op == OpShiftLeftLogical || IsSmall(shift.left)) {
    if (count == 32) return out_.Null(type);
    return out_.WithConstant(
        shift.inst.op == OpShiftLeftLogical ? shift.inst.op : OpShiftRightLogical, Low(shift.left),
        count);
  }
  // LLVM writes (long)(int)x as x << 32 >> 32.
  if (count != 0 && inner.inst.op == OpShiftLeftLogical && out_.ValueOf(inner.right) == 32) {
    return out_.WithConstant(OpShiftLeftLogical, Low(inner.left), 32 - count);
  }
  return 0;
}

Id Narrowing::Low(Id value) {
  const auto found = low_.find(value);
  return found != low_.end() ? found->second : out_.Resize(value, 32, /*is_signed=*/true);
}

bool Narrowing::IsSmall(Id value) const {
  return out_.Bits(out_.TypeId(value)) == 64 &&
         (small_.contains(value) || out_.ValueOf(value).value_or(UINT64_MAX) <= UINT32_MAX);
}

}  // namespace spv2wgsl::legalize::kernel
