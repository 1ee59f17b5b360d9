#include "legalize/kernel/narrowing.h"

#include <optional>

namespace spv2wgsl::legalize::kernel {

using enum spv::Op;

Id Narrowing::Note(Id value) {
  const Builder::Node& node = out_[value];
  const bool is_long = out_[out_.Scalar(node.type)].op == OpTypeInt && out_.Bits(node.type) == 64;
  if (!is_long || low_.contains(value)) return value;
  const Id type = out_.Like(node.type, out_.Int(32));
  const auto both = [&](spv::Op op) {
    const Id left = Low(node[0]);
    return out_.Binary(op, left, Low(node[1]));
  };
  Id low = 0;
  bool small = false;
  switch (node.op) {
    case OpUConvert:
    case OpSConvert:
      low = out_.Resize(node[0], 32, node.op == OpSConvert);
      small = node.op == OpUConvert;
      break;
    case OpIAdd:
    case OpISub:
    case OpIMul:
      low = both(node.op);
      break;
    case OpBitwiseAnd:
      low = both(node.op);
      small = IsSmall(node[0]) || IsSmall(node[1]);
      break;
    case OpBitwiseOr:
    case OpBitwiseXor:
      low = both(node.op);
      small = IsSmall(node[0]) && IsSmall(node[1]);
      break;
    case OpUDiv:
    case OpUMod:
      small = IsSmall(node[0]) && IsSmall(node[1]);
      if (small) low = both(node.op);
      break;
    case OpShiftLeftLogical:
    case OpShiftRightLogical:
    case OpShiftRightArithmetic:
      low = NarrowShift(node, type);
      small = low != 0 && node.op != OpShiftLeftLogical && IsSmall(node[0]);
      break;
    case OpSelect:
      low = out_.Emit(OpSelect, type, {node[0], Low(node[1]), Low(node[2])});
      small = IsSmall(node[1]) && IsSmall(node[2]);
      break;
    case OpCompositeExtract:
    case OpVectorExtractDynamic:
      if (low_.contains(node[0])) low = out_.Emit(node.op, type, {Low(node[0]), node[1]});
      small = IsSmall(node[0]);
      break;
    default:
      break;
  }
  if (low != 0) low_[value] = low;
  if (small) small_.insert(value);
  return value;
}

Id Narrowing::NarrowShift(const Builder::Node& shift, Id type) {
  const std::optional<uint64_t> known = out_.ValueOf(shift[1]);
  if (!known || *known > 32) return 0;
  const auto count = static_cast<uint32_t>(*known);
  const Builder::Node& operand = out_[shift[0]];
  if (shift.op == OpShiftLeftLogical || IsSmall(shift[0])) {
    if (count == 32) return out_.Null(type);
    return out_.WithConstant(shift.op == OpShiftLeftLogical ? shift.op : OpShiftRightLogical,
                             Low(shift[0]), count);
  }
  // LLVM writes (long)(int)x as x << 32 >> 32.
  if (count != 0 && operand.op == OpShiftLeftLogical && out_.ValueOf(operand[1]) == 32) {
    return out_.WithConstant(OpShiftLeftLogical, Low(operand[0]), 32 - count);
  }
  return 0;
}

Id Narrowing::Low(Id value) {
  const auto found = low_.find(value);
  return found != low_.end() ? found->second : out_.Resize(value, 32, /*is_signed=*/true);
}

bool Narrowing::IsSmall(Id value) const {
  return out_.Bits(out_.TypeOf(value)) == 64 &&
         (small_.contains(value) || out_.ValueOf(value).value_or(UINT64_MAX) <= UINT32_MAX);
}

}  // namespace spv2wgsl::legalize::kernel
