#include "api/preparation.h"

#include <string>

#include "legalize/producers/kernel/kernel.h"
#include "load/limits.h"
#include "validate/checks.h"

namespace spv2wgsl::api {

Preparation::Preparation(load::Loaded loaded, const Options& options, Diagnostics& diagnostics)
    : program_(std::make_unique<Program>()),
      original_(std::move(loaded.original)),
      context_{options, diagnostics} {
  program_->ir = std::move(loaded.ir);
  program_->module = std::move(loaded.module);
  program_->from_kernel = legalize::IsKernel(*program_->module);
}

bool Preparation::Run(const legalize::Pass& pass) {
  if (!pass.needed(*program_->module, context_)) return true;
  program_->module = pass.run(*program_->module, context_);
  original_ = nullptr;
  is_analyzed_ = false;
  return program_->module != nullptr;
}

bool Preparation::Analyze(bool may_be_unstructured) {
  if (is_analyzed_) return true;
  const auto functions = program_->module->functions();
  program_->graphs.clear();
  program_->graphs.resize(functions.size());
  context_.unstructured.clear();
  for (uint32_t i = 0; i < functions.size(); ++i) {
    const Origin at = functions[i].definition->origin;
    absl::StatusOr<cfg::Graph> graph = cfg::Analyze(*program_->module, functions[i]);
    if (may_be_unstructured && absl::IsFailedPrecondition(graph.status())) {
      context_.unstructured.push_back(i);
      continue;
    }
    if (!graph.ok()) {
      context_.diagnostics.Error("control-flow", at,
                                 "invalid control flow: " + std::string(graph.status().message()));
      return false;
    }
    if (!load::CheckLimit("the nesting of control flow", graph->depth, "control_flow_depth",
                          context_.options.limits.control_flow_depth, context_.diagnostics, at)) {
      return false;
    }
    program_->graphs[i] = *std::move(graph);
  }
  is_analyzed_ = context_.unstructured.empty();
  return true;
}

bool Preparation::ValidateIfKernel() {
  return !program_->from_kernel || Validate(validate::Rules::kUniversal);
}

bool Preparation::ValidateIfUnstructured() {
  return context_.unstructured.empty() || Validate(validate::Rules::kVulkanBeforeControlFlow);
}

bool Preparation::Validate(validate::Rules rules) {
  const Options& options = context_.options;
  validate::Subject subject = {.module = *program_->module, .graphs = program_->graphs};
  if (original_ != nullptr) subject.words = original_->screened();
  return (!options.validate ||
          validate::RunValidator(subject, rules, options.limits, context_.diagnostics)) &&
         validate::Check(subject.module, options.validate, context_.diagnostics);
}

}  // namespace spv2wgsl::api
