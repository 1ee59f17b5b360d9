#include "values.h"

namespace spv2wgsl::fuzz {

using enum spv::Op;

std::vector<uint32_t> EdgeValue(Draft& draft, const Line& type) {
  const uint32_t bits = type.words[0];
  if (type.op == OpTypeFloat && bits == 16)
    return {draft.Pick({0, 0x8000, 1, 0x3c00, 0xbc00, 0x7bff, 0xfbff, 0x7c00, 0x7e00, 0x5c00})};
  if (type.op == OpTypeFloat && bits == 32) {
    return {draft.Pick({0, 0x80000000, 1, 0x00800000, 0x3f800000, 0xbf800000, 0x40000000,
                        0x4f000000, 0x4f800000, 0x7f7fffff, 0xff7fffff, 0x7f800000, 0x7fc00000})};
  }
  const auto word = [&] {
    return draft.Below(2) == 0 ? draft.Below(5)
                               : draft.Pick({8, 31, 32, 33, 64, 127, 128, 255, 0x7fff, 0x8000,
                                             0x10000, 0x7fffffff, 0x80000000, ~0U, ~1U, ~7U});
  };
  if (bits > 32) return {word(), word()};
  const uint32_t spare = (32 - bits) % 32;
  const uint32_t high = word() << spare;
  const bool is_signed = type.op == OpTypeInt && type.words[1] != 0;
  return {is_signed ? static_cast<uint32_t>(static_cast<int32_t>(high) >> spare) : high >> spare};
}

bool IsNumber(const Line& type) { return type.op == OpTypeInt || type.op == OpTypeFloat; }
bool IsData(const Line& type) {
  return Between(type.op, OpTypeBool, OpTypeMatrix) || type.op == OpTypeArray ||
         type.op == OpTypeStruct;
}

uint32_t NewConstant(Draft& draft, uint32_t type_id, bool specializable) {
  const Line type = draft.Definition(type_id);
  if (IsNumber(type))
    return draft.Declare(specializable ? OpSpecConstant : OpConstant, type_id,
                         EdgeValue(draft, type));
  if (type.op == OpTypeBool && specializable) return draft.Declare(OpSpecConstantTrue, type_id, {});
  if (type.op == OpTypeBool && draft.Below(2) == 0)
    return draft.Declare(OpConstantTrue, type_id, {});
  const bool is_small = (type.op == OpTypeVector || type.op == OpTypeMatrix) &&
                        type.words[1] <= 4 && type.words[0] < type_id;
  if (!is_small || draft.Below(6) == 0)
    return draft.Declare(draft.Below(2) == 0 ? OpConstantNull : OpUndef, type_id, {});
  std::vector<uint32_t> parts(type.words[1]);
  for (uint32_t& part : parts) part = NewConstant(draft, type.words[0], specializable);
  return draft.Declare(specializable ? OpSpecConstantComposite : OpConstantComposite, type_id,
                       parts);
}

}  // namespace spv2wgsl::fuzz
