// Turns the inputs into jobs, and finds before any work starts whether one file would overwrite
// another.
#ifndef SPV2WGSL_TOOLS_SPV2WGSL_PLAN_H_
#define SPV2WGSL_TOOLS_SPV2WGSL_PLAN_H_

#include <filesystem>
#include <variant>
#include <vector>

#include "arguments.h"

namespace spv2wgsl::command {

struct Job {
  std::filesystem::path input;
  std::filesystem::path output;
  std::filesystem::path reflection;  // Empty if not wanted.
};

// The jobs come in the order of the inputs, and a folder's in the order of their names.
std::variant<std::vector<Job>, Diagnostic> Plan(const Arguments& arguments);

}  // namespace spv2wgsl::command

#endif  // SPV2WGSL_TOOLS_SPV2WGSL_PLAN_H_
