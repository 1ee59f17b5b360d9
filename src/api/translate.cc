// The public functions that take a module. pipeline.cc has what they do to it.
#include "api/translate.h"

#include <algorithm>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "cfg/dump.h"
#include "load/bytes.h"
#include "spirv/printer.h"
#include "support/text.h"

namespace spv2wgsl {
namespace {

// What `use(input, diagnostics)` gives for the module that a file holds, with the diagnostics.
template <typename Use>
auto WithFile(std::string_view bytes, const Options& options, Use use) {
  std::vector<uint32_t> words;
  std::string assembly;
  Diagnostics diagnostics(options.strict, options.allow);
  std::invoke_result_t<Use, load::Input, Diagnostics&> result;
  if (load::ToWords(bytes, options, diagnostics, words, &assembly)) {
    result = use(load::Input{words, assembly}, diagnostics);
  }
  result.diagnostics = diagnostics.Take();
  return result;
}

bool IsPass(std::string_view pass, Diagnostics& diagnostics) {
  const std::vector<std::string_view> names = api::PassNames();
  if (std::ranges::count(names, pass) != 0) return true;
  std::string hint;
  for (const std::string_view name : names) hint += Cat(hint.empty() ? "name one of " : ", ", name);
  diagnostics.Error("option", nullptr, Cat("there is no pass '", pass, "'"), hint);
  return false;
}

}  // namespace

Result TranslateTimed(std::span<const uint32_t> words, const Options& options,
                      api::StageTimes* times) {
  Diagnostics diagnostics(options.strict, options.allow);
  Result result = api::RunPipeline({words}, options, diagnostics, times);
  result.diagnostics = diagnostics.Take();
  return result;
}

Result Translate(std::span<const uint32_t> words, const Options& options) {
  return TranslateTimed(words, options, nullptr);
}

Result TranslateFileContents(std::string_view bytes, const Options& options) {
  return WithFile(bytes, options, [&](load::Input input, Diagnostics& diagnostics) {
    return api::RunPipeline(input, options, diagnostics, nullptr);
  });
}

CfgDump DumpCfg(std::string_view bytes, CfgFormat format, const Options& options) {
  return WithFile(bytes, options, [&](load::Input input, Diagnostics& diagnostics) -> CfgDump {
    const auto program = api::Prepare(input, options, diagnostics);
    if (program == nullptr) return {};
    constexpr decltype(&cfg::DumpText) kFormats[] = {cfg::DumpText, cfg::DumpGraphviz,
                                                     cfg::DumpJson};
    return {true, kFormats[static_cast<size_t>(format)](*program->module, program->graphs)};
  });
}

ModuleDump DumpModule(std::string_view bytes, std::string_view pass, const Options& options) {
  return WithFile(bytes, options, [&](load::Input input, Diagnostics& diagnostics) -> ModuleDump {
    if (!IsPass(pass, diagnostics)) return {};
    const auto program = api::Prepare(input, options, diagnostics, pass);
    if (program == nullptr) return {};
    if (std::optional<std::string> text = spirv::Print(*program->module)) {
      return {true, *std::move(text)};
    }
    diagnostics.Error("invalid", nullptr, "invalid SPIR-V: the module cannot be disassembled");
    return {};
  });
}

}  // namespace spv2wgsl
