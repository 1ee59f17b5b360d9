#include <algorithm>
#include <utility>

#include "edits.h"
#include "values.h"

namespace spv2wgsl::fuzz {
namespace {

using enum spv::Op;

struct Range {
  uint32_t first;
  uint32_t last;
  uint32_t step = 1;
};
constexpr Range Ops(spv::Op first, spv::Op last, uint32_t step = 1) {
  return {static_cast<uint32_t>(first), static_cast<uint32_t>(last), step};
}

// The members of a row take the same operands.
constexpr Range kOpcodes[][4] = {
    {Ops(OpIAdd, OpUDiv, 2), Ops(OpSDiv, OpUMod, 2), Ops(OpSRem, OpSMod),
     Ops(OpShiftRightLogical, OpBitwiseAnd)},
    {Ops(OpFAdd, OpFMul, 2), Ops(OpFDiv, OpFDiv), Ops(OpFRem, OpFMod)},
    {Ops(OpSNegate, OpSNegate), Ops(OpNot, OpNot), Ops(OpBitReverse, OpBitCount)},
    {Ops(OpFNegate, OpFNegate), Ops(OpQuantizeToF16, OpQuantizeToF16), Ops(OpDPdx, OpFwidthCoarse)},
    {Ops(OpIEqual, OpSLessThanEqual)},
    {Ops(OpFOrdEqual, OpFUnordGreaterThanEqual)},
    {Ops(OpLogicalEqual, OpLogicalAnd)},
    {Ops(OpAny, OpAll)},
    {Ops(OpIsNan, OpIsInf)},
    {Ops(OpIAddCarry, OpSMulExtended)},
    {Ops(OpConvertFToU, OpConvertUToF), Ops(OpBitcast, OpBitcast)},
    {Ops(OpUConvert, OpSConvert)},
    {Ops(OpBitFieldSExtract, OpBitFieldUExtract)},
    {Ops(OpAtomicExchange, OpAtomicExchange), Ops(OpAtomicIAdd, OpAtomicXor)},
    {Ops(OpAtomicLoad, OpAtomicLoad), Ops(OpAtomicIIncrement, OpAtomicIDecrement)},
    {Ops(OpGroupNonUniformIAdd, OpGroupNonUniformBitwiseXor)},
    {Ops(OpGroupNonUniformShuffle, OpGroupNonUniformShuffleDown)},
    {Ops(OpImageSampleImplicitLod, OpImageSampleProjImplicitLod, 4)},
    {Ops(OpImageSampleExplicitLod, OpImageSampleProjExplicitLod, 4)},
    {Ops(OpSDot, OpSUDot)},
    {Ops(OpKill, OpReturn), Ops(OpUnreachable, OpUnreachable)},
    {Ops(OpConstantTrue, OpConstantFalse), Ops(OpSpecConstantTrue, OpSpecConstantFalse)},
    {Ops(OpConstant, OpConstant), Ops(OpSpecConstant, OpSpecConstant)},
    {Ops(OpConstantComposite, OpConstantComposite),
     Ops(OpSpecConstantComposite, OpSpecConstantComposite)},
};
// The same for GLSL.std.450: one, two and three floats, and then integers.
constexpr Range kExtended[][4] = {
    {{1, 4}, {6, 6}, {8, 24}, {27, 32}},
    {{25, 26}, {37, 40, 3}, {48, 71, 23}, {79, 80}},
    {{43, 49, 3}, {50, 50}, {70, 70}, {81, 81}},
    {{5, 7, 2}, {73, 75}},
    {{38, 39}, {41, 42}},
    {{44, 45}},
};

bool SwapWithin(Draft& draft, std::span<const Range[4]> rows, uint32_t& number) {
  for (const auto& row : rows) {
    std::vector<uint32_t> members;
    for (const Range& range : row) {
      for (uint32_t n = range.first; n != 0 && n <= range.last; n += range.step)
        members.push_back(n);
    }
    if (std::ranges::count(members, number) == 0) continue;
    return std::exchange(number, members[draft.Below(members.size())]) != number;
  }
  return false;
}

bool SwapOpcode(Draft& draft) {
  for (int tries = 0; tries < 20; ++tries) {
    Line& line = draft.lines[draft.Below(draft.lines.size())];
    if (line.op == OpExtInst) return SwapWithin(draft, kExtended, line.words[1]);
    auto number = static_cast<uint32_t>(line.op);
    if (!SwapWithin(draft, kOpcodes, number)) continue;
    line.op = static_cast<spv::Op>(number);
    return true;
  }
  return false;
}

// An operand of an instruction in a function.
struct Use {
  size_t at = Draft::kNone;
  uint32_t word = 0;
  uint32_t type = 0;
};

Use AnyUse(Draft& draft) {
  const size_t code = draft.First(OpFunction);
  const size_t at = draft.Any([&](const Line& line, size_t position) {
    return position > code && !line.ids.empty() && line.op != OpPhi && line.op != OpVariable;
  });
  if (at == Draft::kNone) return {};
  const Line& line = draft.lines[at];
  const uint32_t word = line.ids[draft.Below(line.ids.size())];
  const Line value = draft.Definition(line.words[word]);
  const bool is_index = line.op == OpAccessChain && value.op == OpConstant;
  // A structure's index must stay what it is, and is the commonest operand.
  if (value.op == OpFunction || (is_index && draft.Below(4) != 0)) return {};
  return {at, word, value.type};
}

// A merge instruction stays next to its branch.
size_t Before(const Draft& draft, size_t at) {
  return Between(draft.lines[at - 1].op, OpLoopMerge, OpSelectionMerge) ? at - 1 : at;
}

bool UseOtherValue(Draft& draft) {
  const Use use = AnyUse(draft);
  const uint32_t value = use.type != 0 ? draft.AnyValue(use.type, use.at) : 0;
  return value != 0 && std::exchange(draft.lines[use.at].words[use.word], value) != value;
}

// One operand becomes a constant, or all do: WGSL evaluates those early.
bool UseConstants(Draft& draft) {
  const Use use = AnyUse(draft);
  if (!IsData(draft.Definition(use.type))) return false;
  const bool all = draft.Below(2) == 0;
  Line& line = draft.lines[use.at];
  for (const uint32_t word : line.ids) {
    const Line value = draft.Definition(line.words[word]);
    const bool also = all && value.op != OpFunction && value.op != OpConstant;
    if ((word == use.word || also) && IsData(draft.Definition(value.type)))
      line.words[word] = NewConstant(draft, value.type, draft.Below(4) == 0);
  }
  return true;
}

// The operand passes through one more instruction, perhaps into the other signedness.
bool WrapOperand(Draft& draft) {
  const Use use = AnyUse(draft);
  if (use.type == 0) return false;
  const uint32_t value = draft.lines[use.at].words[use.word];
  const Line type = draft.Definition(use.type);
  const Line scalar = type.op == OpTypeVector ? draft.Definition(type.words[0]) : type;
  const uint32_t other = draft.AnyValue(use.type, use.at);
  Line wrapper = {OpCopyObject, use.type, draft.NewId(), {value}};
  if (scalar.op == OpTypeInt && draft.Below(2) == 0) {
    wrapper.op = OpBitcast;
    wrapper.type = draft.Type(OpTypeInt, {scalar.words[0], scalar.words[1] ^ 1});
    if (type.op == OpTypeVector)
      wrapper.type = draft.Type(OpTypeVector, {wrapper.type, type.words[1]});
  } else if (other != 0 && IsData(type) && draft.Below(3) == 0) {
    const uint32_t boolean = draft.Type(OpTypeBool, {});
    const uint32_t condition = draft.AnyValue(boolean, use.at);
    wrapper.op = OpSelect;
    wrapper.words = {condition != 0 ? condition : NewConstant(draft, boolean, true), value, other};
  } else if (other != 0 && IsNumber(scalar)) {
    wrapper.op = scalar.op == OpTypeInt ? OpISub : OpFMul;
    wrapper.words = {value, other};
  }
  draft.lines[use.at].words[use.word] = wrapper.id;
  draft.Insert(Before(draft, use.at), wrapper);
  return true;
}

// The type and the instructions that stand for a scalar or a vector in another form.
struct Form {
  uint32_t type = 0;
  spv::Op there = OpNop;
  spv::Op back = OpNop;
};

// A scalar becomes a vector of `count`. With a count of 1, a number gets `bits` bits.
Form OtherForm(Draft& draft, uint32_t id, uint32_t count, uint32_t bits) {
  const Line type = draft.Definition(id);
  Line scalar = type.op == OpTypeVector ? draft.Definition(type.words[0]) : type;
  if (count > 1) {
    if (!Between(type.op, OpTypeBool, OpTypeFloat)) return {};
    return {draft.Type(OpTypeVector, {id, count}), OpCompositeConstruct, OpCompositeExtract};
  }
  if (scalar.op == OpTypeFloat) bits = 16;
  if (!IsNumber(scalar) || std::exchange(scalar.words[0], bits) == bits) return {};
  using enum spv::Capability;
  const spv::Capability integer = bits == 64 ? Int64 : (bits == 16 ? Int16 : Int8);
  draft.Enable(scalar.op == OpTypeFloat ? Float16 : integer);
  uint32_t other = draft.Type(scalar.op, scalar.words);
  if (type.op == OpTypeVector) other = draft.Type(OpTypeVector, {other, type.words[1]});
  const spv::Op convert = scalar.op == OpTypeFloat ? OpFConvert : OpSConvert;
  return {other, convert, convert};
}

// An operation on scalars is done on vectors, or an operation on numbers in another width.
bool ChangeForm(Draft& draft) {
  size_t at = draft.Any([](const Line& line, size_t) {
    return line.op == OpExtInst || Between(line.op, OpVectorExtractDynamic, OpCompositeInsert) ||
           Between(line.op, OpConvertFToU, OpFwidthCoarse) ||
           Between(line.op, OpGroupNonUniformAllEqual, OpGroupNonUniformQuadSwap);
  });
  if (at == Draft::kNone) return false;
  const uint32_t count = draft.Pick({1, 1, 1, 2, 3, 4});
  const uint32_t bits = draft.Pick({8, 16, 64});
  Line line = draft.lines[at];
  for (const uint32_t word : line.ids) {
    const uint32_t value = line.words[word];
    const Form form = OtherForm(draft, draft.Definition(value).type, count, bits);
    if (form.type == 0) continue;
    line.words[word] = draft.NewId();
    draft.Insert(at++, {form.there, form.type, line.words[word], std::vector(count, value)});
  }
  if (const Form form = OtherForm(draft, line.type, count, bits); form.type != 0) {
    Line result = {form.back, line.type, line.id, {draft.NewId()}};
    if (count > 1) result.words.push_back(draft.Below(count));
    line.type = form.type;
    line.id = result.words[0];
    draft.Insert(at + 1, result);
  }
  draft.lines[at] = line;
  return true;
}

// An instruction on constants becomes a specialization constant.
bool Specialize(Draft& draft) {
  const size_t at = draft.Any([](const Line& line, size_t) {
    return Between(line.op, OpVectorShuffle, OpCompositeInsert) || line.op == OpSNegate ||
           Between(line.op, OpUConvert, OpQuantizeToF16) || line.op == OpIAdd ||
           Between(line.op, OpUMod, OpSMod) || Between(line.op, OpIMul, OpSDiv) ||
           Between(line.op, OpLogicalEqual, OpSLessThanEqual) ||
           Between(line.op, OpShiftRightLogical, OpNot);
  });
  if (at == Draft::kNone) return false;
  Line& line = draft.lines[at];
  for (const uint32_t word : line.ids) {
    const Line value = draft.Definition(line.words[word]);
    if (!IsData(draft.Definition(value.type))) return false;
    line.words[word] = NewConstant(draft, value.type, draft.Below(3) != 0);
  }
  line.words.insert(line.words.begin(), static_cast<uint32_t>(line.op));
  line = {
      OpCopyObject, line.type, line.id, {draft.Declare(OpSpecConstantOp, line.type, line.words)}};
  return true;
}

bool Remove(Draft& draft) {
  const size_t at = draft.Any([](const Line& line, size_t) {
    return line.op == OpStore || line.op == OpName || line.op == OpControlBarrier ||
           line.op == OpImageWrite || Between(line.op, OpLoopMerge, OpSelectionMerge);
  });
  if (at != Draft::kNone) draft.lines.erase(draft.lines.begin() + static_cast<ptrdiff_t>(at));
  return at != Draft::kNone;
}

bool RemoveAllMerges(Draft& draft) {
  return std::erase_if(draft.lines, [](const Line& line) {
           return Between(line.op, OpLoopMerge, OpSelectionMerge);
         }) != 0;
}

// A copy of any instruction at the end of any block, with operands that are visible there.
bool Transplant(Draft& draft) {
  const size_t code = draft.First(OpFunction);
  const size_t from = draft.Any([&](const Line& line, size_t position) {
    return position > code && line.op >= OpFunctionCall && line.op != OpVariable &&
           !Between(line.op, OpPhi, OpUnreachable) && line.op != OpTerminateInvocation;
  });
  const size_t to =
      draft.Any([](const Line& line, size_t) { return Between(line.op, OpBranch, OpReturnValue); });
  if (from == Draft::kNone || to == Draft::kNone) return false;
  Line line = draft.lines[from];
  for (const uint32_t word : line.ids) {
    const Line value = draft.Definition(line.words[word]);
    if (value.type == 0 || value.op == OpFunction || value.op == OpConstant) continue;
    line.words[word] = draft.AnyValue(value.type, to);
    if (line.words[word] == 0) return false;
  }
  if (line.id != 0) line.id = draft.NewId();
  draft.Insert(Before(draft, to), line);
  return true;
}

// Loads the whole of a variable, and stores it again or copies it in memory.
bool CopyWhole(Draft& draft) {
  const Use use = AnyUse(draft);
  const Line pointer = draft.Definition(use.type);
  if (pointer.op != OpTypePointer || !IsData(draft.Definition(pointer.words[1]))) return false;
  const uint32_t source = draft.lines[use.at].words[use.word];
  const uint32_t target = draft.AnyValue(use.type, use.at);
  if (target == 0) return false;
  const uint32_t value = draft.NewId();
  draft.Insert(use.at, draft.Below(2) == 0 ? Line{OpStore, 0, 0, {target, value}}
                                           : Line{OpCopyMemory, 0, 0, {target, source}});
  draft.Insert(use.at, {OpLoad, pointer.words[1], value, {source}});
  return true;
}

bool Initialize(Draft& draft) {
  const size_t at = draft.Any([](const Line& line, size_t) {
    return line.op == OpVariable && spv::StorageClass{line.words[0]} == spv::StorageClass::Function;
  });
  if (at == Draft::kNone) return false;
  const Line pointer = draft.Definition(draft.lines[at].type);
  if (pointer.op != OpTypePointer) return false;
  draft.lines[at].words = {pointer.words[0],
                           NewConstant(draft, pointer.words[1], draft.Below(4) == 0)};
  return true;
}

bool Retarget(Draft& draft) {
  const size_t at =
      draft.Any([](const Line& line, size_t) { return Between(line.op, OpBranch, OpSwitch); });
  const size_t label = draft.Any([&](const Line& line, size_t position) {
    return line.op == OpLabel && position + 60 > at && position < at + 60;
  });
  if (at == Draft::kNone || label == Draft::kNone) return false;
  Line& line = draft.lines[at];
  if (line.ids.empty()) return false;
  line.words[line.ids.back()] = draft.lines[label].id;
  if (line.op == OpBranchConditional && draft.Below(2) == 0)
    std::swap(line.words[1], line.words[2]);
  return true;
}

constexpr Edit kEdits[] = {SwapOpcode,   SwapOpcode,   SwapOpcode,   UseOtherValue, UseOtherValue,
                           UseConstants, UseConstants, UseConstants, WrapOperand,   WrapOperand,
                           ChangeForm,   ChangeForm,   ChangeForm,   Specialize,    Remove,
                           Transplant,   Transplant,   CopyWhole,    Initialize,    RemoveAllMerges,
                           Retarget};

}  // namespace

bool EditCode(Draft& draft) { return kEdits[draft.Below(std::size(kEdits))](draft); }

}  // namespace spv2wgsl::fuzz
