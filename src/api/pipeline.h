// The stages of a translation.
#ifndef SPV2WGSL_API_PIPELINE_H_
#define SPV2WGSL_API_PIPELINE_H_

#include <chrono>
#include <memory>
#include <string_view>
#include <vector>

#include "cfg/graph.h"
#include "legalize/notes.h"
#include "load/locator.h"
#include "spirv/module.h"
#include "spv2wgsl/spv2wgsl.h"
#include "support/diagnostics.h"

namespace spv2wgsl::api {

// A validated, logical, structured shader module.
struct Program {
  std::shared_ptr<void> ir;  // See `load::Loaded`.
  std::unique_ptr<spirv::Module> module;
  std::vector<cfg::Graph> graphs;  // One for each of the module's functions; empty for an import.
  legalize::Notes notes;
  bool from_kernel = false;  // The input was a Kernel module.
};

struct StageTimes {
  std::chrono::nanoseconds prepare{};  // Limits, validation, loading, legalization and graphs.
  std::chrono::nanoseconds emit{};
  std::chrono::nanoseconds simplify{};
  std::chrono::nanoseconds write{};
};

// "load", and then each pass's name, in their order.
std::vector<std::string_view> PassNames();

// Loads, validates, and runs the passes that this module needs. Returns null after reporting an
// error. If `last_pass` is one of `PassNames`, it stops there, and gives a program with no graphs.
std::unique_ptr<Program> Prepare(load::Input input, const Options& options,
                                 Diagnostics& diagnostics, std::string_view last_pass = {});

// Every stage. The result's diagnostics are left in `diagnostics`. `times` may be null.
Result RunPipeline(load::Input input, const Options& options, Diagnostics& diagnostics,
                   StageTimes* times);

}  // namespace spv2wgsl::api

#endif  // SPV2WGSL_API_PIPELINE_H_
