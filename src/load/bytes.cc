#include "load/bytes.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "load/limits.h"
#include "spirv-tools/libspirv.hpp"
#include "spirv/classes.h"
#include "spirv/words.h"

namespace spv2wgsl::load {
namespace {

using spv::Op;
using namespace std::string_view_literals;

struct Mistake {
  std::string_view sign;
  std::string_view what;
  std::string_view hint;
};

constexpr std::string_view kSaveAsUtf8 =
    "save assembly as UTF-8; if a shell redirection wrote a binary module, use the compiler's -o";
constexpr std::string_view kCompileGlsl = "compile it first: glslang -V shader.frag -o shader.spv";
constexpr std::string_view kCompileHlsl = "compile it first: dxc -spirv, or slangc -target spirv";
constexpr std::string_view kCompileOpenCl = "compile it first, with clang and llvm-spirv";
constexpr std::string_view kAlreadyWgsl = "WebGPU takes it as it is";
constexpr std::string_view kGiveBinary = "give the binary module";

constexpr Mistake kByPrefix[] = {
    {"\xFF\xFE", "UTF-16 text", kSaveAsUtf8},
    {"\xFE\xFF", "UTF-16 text", kSaveAsUtf8},
    {"DXBC", "a DirectX shader", "compile its source with dxc -spirv"},
    {"BC\xC0\xDE", "LLVM bitcode", "convert it with llvm-spirv"},
    {"\x1F\x8B", "gzip data", "decompress it first"},
    {"version https://git-lfs", "a Git LFS pointer", "fetch the file with git lfs pull"},
};

constexpr Mistake kByContent[] = {
    {"0x07230203", "a module written out as a C array", kGiveBinary},
    {"#version", "GLSL source", kCompileGlsl},
    {"@vertex", "WGSL source", kAlreadyWgsl},
    {"@fragment", "WGSL source", kAlreadyWgsl},
    {"@compute", "WGSL source", kAlreadyWgsl},
    {"@group", "WGSL source", kAlreadyWgsl},
    {"metal_stdlib", "Metal source", "translate the SPIR-V that it was made from"},
    {"__kernel", "OpenCL C source", kCompileOpenCl},
    {"kernel void", "OpenCL C source", kCompileOpenCl},
    {"SV_", "HLSL source", kCompileHlsl},
    {"[numthreads", "HLSL source", kCompileHlsl},
    {"cbuffer", "HLSL source", kCompileHlsl},
    {"gl_", "GLSL source", kCompileGlsl},
    {"float4", "HLSL source", kCompileHlsl},
    {"void main", "GLSL source", kCompileGlsl},
    {"fn ", "WGSL source", kAlreadyWgsl},
};

bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool Refuse(Diagnostics& diagnostics, const Mistake& mistake) {
  diagnostics.Error("not-spirv", nullptr,
                    absl::StrCat("the input is ", std::string(mistake.what), ", not SPIR-V"),
                    mistake.hint);
  return false;
}

// The first line that is neither blank nor a comment, and all after it.
std::string_view SkipComments(std::string_view text) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (!text.starts_with(';')) return text;
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  }
}

std::optional<uint32_t> DeclaredVersion(std::string_view comments) {
  constexpr std::string_view kPrefix = "; Version: 1.";
  const size_t at = comments.find(kPrefix);
  if (at == std::string_view::npos || at + kPrefix.size() == comments.size()) return std::nullopt;
  const char minor = comments[at + kPrefix.size()];
  return minor >= '0' && minor <= '9' ? std::optional(spirv::VersionWord(minor - '0'))
                                      : std::nullopt;
}

// SPIR-V 1.4 dropped BufferBlock and made entry points list every global that they use. 1.6 forbids
// a few things too, so it is chosen only for what it alone has.
uint32_t FittingVersion(spvtools::SpirvTools& tools, const std::vector<uint32_t>& words) {
  absl::flat_hash_set<Id> listed;
  absl::flat_hash_set<Id> unlisted;
  bool needs_old = false;
  bool needs_new = false;
  bool in_functions = false;
  const auto visit = [&](const spv_parsed_instruction_t& parsed) {
    const auto op = static_cast<Op>(parsed.opcode);
    const spirv::Instruction in{.size = parsed.num_words - 1U, .words = parsed.words + 1};
    in_functions |= op == Op::OpFunction;
    for (const spv_parsed_operand_t& operand : std::span(parsed.operands, parsed.num_operands)) {
      if (operand.type != SPV_OPERAND_TYPE_ID) continue;
      if (op == Op::OpEntryPoint) listed.insert(parsed.words[operand.offset]);
      needs_old |= in_functions && unlisted.contains(parsed.words[operand.offset]);
    }
    if (op == Op::OpVariable && !in_functions && !listed.contains(in[1])) unlisted.insert(in[1]);
    needs_old |= op == Op::OpDecorate && spv::Decoration{in[1]} == spv::Decoration::BufferBlock;
    needs_new |= op == Op::OpTerminateInvocation || op == Op::OpDemoteToHelperInvocation ||
                 spirv::IsIntegerDot(op) ||
                 (op == Op::OpCapability &&
                  (spv::Capability{in[0]} == spv::Capability::DemoteToHelperInvocation ||
                   spv::Capability{in[0]} == spv::Capability::DotProduct));
    return SPV_SUCCESS;
  };
  // A failure is reported when the module is loaded.
  tools.Parse(
      words, [](spv_endianness_t, const spv_parsed_header_t&) { return SPV_SUCCESS; }, visit);
  return spirv::VersionWord(needs_old ? 3 : needs_new ? 6 : 5);
}

// The pinned assembler knows the instructions of few non-semantic sets by name, and a newer
// disassembler names more. They are dropped anyway, so their lines are left empty here, but for
// those that locate the source.
std::string WithoutNewerDebugInfo(std::string text) {
  if (!Contains(text, "\"NonSemantic.")) return text;
  absl::flat_hash_set<std::string> sets;
  std::vector<std::string> lines = absl::StrSplit(text, '\n');
  for (std::string& line : lines) {
    const std::vector<std::string> w =
        absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
    if (w.size() == 4 && w[2] == "OpExtInstImport" && w[3].starts_with("\"NonSemantic.")) {
      sets.insert(w[0]);
      if (Contains(w[3], ".Shader.DebugInfo."))
        line = w[0] + " = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"";
    } else if (w.size() > 5 && w[2] == "OpExtInst" && sets.contains(w[4]) &&
               w[5].starts_with("Debug") && !w[5].starts_with("DebugSource") &&
               w[5] != "DebugLine" && w[5] != "DebugNoLine") {
      line.clear();
    }
  }
  return absl::StrJoin(lines, "\n");
}

bool Assemble(std::string_view text, Diagnostics& diagnostics, std::vector<uint32_t>& words,
              std::string* assembly) {
  // To the assembler, only LF ends a line or a comment.
  std::string source = WithoutNewerDebugInfo(absl::StrReplaceAll(
      absl::string_view(text.data(), text.size()), {{"\r\n", "\r\n"}, {"\r", "\n"}}));
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  std::string problem;
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t& position, const char* message) {
        if (problem.empty()) problem = absl::StrCat("line ", position.line + 1, ": ", message);
      });
  if (!tools.Assemble(source, &words, SPV_TEXT_TO_BINARY_OPTION_NONE)) {
    diagnostics.Error("assembly", nullptr, "the assembly text is malformed at " + problem);
    return false;
  }
  const auto declared = DeclaredVersion(text.substr(0, text.size() - SkipComments(text).size()));
  words[spirv::kVersionWord] = declared ? *declared : FittingVersion(tools, words);
  if (assembly != nullptr) *assembly = std::move(source);
  return true;
}

}  // namespace

bool ToWords(std::string_view bytes, const Options& options, Diagnostics& diagnostics,
             std::vector<uint32_t>& words, std::string* assembly) {
  if (!CheckModuleSize(bytes.size(), options.limits, diagnostics)) return false;
  if (bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03")) {
    if (bytes.size() % 4 != 0) {
      diagnostics.Error("truncated", nullptr,
                        absl::StrCat("the module is truncated or damaged: its size, ", bytes.size(),
                                     " bytes, is not a multiple of 4"),
                        "check that it was written and copied in binary mode");
      return false;
    }
    words.resize(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    if (words[0] != spv::MagicNumber) spirv::SwapBytes(words);
    return true;
  }

  for (const Mistake& mistake : kByPrefix) {
    if (bytes.starts_with(mistake.sign)) return Refuse(diagnostics, mistake);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  const std::string_view code = SkipComments(bytes);
  if (code.empty()) {
    diagnostics.Error("not-spirv", nullptr, "the input is empty");
    return false;
  }
  if (Contains(bytes, "O\0p\0"sv)) return Refuse(diagnostics, kByPrefix[0]);
  if (code.starts_with("Op") || code.starts_with('%'))
    return Assemble(bytes, diagnostics, words, assembly);
  if (!Contains(bytes, "\0"sv)) {
    for (const Mistake& mistake : kByContent) {
      if (Contains(bytes, mistake.sign)) return Refuse(diagnostics, mistake);
    }
    if (Contains(bytes, "OpCapability")) return Assemble(bytes, diagnostics, words, assembly);
  }
  diagnostics.Error("not-spirv", nullptr,
                    "the input is not SPIR-V: it has no magic number and is not assembly text");
  return false;
}

}  // namespace spv2wgsl::load
