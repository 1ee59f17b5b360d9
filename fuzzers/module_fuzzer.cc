// Valid modules, changed in ways that mostly keep them valid, so that the time goes to the emitter.
#include <cstdio>
#include <cstring>
#include <utility>
#include <vector>

#include "mutator.h"
#include "translation.h"

namespace {

struct Tally {
  bool is_mutant = false;
  size_t mutants = 0;
  size_t valid = 0;
  size_t translated = 0;

  ~Tally() {
    if (mutants == 0) return;
    std::fprintf(stderr, "mutants: %zu, valid: %zu%%, translated: %zu%%\n", mutants,
                 100 * valid / mutants, 100 * translated / mutants);
  }
} tally;

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  std::vector<uint32_t> words(size / sizeof(uint32_t));
  if (words.empty()) return size;
  std::memcpy(words.data(), data, words.size() * sizeof(uint32_t));
  words = spv2wgsl::fuzz::Mutate(words, seed);
  const std::string_view bytes = spv2wgsl::fuzz::AsText(words);
  if (bytes.empty() || bytes.size() > max_size) return size;
  std::memcpy(data, bytes.data(), bytes.size());
  tally.is_mutant = true;
  return bytes.size();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto result = spv2wgsl::fuzz::CheckTranslation(spv2wgsl::fuzz::AsText(data, size));
  const bool valid = !spv2wgsl::fuzz::IsInvalid(result);
  if (std::exchange(tally.is_mutant, false)) {
    ++tally.mutants;
    tally.valid += valid ? 1 : 0;
    tally.translated += result.ok ? 1 : 0;
  }
  // libFuzzer keeps nothing that returns -1. The descendants of an invalid module are invalid too.
  return valid ? 0 : -1;
}
