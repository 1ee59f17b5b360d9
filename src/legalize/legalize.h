// Words in; a validated, logical, structured shader module out.
#ifndef SPV2WGSL_LEGALIZE_LEGALIZE_H_
#define SPV2WGSL_LEGALIZE_LEGALIZE_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cfg/graph.h"
#include "load/diagnostics.h"
#include "load/module.h"
#include "spv2wgsl/options.h"

namespace spv2wgsl::legalize {

struct Program {
  Program();
  ~Program();

  std::unique_ptr<spvtools::opt::IRContext> context;
  std::unique_ptr<load::Module> module;
  std::vector<cfg::Graph> graphs;  // One for each of the module's functions; empty for an import.
  bool from_kernel = false;        // The input was a Kernel module.
};

// Checks the limits, validates, loads, and runs the passes that this module needs. Returns null
// after reporting an error.
std::unique_ptr<Program> Prepare(std::span<const uint32_t> words, const Options& options,
                                 load::Diagnostics& diagnostics);

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_LEGALIZE_H_
