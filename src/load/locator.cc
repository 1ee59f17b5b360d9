#include "load/locator.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "source/disassemble.h"
#include "spirv/views.h"
#include "spirv/words.h"
#include "support/text.h"

namespace spv2wgsl::load {
namespace {

using spirv::Instruction;
using enum spv::Op;

constexpr size_t kMaxFileBytes = 2000;

// A module's words, read in place. They have been loaded, so each instruction is whole.
class Words {
 public:
  explicit Words(std::span<const uint32_t> words) : words_(words) {}

  // Calls `visit(instruction, its words)`.
  template <typename Visitor>
  void ForEach(Visitor visit) const {
    uint32_t number = 0;
    spirv::ForEachRawInstruction(words_, [&](const Instruction& raw) {
      const spirv::OpcodeInfo& info = spirv::InfoOf(raw.op);
      const uint32_t types = info.has_type ? 1 : 0;
      const std::span<const uint32_t> rest = raw.From(types + (info.has_result ? 1 : 0));
      visit(Instruction{raw.op, info.has_type ? raw[0] : 0, info.has_result ? raw[types] : 0,
                        static_cast<uint32_t>(rest.size()), rest.data(), Origin(++number)},
            std::span(raw.words - 1, raw.size + 1));
    });
  }

  Instruction operator[](Id id) const {
    Instruction found;
    ForEach([&](const Instruction& inst, auto) {
      if (id != 0 && inst.id == id) found = inst;
    });
    return found;
  }

  uint32_t version() const { return words_[spirv::kVersionWord]; }
  Id bound() const { return words_[spirv::kBoundWord]; }

 private:
  std::span<const uint32_t> words_;
};

struct Place {
  Instruction inst;
  std::span<const uint32_t> words;
  Instruction line;  // The OpLine in force, if any.
  Id function = 0;
};

Place Find(const Words& module, Origin origin) {
  Place found;
  Instruction line;
  Id function = 0;
  spv::Op previous = OpNop;
  module.ForEach([&](const Instruction& inst, std::span<const uint32_t> words) {
    // A block, or what opens a function, takes no line from what came before it.
    const bool opens = spirv::IsOneOf(inst.op, OpFunction, OpFunctionParameter, OpLabel);
    if (inst.op == OpNoLine || (opens && previous != OpLine)) line = {};
    if (inst.op == OpLine) line = inst;
    if (inst.op == OpFunction) function = inst.id;
    if (inst.origin == origin) found = {inst, words, line, function};
    if (opens) line = {};
    previous = inst.op;
  });
  return found;
}

std::string FunctionName(const Words& module, Id id) {
  std::string_view name;
  std::string_view entry_point;
  module.ForEach([&](const Instruction& inst, auto) {
    if (inst.op == OpName && inst[0] == id && name.empty()) name = inst.String(1);
    if (inst.op == OpEntryPoint && inst[1] == id && entry_point.empty())
      entry_point = inst.String(2);
  });
  if (name.empty()) name = entry_point;
  return name.empty() ? Cat("%", id) : std::string(name);
}

std::string_view LineOf(std::string_view text, uint32_t line) {
  for (; line > 1; --line) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + 1);
  }
  return line == 0 ? std::string_view() : text.substr(0, text.find_first_of("\r\n"));
}

// glslang puts comments and a #line directive of its own before the text that it embeds.
std::string_view WithoutPreamble(std::string_view text) {
  constexpr std::string_view kDirective = "#line 1\n";
  const size_t at = text.find(kDirective);
  return text.starts_with("// OpModuleProcessed") && at != std::string_view::npos
             ? text.substr(at + kDirective.size())
             : text;
}

void SetSourceLocation(const Words& module, const Instruction& line, Diagnostic& out) {
  const Id file = line[0];
  out.line = line[1];
  out.column = line[2];
  std::string text;
  bool in_file = false;
  module.ForEach([&](const Instruction& inst, auto) {
    if (inst.op == OpString && inst.id == file) {
      out.file = Printable(inst.String(0), kMaxFileBytes);
    } else if (inst.op == OpSource) {
      in_file = text.empty() && inst.size > 3 && inst[2] == file;
      if (in_file) text = inst.String(3);
    } else if (inst.op == OpSourceContinued && in_file) {
      text += inst.String(0);
    }
  });
  out.source = Printable(LineOf(WithoutPreamble(text), out.line));
}

// Disassembles a module that holds only what the instruction needs, since the whole may be large.
std::string Disassemble(const Words& module, const Place& at) {
  absl::flat_hash_set<Id> ids = {at.inst.type, at.inst.id};
  spirv::ForEachId(module, at.inst, [&](Id id) { ids.insert(id); });
  const Id spare = module.bound();
  std::vector<uint32_t> words = {spv::MagicNumber, module.version(), 0, spare + 1, 0};
  module.ForEach([&](const Instruction& inst, std::span<const uint32_t> own) {
    const bool is_needed = spirv::IsOneOf(inst.op, OpExtInstImport, OpTypeVoid, OpTypeMatrix) ||
                           spirv::IsScalarOrVectorType(inst.op) ||
                           (inst.op == OpName && ids.contains(inst[0])) ||
                           (inst.op == OpConstant && ids.contains(inst.id));
    if (is_needed && inst.origin != at.inst.origin)
      words.insert(words.end(), own.begin(), own.end());
  });
  if (at.inst.op == OpSwitch) {
    // The parser takes the width of the literals from the selector's type.
    const Id selector = spirv::As<spirv::Switch>(at.inst).selector;
    const uint32_t width =
        spirv::As<spirv::TypeNumber>(module[module[selector].type]).width > 32 ? 64 : 32;
    words.insert(words.end(), {spirv::FirstWord(OpTypeInt, 4), spare, width, 0,
                               spirv::FirstWord(OpUndef, 3), spare, selector});
  }
  words.insert(words.end(), at.words.begin(), at.words.end());
  const std::string text = spvtools::spvInstructionBinaryToText(
      SPV_ENV_UNIVERSAL_1_6, at.words.data(), at.words.size(), words.data(), words.size(),
      SPV_BINARY_TO_TEXT_OPTION_NO_HEADER | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  return Printable(text.empty() ? spirv::NameOf(at.inst.op) : text);
}

}  // namespace

const Listing& UserModule::listing() {
  if (!listing_) listing_.emplace(input_.assembly, input_.words, screened_);
  return *listing_;
}

std::string UserModule::Reword(std::string_view code, std::string_view message) {
  return input_.assembly.empty() ? std::string(message)
                                 : listing().WithNames(message, code == "invalid");
}

void UserModule::Locate(Origin origin, Diagnostic& diagnostic) {
  const Words module(screened_);
  const Place at = Find(module, origin);
  if (at.words.empty()) return;
  if (at.function != 0) {
    diagnostic.function = Printable(Reword("", FunctionName(module, at.function)));
  }
  const Listing::Entry written =
      input_.assembly.empty() ? Listing::Entry() : listing().At(origin.number());
  diagnostic.instruction =
      written.line != 0 ? Printable(written.instruction) : Disassemble(module, at);
  // Invalid text is mended in the text, wherever it was compiled from.
  if (written.line != 0 && (at.line.op != OpLine || diagnostic.code == "invalid")) {
    diagnostic.line = written.line;
    diagnostic.source = Printable(written.source);
  } else if (at.line.op == OpLine) {
    SetSourceLocation(module, at.line, diagnostic);
  }
}

}  // namespace spv2wgsl::load
