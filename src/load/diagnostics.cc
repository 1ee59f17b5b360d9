#include "load/diagnostics.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "load/listing.h"
#include "load/text.h"
#include "load/words.h"
#include "source/disassemble.h"
#include "source/opt/ir_context.h"

namespace spv2wgsl::load {
namespace {

namespace opt = spvtools::opt;
using spv::Op;

// For each severity. Locating a diagnostic may read much of the module.
constexpr ptrdiff_t kMaxDiagnostics = 50;
constexpr size_t kMaxMessageBytes = 2000;

const opt::Instruction* Previous(const opt::Instruction* instruction) {
  return instruction->IsInAList() ? instruction->PreviousNode() : nullptr;
}

const opt::Function* EnclosingFunction(const opt::Module& module, const opt::Instruction& at) {
  const opt::Instruction* first = &at;
  while (const opt::Instruction* previous = Previous(first)) first = previous;
  for (const opt::Function& function : module) {
    bool found = &function.DefInst() == &at;
    function.ForEachParam([&](const opt::Instruction* parameter) { found |= parameter == &at; });
    for (const opt::BasicBlock& block : function) {
      found |=
          block.GetLabelInst() == &at || (block.begin() != block.end() && &*block.begin() == first);
    }
    if (found) return &function;
  }
  return nullptr;
}

std::string FunctionName(const opt::Module& module, Id id) {
  for (const opt::Instruction& name : module.debugs2()) {
    if (name.opcode() == Op::OpName && name.GetSingleWordInOperand(0) == id) {
      return name.GetInOperand(1).AsString();
    }
  }
  for (const opt::Instruction& entry : module.entry_points()) {
    if (entry.GetSingleWordInOperand(1) == id) return entry.GetInOperand(2).AsString();
  }
  return "%" + std::to_string(id);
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

void SetSourceLocation(const opt::Module& module, const opt::Instruction* at, Diagnostic& out) {
  while (at != nullptr && at->dbg_line_insts().empty()) at = Previous(at);
  if (at == nullptr || at->dbg_line_insts().back().opcode() != Op::OpLine) return;
  const opt::Instruction& line = at->dbg_line_insts().back();
  const Id file = line.GetSingleWordInOperand(0);
  out.line = line.GetSingleWordInOperand(1);
  out.column = line.GetSingleWordInOperand(2);

  std::string text;
  bool in_file = false;
  for (const opt::Instruction& debug : module.debugs1()) {
    if (debug.opcode() == Op::OpString && debug.result_id() == file) {
      out.file = Printable(debug.GetInOperand(0).AsString(), kMaxMessageBytes);
    } else if (debug.opcode() == Op::OpSource) {
      in_file =
          text.empty() && debug.NumInOperands() > 3 && debug.GetSingleWordInOperand(2) == file;
      if (in_file) text = debug.GetInOperand(3).AsString();
    } else if (debug.opcode() == Op::OpSourceContinued && in_file) {
      text += debug.GetInOperand(0).AsString();
    }
  }
  out.source = Printable(LineOf(WithoutPreamble(text), out.line));
}

// Disassembles a module that holds only what `at` needs, since the whole one may be large.
std::string Disassemble(const opt::Module& module, const opt::Instruction& at) {
  absl::flat_hash_set<Id> ids;
  at.ForEachId([&](const Id* id) { ids.insert(*id); });
  const Id bound = module.id_bound();
  std::vector<uint32_t> words = {spv::MagicNumber, module.version(), 0, bound + 1, 0};
  const auto add = [&](const opt::Instruction& instruction) {
    if (&instruction != &at) instruction.ToBinaryWithoutAttachedDebugInsts(&words);
  };
  for (const opt::Instruction& import : module.ext_inst_imports()) add(import);
  for (const opt::Instruction& name : module.debugs2()) {
    if (name.opcode() == Op::OpName && ids.contains(name.GetSingleWordInOperand(0))) add(name);
  }
  for (const opt::Instruction& global : module.types_values()) {
    const bool simple_type =
        global.opcode() >= Op::OpTypeVoid && global.opcode() <= Op::OpTypeMatrix;
    if (simple_type || (global.opcode() == Op::OpConstant && ids.contains(global.result_id()))) {
      add(global);
    }
  }
  if (at.opcode() == Op::OpSwitch) {
    // The parser takes the width of the literals from the selector's type.
    const uint32_t width = at.NumInOperands() > 2 && at.GetInOperand(2).words.size() > 1 ? 64 : 32;
    words.insert(words.end(), {FirstWord(Op::OpTypeInt, 4), bound, width, 0,
                               FirstWord(Op::OpUndef, 3), bound, at.GetSingleWordInOperand(0)});
  }
  const size_t start = words.size();
  at.ToBinaryWithoutAttachedDebugInsts(&words);
  const std::string text = spvtools::spvInstructionBinaryToText(
      SPV_ENV_UNIVERSAL_1_6, words.data() + start, words.size() - start, words.data(), words.size(),
      SPV_BINARY_TO_TEXT_OPTION_NO_HEADER | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  return Printable(text.empty() ? NameOf(at.opcode()) : text);
}

}  // namespace

void Diagnostics::Add(Diagnostic::Severity severity, std::string_view code,
                      const opt::Instruction* at, std::string message, std::string_view hint) {
  failed_ |= severity == Diagnostic::Severity::kError;
  if (listing_) message = listing_().WithNames(message, code == "invalid");
  message = Printable(message, kMaxMessageBytes);
  const auto as_severe = [&](const Diagnostic& other) { return other.severity == severity; };
  const auto repeated = [&](const Diagnostic& other) {
    return as_severe(other) && other.code == code && other.message == message;
  };
  if (std::count_if(all_.begin(), all_.end(), as_severe) >= kMaxDiagnostics ||
      std::any_of(all_.begin(), all_.end(), repeated)) {
    return;
  }

  Diagnostic& added = all_.emplace_back();
  added.severity = severity;
  added.code = code;
  added.message = std::move(message);
  added.hint = Printable(hint, kMaxMessageBytes);
  if (at == nullptr || at->context() == nullptr) return;
  const opt::Module& module = *at->context()->module();
  SetSourceLocation(module, at, added);
  added.instruction = Disassemble(module, *at);
  if (const opt::Function* function = EnclosingFunction(module, *at)) {
    added.function = Printable(FunctionName(module, function->result_id()));
  }
  if (!listing_) return;
  // opt numbers instructions as it loads them.
  const Listing::Entry written = listing_().At(at->unique_id());
  if (written.line == 0) return;
  added.function = listing_().WithNames(added.function, false);
  added.instruction = Printable(written.instruction);
  // Invalid text is mended in the text, wherever it was compiled from.
  if (added.line != 0 && code != "invalid") return;
  added.file.clear();
  added.line = written.line;
  added.column = 0;
  added.source = Printable(written.source);
}

void Diagnostics::Error(std::string_view code, const opt::Instruction* at, std::string message,
                        std::string_view hint) {
  Add(Diagnostic::Severity::kError, code, at, std::move(message), hint);
}

void Diagnostics::Warning(std::string_view code, const opt::Instruction* at, std::string message,
                          std::string_view hint) {
  Add(strict_ ? Diagnostic::Severity::kError : Diagnostic::Severity::kWarning, code, at,
      std::move(message), hint);
}

void Diagnostics::Approximation(std::string_view code, const opt::Instruction* at,
                                std::string message, std::string_view hint) {
  if (allowed_.contains("all") || allowed_.contains(std::string(code)))
    return Warning(code, at, std::move(message), hint);
  Error(code, at, std::move(message),
        std::string(hint) + (hint.empty() ? "" : "; or ") +
            (strict_ ? "leave out --strict and " : "") + "accept the difference with --allow " +
            std::string(code));
}

void Diagnostics::Unsupported(const opt::Instruction* at, std::string_view feature,
                              std::string_view hint) {
  Error("unsupported", at, std::string(feature) + " is not available in WebGPU", hint);
}

}  // namespace spv2wgsl::load
