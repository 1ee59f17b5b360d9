// Turns the inputs into jobs, and finds before any work starts whether one file would overwrite
// another.
#ifndef SPV2WGSL_TOOLS_SPV2WGSL_PLAN_H_
#define SPV2WGSL_TOOLS_SPV2WGSL_PLAN_H_

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "arguments.h"
#include "files.h"
#include "report.h"

namespace spv2wgsl::command {

struct Job {
  std::filesystem::path input;
  std::vector<Output> outputs;  // The WGSL, then the reflection if it is wanted; no bytes yet.
  std::optional<std::string> contents;  // Of an input that has been read and cannot be read again.
};

struct Plan {
  std::vector<Job> jobs;  // In the order of the inputs, and a folder's in that of their names.
  std::vector<Outcome> skipped;
  std::optional<Diagnostic> error;
};

Plan MakePlan(const Arguments& arguments);

}  // namespace spv2wgsl::command

#endif  // SPV2WGSL_TOOLS_SPV2WGSL_PLAN_H_
