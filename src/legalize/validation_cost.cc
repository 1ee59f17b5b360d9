#include "legalize/validation_cost.h"

#include <algorithm>

namespace spv2wgsl::legalize {
namespace {

// A step takes some tens of nanoseconds. The budget is that of this many nests of the deepest kind.
constexpr double kDeepestNests = 32;
constexpr double kStepsPerPairOfFunctions = 4;

double Square(size_t count) { return static_cast<double>(count) * static_cast<double>(count); }

}  // namespace

bool CheckValidationCost(const load::Module& module, std::span<const cfg::Graph> graphs,
                         const Limits& limits, load::Diagnostics& diagnostics) {
  double steps = kStepsPerPairOfFunctions * Square(module.functions().size());
  for (const load::Function& function : module.functions())
    steps += Square(function.blocks.size()) / 2;
  // A block's position bounds its depth in the dominator tree.
  for (const cfg::Graph& graph : graphs) {
    for (const cfg::Construct& construct : graph.constructs) {
      if (construct.kind != cfg::ConstructKind::kFunction)
        steps += (Square(construct.end) - Square(construct.begin)) / 2;
    }
  }
  const uint32_t depth = std::max(limits.control_flow_depth, Limits().control_flow_depth);
  if (steps <= kDeepestNests * Square(depth) * depth) return true;
  diagnostics.Error("limit", nullptr,
                    "the module has too many blocks or functions to be validated in a few seconds",
                    "if you trust the module, turn validation off or raise "
                    "limits.control_flow_depth");
  return false;
}

}  // namespace spv2wgsl::legalize
