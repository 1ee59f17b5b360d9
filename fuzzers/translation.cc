#include "translation.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <unordered_set>
#include <utility>

#include "absl/strings/ascii.h"

namespace spv2wgsl::fuzz {
namespace {

Options OptionsFrom(uint32_t bits) {
  const auto take = [&](uint32_t choices) { return std::exchange(bits, bits / choices) % choices; };
  Options options;
  options.validate = Validates();
  options.reflect = true;
  // The defaults allow inputs that take seconds under the sanitizers.
  options.limits.id_bound = 1U << 16;
  options.limits.output_bytes = 1U << 18;

  options.sampler_rule = static_cast<SamplerRule>(take(4));
  options.push_constants = static_cast<PushConstantSpace>(take(3));
  options.keep_unused_resources = take(2) == 1;
  options.flip_y = take(2) == 1;
  options.pad_varyings = take(2) == 1;
  options.strict = take(8) == 1;
  options.extensions.f16 = take(8) != 1;
  options.extensions.clip_distances = take(8) != 1;
  if (take(4) == 1) options.entry_point = "main";
  if (take(4) == 1) options.storage_format = "r32float";
  if (take(4) == 1) options.resources.push_back({{0, take(2)}, Slot{1, take(2)}});
  if (take(4) == 1) options.interpolation[take(2)] = "linear, centroid";
  constexpr const char* kValues[] = {"0", "1", "-7", "true"};
  if (take(4) == 1) options.constants["0"] = kValues[take(4)];
  return options;
}

// Lines that differ only in the numbers of generated names, such as v12, count as one.
bool HasNewLine(std::string_view text) {
  static std::unordered_set<size_t> seen;
  const size_t before = seen.size();
  std::string line;
  for (const char c : text) {
    if (c == '\n') {
      seen.insert(std::hash<std::string>()(std::exchange(line, {})));
    } else if (!absl::ascii_isdigit(c) || (!line.ends_with('v') && !line.ends_with('_'))) {
      line += c;
    }
  }
  return seen.size() != before;
}

void Keep(std::string_view input, const std::string& text, const char* extension) {
  static const char* const folder = std::getenv("SPV2WGSL_FUZZ_OUTPUT");
  if (folder == nullptr || !HasNewLine(text)) return;
  const std::string stem =
      std::string(folder) + "/" + std::to_string(std::hash<std::string>()(text));
  std::ofstream(stem + ".input", std::ios::binary) << input;
  std::ofstream(stem + extension, std::ios::binary) << text;
}

}  // namespace

bool Validates() { return std::getenv("SPV2WGSL_FUZZ_NO_VALIDATE") == nullptr; }

void Require(bool holds, std::string_view promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", std::string(promise).c_str());
  std::abort();
}

void RequireJson(std::string_view text) { Require(nlohmann::json::accept(text), "JSON parses"); }

Result CheckTranslation(std::string_view input) {
  std::string bytes(input);
  uint32_t header[kOptionsWord + 1] = {};
  if (bytes.size() >= sizeof(header) && bytes.starts_with("\x03\x02\x23\x07")) {
    std::memcpy(header, bytes.data(), sizeof(header));
    std::memset(&bytes[kOptionsWord * sizeof(uint32_t)], 0, sizeof(uint32_t));
  }
  return CheckTranslation(input, bytes, OptionsFrom(header[kOptionsWord]));
}

Result CheckTranslation(std::string_view input, std::string_view bytes, const Options& options) {
  Result result = TranslateFileContents(bytes, options);
  const auto error =
      std::ranges::find(result.diagnostics, Diagnostic::Severity::kError, &Diagnostic::severity);
  Require(result.ok == (error == result.diagnostics.end()), "a refusal, and only that, has errors");
  if (!result.diagnostics.empty()) RequireJson(DiagnosticsToJson(result.diagnostics));
  for (const Diagnostic& diagnostic : result.diagnostics) {
    Require(!diagnostic.code.empty() && !diagnostic.message.empty(), "a diagnostic has a cause");
    Require(FormatDiagnostic(diagnostic, "input").find('\x1b') == std::string::npos,
            "a module cannot control the terminal");
  }
  if (!result.ok) {
    Require(result.wgsl.empty() && result.reflection.empty(), "a refusal has no output");
    // The emitter's own checks say this, and the validator has accepted what they see.
    if (options.validate && error->message.starts_with("the module is invalid"))
      Keep(input, error->message + ": " + error->instruction + "\n", ".refusal");
    return result;
  }
  RequireJson(result.reflection);
  if (std::hash<std::string>()(result.wgsl) % 4 == 0) {
    Options trusting = options;
    trusting.validate = false;
    const Result again = TranslateFileContents(bytes, trusting);
    if (IsInvalid(again)) {
      const Diagnostic& refusal = again.diagnostics.back();
      Keep(input, refusal.message + ": " + refusal.instruction + "\n", ".refusal");
    } else {
      Require(again.wgsl == result.wgsl && again.reflection == result.reflection,
              "the same input gives the same bytes, validated or not");
    }
  }
  Keep(input, result.wgsl, ".wgsl");
  return result;
}

bool IsInvalid(const Result& result) {
  return std::ranges::any_of(result.diagnostics, [](const Diagnostic& diagnostic) {
    return diagnostic.code == "invalid" || diagnostic.code == "control-flow";
  });
}

}  // namespace spv2wgsl::fuzz
