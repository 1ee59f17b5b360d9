// A module on its way from the loader to the emitter, and the things that pipeline.cc can do to it.
#ifndef SPV2WGSL_API_PREPARATION_H_
#define SPV2WGSL_API_PREPARATION_H_

#include <memory>
#include <utility>

#include "api/pipeline.h"
#include "legalize/pass.h"
#include "load/load.h"
#include "validate/validator.h"

namespace spv2wgsl::api {

// Each step returns false after reporting an error.
class Preparation {
 public:
  Preparation(load::Loaded loaded, const Options& options, Diagnostics& diagnostics);

  // If the module needs it.
  bool Run(const legalize::Pass& pass);

  // Finds each function's constructs and edge kinds, or notes that it has no structure.
  bool FindUnstructured() { return Analyze(/*may_be_unstructured=*/true); }
  // The same, but that is an error. It costs nothing if no pass has run since the last time.
  bool AnalyzeControlFlow() { return Analyze(/*may_be_unstructured=*/false); }

  // Each runs the validator, unless the options say not to, and then our own checks.
  bool ValidateIfKernel();
  bool ValidateIfUnstructured();
  bool ValidateForVulkan() { return Validate(validate::Rules::kVulkan); }

  std::unique_ptr<Program> Take() {
    program_->notes = std::move(context_.notes);
    return std::move(program_);
  }

 private:
  bool Analyze(bool may_be_unstructured);
  bool Validate(validate::Rules rules);

  std::unique_ptr<Program> program_;
  std::shared_ptr<load::UserModule> original_;  // Null once a pass has run.
  legalize::Context context_;
  bool is_analyzed_ = false;
};

}  // namespace spv2wgsl::api

#endif  // SPV2WGSL_API_PREPARATION_H_
