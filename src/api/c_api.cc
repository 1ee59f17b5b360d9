// The C interface, as a client of the C++ one. No exception may unwind into a C caller.
#include <algorithm>
#include <array>
#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "spv2wgsl/spv2wgsl.h"
#include "spv2wgsl/spv2wgsl_c.h"

struct spv2wgsl_result {
  spv2wgsl_status status = SPV2WGSL_OK;
  std::string wgsl;
  std::string reflection;
  std::string cfg;
  std::string messages;
  std::string diagnostics;
};

namespace spv2wgsl {
namespace {

spv2wgsl_result Report(spv2wgsl_status status, const std::vector<Diagnostic>& diagnostics) {
  spv2wgsl_result result{.status = status, .diagnostics = DiagnosticsToJson(diagnostics)};
  for (const Diagnostic& diagnostic : diagnostics) {
    result.messages += FormatDiagnostic(diagnostic, "<input>");
  }
  return result;
}

spv2wgsl_result InvalidArgument(const char* code, std::string message) {
  return Report(SPV2WGSL_INVALID_ARGUMENT, {{.code = code, .message = std::move(message)}});
}

spv2wgsl_result TranslateToResult(std::string_view bytes, const Options& options) {
  Result translated = TranslateFileContents(bytes, options);
  spv2wgsl_result result =
      Report(translated.ok ? SPV2WGSL_OK : SPV2WGSL_REFUSED, translated.diagnostics);
  result.wgsl = std::move(translated.wgsl);
  result.reflection = std::move(translated.reflection);
  return result;
}

spv2wgsl_result DumpToResult(std::string_view bytes, std::string_view format_name,
                             const Options& options) {
  using Row = std::pair<std::string_view, CfgFormat>;
  static constexpr auto kFormats = std::to_array<Row>(
      {{"text", CfgFormat::kText}, {"dot", CfgFormat::kGraphviz}, {"json", CfgFormat::kJson}});
  const auto format = std::ranges::find(kFormats, format_name, &Row::first);
  if (format == kFormats.end()) {
    return InvalidArgument("argument", R"(the format must be "text", "dot" or "json")");
  }
  CfgDump dump = DumpCfg(bytes, format->second, options);
  spv2wgsl_result result = Report(dump.ok ? SPV2WGSL_OK : SPV2WGSL_REFUSED, dump.diagnostics);
  result.cfg = std::move(dump.text);
  return result;
}

template <typename Action>
spv2wgsl_result CheckAndRun(const void* bytes, size_t size, const char* options_json,
                            Action action) {
  if (bytes == nullptr && size != 0) return InvalidArgument("argument", "the module is NULL");
  Options options;
  if (options_json != nullptr) {
    if (auto error = ParseOptions(options_json, options)) {
      return InvalidArgument("options", *std::move(error));
    }
  }
  try {
    return action(std::string_view(static_cast<const char*>(bytes), size), options);
  } catch (const std::bad_alloc&) {
    return Report(SPV2WGSL_OUT_OF_MEMORY, {{.code = "memory", .message = "out of memory"}});
  } catch (const std::exception& e) {
    return Report(SPV2WGSL_INTERNAL_ERROR, {{.code = "internal", .message = e.what()}});
  }
}

template <typename Action>
spv2wgsl_result* Run(const void* bytes, size_t size, const char* options_json, Action action) {
  try {
    return new spv2wgsl_result(CheckAndRun(bytes, size, options_json, action));
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

}  // namespace
}  // namespace spv2wgsl

spv2wgsl_result* spv2wgsl_translate(const void* bytes, size_t size, const char* options_json) {
  return spv2wgsl::Run(bytes, size, options_json, spv2wgsl::TranslateToResult);
}

spv2wgsl_result* spv2wgsl_dump_cfg(const void* bytes, size_t size, const char* format,
                                   const char* options_json) {
  return spv2wgsl::Run(bytes, size, options_json,
                       [format](std::string_view module, const spv2wgsl::Options& options) {
                         return spv2wgsl::DumpToResult(module, format ? format : "", options);
                       });
}

spv2wgsl_status spv2wgsl_result_status(const spv2wgsl_result* result) {
  return result ? result->status : SPV2WGSL_OUT_OF_MEMORY;
}

const char* spv2wgsl_result_wgsl(const spv2wgsl_result* result) {
  return result ? result->wgsl.c_str() : "";
}

const char* spv2wgsl_result_reflection(const spv2wgsl_result* result) {
  return result ? result->reflection.c_str() : "";
}

const char* spv2wgsl_result_cfg(const spv2wgsl_result* result) {
  return result ? result->cfg.c_str() : "";
}

const char* spv2wgsl_result_messages(const spv2wgsl_result* result) {
  return result ? result->messages.c_str() : "<input>: error: out of memory [memory]\n";
}

const char* spv2wgsl_result_diagnostics(const spv2wgsl_result* result) {
  return result ? result->diagnostics.c_str()
                : R"([{"severity":"error","code":"memory","message":"out of memory"}])";
}

void spv2wgsl_result_free(spv2wgsl_result* result) { delete result; }

const char* spv2wgsl_version() { return spv2wgsl::Version(); }
