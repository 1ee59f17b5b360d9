// The C++ interface of spv2wgsl. Every function may be called from many threads at once.
#ifndef SPV2WGSL_SPV2WGSL_H_
#define SPV2WGSL_SPV2WGSL_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "spv2wgsl/export.h"
#include "spv2wgsl/options.h"

namespace spv2wgsl {

/// Why a module was refused, or where its translation only approximates it.
struct Diagnostic {
  enum class Severity { kWarning, kError };

  Severity severity = Severity::kError;
  std::string code;     ///< A stable name for the kind of problem, such as "point-size".
  std::string message;  ///< The cause.
  std::string hint;     ///< The way out; may be empty.

  std::string file;  ///< Where the module's debug information points; empty or 0 without it.
  uint32_t line = 0;
  uint32_t column = 0;
  std::string source;  ///< The text of that line, if the module embeds it.

  std::string function;     ///< The enclosing function, if there is one.
  std::string instruction;  ///< The instruction, disassembled, if there is one.
};

struct Result {
  bool ok = false;         ///< If false, only `diagnostics` is filled, and it holds an error.
  std::string wgsl;        ///< The translation.
  std::string reflection;  ///< JSON, if `Options::reflect` is set.
  std::vector<Diagnostic> diagnostics;
};

/// Translates a SPIR-V module of either byte order.
SPV2WGSL_EXPORT Result Translate(std::span<const uint32_t> words, const Options& options = {});

/// Translates what a file holds: a binary module of either byte order, or assembly text.
SPV2WGSL_EXPORT Result TranslateFileContents(std::string_view bytes, const Options& options = {});

enum class CfgFormat { kText, kGraphviz, kJson };

struct CfgDump {
  bool ok = false;
  std::string text;  ///< For people and debugging tools; its layout may change.
  std::vector<Diagnostic> diagnostics;
};

/// Describes each function's block order, constructs and edge kinds, after legalization.
SPV2WGSL_EXPORT CfgDump DumpCfg(std::string_view bytes, CfgFormat format,
                                const Options& options = {});

using ModuleDump = CfgDump;

/// Prints the module as assembly, as it is after the pass of this name, or after "load". The error
/// for any other name lists the passes.
SPV2WGSL_EXPORT ModuleDump DumpModule(std::string_view bytes, std::string_view pass,
                                      const Options& options = {});

/// Renders a diagnostic as a compiler would. `input` names the module if it has no source file.
SPV2WGSL_EXPORT std::string FormatDiagnostic(const Diagnostic& diagnostic, std::string_view input);

/// Renders diagnostics as a JSON array.
SPV2WGSL_EXPORT std::string DiagnosticsToJson(std::span<const Diagnostic> diagnostics);

/// The release, as "major.minor.patch".
SPV2WGSL_EXPORT const char* Version();

}  // namespace spv2wgsl

#endif  // SPV2WGSL_SPV2WGSL_H_
