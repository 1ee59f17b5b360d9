#include "load/screen.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "load/debug_info.h"
#include "load/limits.h"
#include "spirv/words.h"

namespace spv2wgsl::load {
namespace {

using spv::Op;

constexpr uint32_t kSwappedMagic = 0x03022307;

bool IsUnknownCapability(const spirv::Instruction& in) {
  return in.op == Op::OpCapability && spirv::NameOf(spv::Capability{in[0]}) == "Unknown";
}

// A capability that is only declared is no obstacle. If it is used, its use is refused.
std::vector<uint32_t> WithoutUnknownCapabilities(std::span<const uint32_t> words) {
  std::vector<uint32_t> kept(words.begin(), words.begin() + spirv::kHeaderWords);
  spirv::ForEachRawInstruction(words, [&](const spirv::Instruction& in) {
    if (!IsUnknownCapability(in)) kept.insert(kept.end(), in.words - 1, in.words + in.size);
  });
  return kept;
}

}  // namespace

std::span<const uint32_t> Screen(std::span<const uint32_t> words, const Limits& limits,
                                 Diagnostics& diagnostics, std::vector<uint32_t>& storage) {
  const auto refuse = [&](std::string_view code, std::string message) {
    diagnostics.Error(code, nullptr, std::move(message));
    return std::span<const uint32_t>();
  };
  if (words.empty()) return refuse("not-spirv", "the input is empty");
  if (words[0] != spv::MagicNumber && words[0] != kSwappedMagic) {
    return refuse("not-spirv",
                  absl::StrFormat("the input is not SPIR-V: it starts with 0x%08x, not "
                                  "with the magic number 0x07230203",
                                  words[0]));
  }
  if (!CheckModuleSize(words.size_bytes(), limits, diagnostics)) return {};
  if (words.size() <= spirv::kHeaderWords) {
    return refuse("truncated", "the module is truncated: it has no instructions");
  }
  if (words[0] == kSwappedMagic) {
    storage.assign(words.begin(), words.end());
    spirv::SwapBytes(storage);
    words = storage;
  }
  const uint32_t version = words[spirv::kVersionWord];
  if (version < spirv::VersionWord(0) || version > spirv::VersionWord(6)) {
    return refuse("version", absl::StrCat("the module is SPIR-V ", version >> 16, ".",
                                          version >> 8 & 0xFF, "; 1.0 to 1.6 are supported"));
  }

  bool has_ignored_set = false;
  bool has_unknown_capability = false;
  bool has_entry_point = false;
  bool has_function = false;
  bool in_function = false;
  const size_t end = spirv::ForEachRawInstruction(words, [&](const spirv::Instruction& in) {
    has_ignored_set |= in.op == Op::OpExtInstImport && IsIgnoredInstructionSet(in.String(1));
    has_unknown_capability |= IsUnknownCapability(in);
    has_entry_point |= in.op == Op::OpEntryPoint;
    has_function |= in.op == Op::OpFunction;
    in_function = in.op == Op::OpFunction || (in_function && in.op != Op::OpFunctionEnd);
  });
  if (end < words.size() && words[end] >> spv::WordCountShift == 0) {
    return refuse("invalid",
                  absl::StrCat("the module is damaged or padded: the instruction at byte ", end * 4,
                               " has a length of 0"));
  }
  if (end < words.size()) {
    return refuse("truncated", absl::StrCat("the module is truncated: the instruction at byte ",
                                            end * 4, " runs past the end"));
  }
  if (in_function || (has_entry_point && !has_function)) {
    return refuse("truncated", in_function
                                   ? "the module is truncated: it ends inside a function"
                                   : "the module is truncated: it ends before any function");
  }
  if (!CheckDeclarations(words, limits, diagnostics)) return {};

  if (has_unknown_capability) words = storage = WithoutUnknownCapabilities(words);
  if (has_ignored_set) words = storage = ReduceDebugInfo(words);
  return words;
}

}  // namespace spv2wgsl::load
