#include "mutator.h"

#include <algorithm>
#include <cstring>
#include <string_view>
#include <utility>

#include "draft.h"
#include "translation.h"

namespace spv2wgsl::fuzz {
namespace {

using enum spv::Op;

// Each edit returns whether it found a place to make its change.
using Edit = bool (*)(Draft&);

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

bool ChangeConstant(Draft& draft) {
  const size_t at = draft.Any(
      [](const Line& line, size_t) { return line.op == OpConstant || line.op == OpSpecConstant; });
  if (at == Draft::kNone) return false;
  const Line type = draft.Definition(draft.lines[at].type);
  if (IsNumber(type)) draft.lines[at].words = EdgeValue(draft, type);
  return IsNumber(type);
}

// Offsets, strides, locations, bindings, dimensions, indices, signedness and the like.
bool ChangeLiteral(Draft& draft) {
  const size_t at = draft.Any([](const Line& line, size_t) {
    return line.words.size() > line.ids.size() &&
           (Between(line.op, OpDecorate, OpMemberDecorate) || line.op == OpExecutionMode ||
            line.op == OpTypeImage || line.op == OpSwitch || line.op == OpTypeInt ||
            Between(line.op, OpVectorShuffle, OpCompositeInsert));
  });
  if (at == Draft::kNone) return false;
  Line& line = draft.lines[at];
  const size_t word = line.op == OpTypeImage ? 1 + draft.Below(6) : line.words.size() - 1;
  if (std::ranges::count(line.ids, word) != 0) return false;
  const uint32_t old = line.words[word];
  line.words[word] = draft.Pick({old ^ 1, old + 1, old * 2, old / 2, old + 4, old + 16, 0,
                                 draft.Below(4), draft.Below(45), draft.Pick({999, 70000, ~0U})});
  return true;
}

// A structure's member gets another type.
bool ChangeType(Draft& draft) {
  const size_t at = draft.Any([](const Line& line, size_t) { return line.op == OpTypeStruct; });
  if (at == Draft::kNone || draft.lines[at].words.empty()) return false;
  const size_t other =
      draft.Any([&](const Line& line, size_t position) { return position < at && IsData(line); });
  if (other == Draft::kNone) return false;
  std::vector<uint32_t>& members = draft.lines[at].words;
  members[draft.Below(members.size())] = draft.lines[other].id;
  return true;
}

bool AddDecoration(Draft& draft) {
  const size_t at = draft.Any(
      [](const Line& line, size_t) { return Between(line.op, OpDecorate, OpMemberDecorate); });
  if (at == Draft::kNone) return false;
  using enum spv::Decoration;
  constexpr spv::Decoration kFlags[] = {Flat,        NoPerspective, Centroid,    Invariant,
                                        NonWritable, Coherent,      NonReadable, Volatile,
                                        Aliased,     Component,     Component,   RelaxedPrecision};
  Line& old = draft.lines[at];
  const size_t word = old.op == OpDecorate ? 1 : 2;
  const spv::Decoration kind{old.words[word]};
  if (kind == RowMajor || kind == ColMajor) {
    old.words[word] = static_cast<uint32_t>(kind == RowMajor ? ColMajor : RowMajor);
    return true;
  }
  Line line = {old.op, 0, 0, old.words};
  const spv::Decoration flag = kFlags[draft.Below(std::size(kFlags))];
  line.words.resize(word);
  line.words.push_back(static_cast<uint32_t>(flag));
  if (flag == Component) line.words.push_back(draft.Below(4));
  draft.Insert(at, line);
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

bool Rename(Draft& draft) {
  constexpr std::string_view kNames[] = {
      "",         "_",          "__a",          "main",        "x",
      "x_1",      "i",          "fn",           "f32",         "vec4f",
      "select",   "array",      "min",          "runtime_u32", "position",
      "1a",       "a\nb",       "*/ }",         "\"\\",        "\xff",
      "\x1b[m",   "\xc3\xa9",   "\xe2\x80\xa8", "bitcast",     "read",
      "true",     "storage",    "NULL",         "v1",          "r32float",
      "function", "gl_Position"};
  const size_t at = draft.Any([](const Line& line, size_t) {
    return Between(line.op, OpName, OpMemberName) || line.op == OpEntryPoint;
  });
  const size_t named = draft.Any([](const Line& line, size_t) { return line.id != 0; });
  if (at == Draft::kNone || named == Draft::kNone) return false;
  const std::string_view name = kNames[draft.Below(std::size(kNames))];
  std::vector<uint32_t> text(name.size() / 4 + 1);
  std::memcpy(text.data(), name.data(), name.size());
  if (draft.lines[at].op == OpName && draft.Below(2) == 0)
    draft.Insert(at, {OpName, 0, 0, {draft.lines[named].id, 0}});
  Line& line = draft.lines[at];
  const auto first = line.words.begin() + (line.op == OpName ? 1 : 2);
  const auto last = std::find_if(first, line.words.end(), [](uint32_t w) { return w >> 24 == 0; });
  line.words.insert(line.words.erase(first, last + 1), text.begin(), text.end());
  return true;
}

bool ChangeOptions(Draft& draft) {
  draft.header[kOptionsWord] = draft.Below(3) == 0 ? 0 : draft.Below(UINT32_MAX);
  return true;
}

// An edit is listed once for each share of the mutants that it gets.
constexpr Edit kEdits[] = {
    SwapOpcode,    SwapOpcode,    SwapOpcode,     UseOtherValue, UseOtherValue,   UseConstants,
    UseConstants,  UseConstants,  WrapOperand,    WrapOperand,   Specialize,      ChangeConstant,
    ChangeLiteral, ChangeLiteral, ChangeConstant, ChangeType,    AddDecoration,   Remove,
    Transplant,    Transplant,    CopyWhole,      Initialize,    RemoveAllMerges, Retarget,
    Rename,        ChangeOptions};

}  // namespace

std::vector<uint32_t> Mutate(std::span<const uint32_t> words, uint32_t seed) {
  Draft draft(seed);
  if (!draft.Parse(words) || draft.lines.empty()) return {};
  for (int tries = 0; tries < 50; ++tries) {
    if (kEdits[draft.Below(std::size(kEdits))](draft)) break;
  }
  return draft.Words();
}

}  // namespace spv2wgsl::fuzz
