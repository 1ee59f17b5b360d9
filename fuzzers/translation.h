// What every fuzzer asks of a translation. A broken promise aborts.
//
// Only Dawn and naga can tell whether WGSL is valid, so with SPV2WGSL_FUZZ_OUTPUT set to a folder,
// each translation that has a new line in it is left there beside its input, for check_wgsl.mjs.
// SPV2WGSL_FUZZ_NO_VALIDATE turns validation off.
#ifndef SPV2WGSL_FUZZERS_TRANSLATION_H_
#define SPV2WGSL_FUZZERS_TRANSLATION_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "spv2wgsl/spv2wgsl.h"

namespace spv2wgsl::fuzz {

// The header's reserved word chooses the options, so that any module is a seed as it stands.
inline constexpr size_t kOptionsWord = 4;

bool Validates();

void Require(bool holds, std::string_view promise);

// Requires one JSON value in valid UTF-8.
void RequireJson(std::string_view text);

// `input` is what a file holds.
Result CheckTranslation(std::string_view input);
// For a fuzzer that derives the file's `bytes` or the options from its `input`.
Result CheckTranslation(std::string_view input, std::string_view bytes, const Options& options);

// Whether the validator, or a check before it, refused the module.
bool IsInvalid(const Result& result);

inline std::string_view AsText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline std::string_view AsText(std::span<const uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

}  // namespace spv2wgsl::fuzz

#endif  // SPV2WGSL_FUZZERS_TRANSLATION_H_
