#include "legalize/legalize.h"

#include <algorithm>
#include <string>
#include <utility>

#include "legalize/kernel/kernel.h"
#include "legalize/structurize/structurize.h"
#include "legalize/validation_cost.h"
#include "legalize/workgroup_size.h"
#include "legalize/zig/zig.h"
#include "load/checks/checks.h"
#include "load/limits.h"
#include "load/load.h"
#include "source/opt/ir_context.h"

namespace spv2wgsl::legalize {
namespace {

bool IsKernel(const load::Module& module) {
  return std::ranges::any_of(module.entry_points(), [](const load::EntryPoint& entry) {
    return entry.model == spv::ExecutionModel::Kernel;
  });
}

// Runs the passes, keeping the program's tables and the words to validate in step with its IR.
class Driver {
 public:
  Driver(Program& program, const Options& options, load::Diagnostics& diagnostics)
      : program_(program), options_(options), diagnostics_(diagnostics) {}

  bool Run(std::span<const uint32_t> input) {
    words_ = load::Screen(input, options_.limits, diagnostics_, storage_);
    if (words_.empty()) return false;
    program_.context = load::Load(words_, diagnostics_);
    if (program_.context == nullptr) return false;
    program_.module = std::make_unique<load::Module>(*program_.context);
    if (const load::Instruction* stray = program_.module->out_of_bounds()) {
      diagnostics_.Error("invalid", stray->source,
                         "invalid SPIR-V: a result id is not below the id bound in the header");
      return false;
    }

    if (IsKernel(*program_.module)) {
      program_.from_kernel = true;
      if (!RepairKernel(*program_.context, diagnostics_)) return false;
      Changed();
      if (!Validate(load::Rules::kUniversal)) return false;
      if (!LowerKernel(program_.context, options_, diagnostics_)) return false;
      diagnostics_.set_listing(nullptr);  // The ids and the instructions are all new.
      Changed();
    }
    if (IsFromZig(*program_.module)) {
      if (!RepairZigModule(*program_.module, diagnostics_)) return false;
      Changed();
    }
    if (DefaultWorkgroupSize(*program_.module, diagnostics_)) Changed();

    // This comes before validation, whose cost is far worse than linear in nesting.
    std::vector<uint32_t> unstructured;
    if (!Analyze(&unstructured)) return false;
    if (!unstructured.empty()) {
      RemoveMerges(*program_.module, unstructured);
      Changed();
      if (!Validate(load::Rules::kVulkanBeforeControlFlow)) return false;
      if (!Structurize(*program_.module, unstructured, diagnostics_)) return false;
      Changed();
      if (!Analyze(nullptr)) return false;
    }
    return Validate(load::Rules::kVulkan);
  }

 private:
  void Changed() {
    program_.module = std::make_unique<load::Module>(*program_.context);
    words_ = {};
  }

  bool Validate(load::Rules rules) {
    return (!options_.validate || RunValidator(rules)) &&
           load::Check(*program_.module, options_.validate, diagnostics_);
  }

  bool RunValidator(load::Rules rules) {
    if (words_.empty()) words_ = storage_ = load::ToBinary(*program_.context);
    return CheckValidationCost(words_, *program_.module, program_.graphs, options_.limits,
                               diagnostics_) &&
           load::Validate(words_, *program_.module, rules, diagnostics_);
  }

  // Fills the program's graphs. A function that only lacks structure goes to `unstructured`, if
  // that is not null, by its index.
  bool Analyze(std::vector<uint32_t>* unstructured) {
    const auto functions = program_.module->functions();
    program_.graphs.clear();
    program_.graphs.resize(functions.size());
    for (uint32_t i = 0; i < functions.size(); ++i) {
      const spvtools::opt::Instruction* at = functions[i].definition->source;
      absl::StatusOr<cfg::Graph> graph = cfg::Analyze(*program_.module, functions[i]);
      if (unstructured != nullptr && absl::IsFailedPrecondition(graph.status())) {
        unstructured->push_back(i);
        continue;
      }
      if (!graph.ok()) {
        diagnostics_.Error("control-flow", at,
                           "invalid control flow: " + std::string(graph.status().message()));
        return false;
      }
      if (!load::CheckLimit("the nesting of control flow", graph->depth, "control_flow_depth",
                            options_.limits.control_flow_depth, diagnostics_, at)) {
        return false;
      }
      program_.graphs[i] = *std::move(graph);
    }
    return true;
  }

  Program& program_;
  const Options& options_;
  load::Diagnostics& diagnostics_;
  std::span<const uint32_t> words_;  // Empty if the IR has changed since they were made.
  std::vector<uint32_t> storage_;
};

}  // namespace

Program::Program() = default;
Program::~Program() = default;

std::unique_ptr<Program> Prepare(std::span<const uint32_t> words, const Options& options,
                                 load::Diagnostics& diagnostics) {
  auto program = std::make_unique<Program>();
  if (!Driver(*program, options, diagnostics).Run(words)) return nullptr;
  return program;
}

}  // namespace spv2wgsl::legalize
