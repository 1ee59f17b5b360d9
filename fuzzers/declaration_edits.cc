#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>

#include "edits.h"
#include "translation.h"
#include "values.h"

namespace spv2wgsl::fuzz {
namespace {

using enum spv::Op;

// The interface stays, so this is valid mostly for shaders that have few built-ins.
bool ChangeStage(Draft& draft) {
  const size_t at = draft.First(OpEntryPoint);
  if (at == draft.lines.size()) return false;
  std::erase_if(draft.lines, [](const Line& line) { return line.op == OpExecutionMode; });
  using enum spv::ExecutionModel;
  Line& entry = draft.lines[draft.First(OpEntryPoint)];
  const auto model = std::array{Vertex, Fragment, GLCompute}[draft.Below(3)];
  entry.words[0] = static_cast<uint32_t>(model);
  const auto mode =
      model == Fragment ? spv::ExecutionMode::OriginUpperLeft : spv::ExecutionMode::LocalSize;
  Line line = {OpExecutionMode, 0, 0, {entry.words[1], static_cast<uint32_t>(mode)}};
  if (model == GLCompute) line.words.resize(5, 2);
  if (model != Vertex) draft.Insert(draft.First(OpEntryPoint) + 1, line);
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

constexpr Edit kEdits[] = {ChangeConstant, ChangeConstant, ChangeLiteral, ChangeLiteral, ChangeType,
                           AddDecoration,  Rename,         ChangeStage,   ChangeOptions};

}  // namespace

bool EditDeclarations(Draft& draft) { return kEdits[draft.Below(std::size(kEdits))](draft); }

}  // namespace spv2wgsl::fuzz
