// Times translation in-process, beside naga, on the modules that both accept.
//
//   spv2wgsl_bench [--each] PATH...     .spv files, or folders of them
//
// Each figure is a module's best of seven runs, summed over the modules. The contenders take turns
// within each round, so that a busy moment on the machine hits them alike.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "api/translate.h"
#include "source/opt/build_module.h"
#include "spirv-tools/libspirv.hpp"
#include "spv2wgsl/spv2wgsl.h"

extern "C" bool NagaTranslate(const void* bytes, size_t size, size_t* non_blank);

namespace spv2wgsl {
namespace {

namespace fs = std::filesystem;
using Duration = std::chrono::nanoseconds;
using Words = std::span<const uint32_t>;

constexpr int kRounds = 7;
constexpr spv_target_env kEnvironment = SPV_ENV_UNIVERSAL_1_6;

enum Row : uint8_t {
  kNaga,
  kValidationOn,
  kValidationOff,
  kPrepare,
  kEmit,
  kSimplify,
  kWrite,
  kRest,
  kBuildModule,
  kValidator,
  kRows
};
constexpr std::array<const char*, kRows> kLabels = {
    "naga",
    "spv2wgsl, validation on",
    "spv2wgsl, validation off",
    "  prepare (load, legalize)",
    "  emit",
    "  simplify",
    "  write",
    "  the rest (freeing)",
    "spvtools::BuildModule alone",
    "the validator alone",
};

struct Figures {
  std::array<Duration, kRows> times = {};
  size_t our_bytes = 0;  // Not counting blanks.
  size_t naga_bytes = 0;

  double OverNaga(int row) const {
    return static_cast<double>(times[row].count()) / static_cast<double>(times[kNaga].count());
  }
};

template <typename Action>
Duration Time(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::steady_clock::now() - start;
}

std::array<Duration, kRows> RunRound(Words words) {
  const Options checked;
  const Options unchecked{.validate = false};
  const spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
  spvtools::ValidatorOptions validator;
  validator.SetScalarBlockLayout(true);
  validator.SetFriendlyNames(false);
  const auto ignore = [](auto&&... /*message*/) {};

  std::array<Duration, kRows> times = {};
  times[kNaga] = Time([&] { NagaTranslate(words.data(), words.size_bytes(), nullptr); });
  times[kValidationOn] = Time([&] { Translate(words, checked); });
  times[kValidationOff] = Time([&] { Translate(words, unchecked); });
  times[kBuildModule] =
      Time([&] { spvtools::BuildModule(kEnvironment, ignore, words.data(), words.size()); });
  times[kValidator] = Time([&] { tools.Validate(words.data(), words.size(), validator); });

  api::StageTimes stages = {};
  const Duration whole = Time([&] { TranslateTimed(words, unchecked, &stages); });
  times[kPrepare] = stages.prepare;
  times[kEmit] = stages.emit;
  times[kSimplify] = stages.simplify;
  times[kWrite] = stages.write;
  times[kRest] = whole - stages.prepare - stages.emit - stages.simplify - stages.write;
  return times;
}

// Gives nothing unless both translators accept the module.
std::optional<Figures> Measure(Words words) {
  Figures figures;
  const Result ours = Translate(words);
  if (!ours.ok || !NagaTranslate(words.data(), words.size_bytes(), &figures.naga_bytes)) {
    return std::nullopt;
  }
  figures.our_bytes = ours.wgsl.size() - std::ranges::count_if(ours.wgsl, absl::ascii_isspace);

  figures.times.fill(Duration::max());
  for (int round = 0; round < kRounds; ++round) {
    std::ranges::transform(figures.times, RunRound(words), figures.times.begin(), std::ranges::min);
  }
  return figures;
}

std::vector<uint32_t> ReadWords(const fs::path& path) {
  std::vector<uint32_t> words(fs::file_size(path) / sizeof(uint32_t));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(words.data()),
            static_cast<std::streamsize>(words.size() * sizeof(uint32_t)));
  return words;
}

void AddModules(const fs::path& path, std::vector<fs::path>& modules) {
  if (!fs::is_directory(path)) {
    modules.push_back(path);
    return;
  }
  for (const auto& entry : fs::recursive_directory_iterator(path)) {
    if (entry.path().extension() == ".spv") modules.push_back(entry);
  }
}

void PrintTotals(const Figures& total) {
  absl::PrintF("%-30s %10s %8s\n", "", "ms", "x naga");
  for (int row = 0; row < kRows; ++row) {
    const std::chrono::duration<double, std::milli> time = total.times[row];
    absl::PrintF("%-30s %10.2f %8.2f\n", kLabels[row], time.count(), total.OverNaga(row));
  }
  absl::PrintF("\nnon-blank output bytes: spv2wgsl %d, naga %d, ratio %.2f\n", total.our_bytes,
               total.naga_bytes,
               static_cast<double>(total.our_bytes) / static_cast<double>(total.naga_bytes));
}

int Main(std::vector<std::string> arguments) {
  const bool each = std::erase(arguments, "--each") != 0;
  std::vector<fs::path> modules;
  for (const std::string& argument : arguments) AddModules(argument, modules);
  std::ranges::sort(modules);
  if (modules.empty()) {
    absl::FPrintF(stderr, "usage: spv2wgsl_bench [--each] PATH...  (.spv files or folders)\n");
    return 2;
  }
#ifndef NDEBUG
  absl::FPrintF(stderr, "warning: this is not a release build, so its times mean little\n");
#endif

  Figures total;
  size_t accepted = 0;
  for (const fs::path& module : modules) {
    const auto figures = Measure(ReadWords(module));
    if (!figures) continue;
    ++accepted;
    for (int row = 0; row < kRows; ++row) total.times[row] += figures->times[row];
    total.our_bytes += figures->our_bytes;
    total.naga_bytes += figures->naga_bytes;
    if (each) {
      absl::PrintF("off %5.2f  on %5.2f  bytes %6d / %6d  %s\n", figures->OverNaga(kValidationOff),
                   figures->OverNaga(kValidationOn), figures->our_bytes, figures->naga_bytes,
                   module.string());
    }
  }
  absl::PrintF("both accept %d of %d modules\n\n", accepted, modules.size());
  if (accepted == 0) return 1;
  PrintTotals(total);
  return 0;
}

}  // namespace
}  // namespace spv2wgsl

int main(int argc, char** argv) {
  try {
    return spv2wgsl::Main({argv + 1, argv + argc});
  } catch (const std::filesystem::filesystem_error& error) {
    absl::FPrintF(stderr, "%s\n", error.what());
    return 2;
  }
}
