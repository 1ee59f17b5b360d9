// What every stage after legalization works with.
#ifndef SPV2WGSL_INTERFACE_ENVIRONMENT_H_
#define SPV2WGSL_INTERFACE_ENVIRONMENT_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "spirv/module.h"
#include "spirv/types.h"
#include "spv2wgsl/options.h"
#include "support/diagnostics.h"
#include "support/text.h"
#include "target/features.h"
#include "target/types.h"

namespace spv2wgsl::interface {

using spirv::As;
using spirv::Numeric;

struct Environment {
  const spirv::Module& module;
  const Options& options;
  Diagnostics& diagnostics;
  target::Types& types;
  Arena& arena = types.arena();
  uint8_t extensions = 0;  // Those required so far, but f16, which counts only if some is left.
  // The instruction being translated, which diagnostics point at.
  const spirv::Instruction* at = nullptr;

  void Error(std::string_view code, std::string message, std::string_view hint = {}) const {
    diagnostics.Error(code, Source(), std::move(message), hint);
  }
  void Warning(std::string_view code, std::string message, std::string_view hint = {}) const {
    diagnostics.Warning(code, Source(), std::move(message), hint);
  }
  void Approximation(std::string_view code, std::string message, std::string_view hint = {}) const {
    diagnostics.Approximation(code, Source(), std::move(message), hint);
  }
  void Unsupported(std::string_view feature, std::string_view hint) const {
    diagnostics.Unsupported(Source(), feature, hint);
  }
  // For what the validator would have caught.
  void Invalid(std::string_view what) const {
    Error("invalid", Cat("the module is invalid: ", what), "run spirv-val on it");
  }

  // A legal name at module scope that nothing else has, from any text.
  std::string_view Claim(std::string_view name, std::string_view fallback) const {
    return types.namer().Claim(target::Sanitize(arena, name, fallback));
  }

  // Enables a WGSL extension, if the target has it.
  void Require(target::Extension extension);

  // Whether the arena has outgrown any text within the output limit. Work that can multiply checks
  // this and stops; the error is reported here.
  bool Exhausted() const;
  void ReportOutputLimit() const;

 private:
  Origin Source() const { return at != nullptr ? at->origin : nullptr; }
};

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_ENVIRONMENT_H_
