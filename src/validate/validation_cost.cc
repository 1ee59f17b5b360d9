#include "validate/validation_cost.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "spirv/classes.h"
#include "spirv/views.h"
#include "spirv/words.h"

namespace spv2wgsl::validate {
namespace {

using enum spv::Op;
using spirv::Instruction;

// A step takes some tens of nanoseconds. The budget is that of this many nests of the deepest kind.
constexpr double kDeepestNests = 32;

// Steps for each meeting of two things, measured with test/robustness/products.mjs.
constexpr double kPairOfFunctions = 4;
constexpr double kUseAndDominator = 0.2;
constexpr double kEntryAndDeclaration = 2;
constexpr double kEntryAndInstruction = 0.25;
constexpr double kValueAndPart = 4;
constexpr double kInterfaceAndPart = 64;
constexpr double kInstructionAndRule = 2;
// What the validator keeps takes up to a kilobyte, so memory sets this one.
constexpr double kKept = 512;

double Real(size_t count) { return static_cast<double>(count); }
double Square(size_t count) { return Real(count) * Real(count); }

// By position, a bound on the number of a block's dominators: each lies on the shortest path to it.
std::vector<uint32_t> Distances(const cfg::Graph& graph) {
  std::vector<uint32_t> distances(graph.nodes.size());
  std::iota(distances.begin(), distances.end(), 0);
  for (cfg::Position at = 0; at < graph.nodes.size(); ++at) {
    if (!graph.nodes[at].reachable) continue;
    for (const cfg::Edge& edge : graph.EdgesOf(at))
      distances[edge.to] = std::min(distances[edge.to], distances[at] + 1);
  }
  return distances;
}

double StepsOfFunction(std::span<const spirv::Block> blocks, const cfg::Graph& graph) {
  double steps = Square(blocks.size()) / 2;
  // A block's position bounds its depth in the dominator tree.
  for (const cfg::Construct& construct : graph.constructs) {
    if (construct.kind != cfg::ConstructKind::kFunction)
      steps += (Square(construct.end) - Square(construct.begin)) / 2;
  }
  const std::vector<uint32_t> distances = Distances(graph);
  for (size_t i = 1; i < blocks.size(); ++i) {
    const cfg::Position at = i < graph.positions.size() ? graph.positions[i] : cfg::kNowhere;
    const double dominators = Real(at != cfg::kNowhere ? distances[at] : i);
    for (const Instruction& inst : blocks[i].body)
      steps += kUseAndDominator * inst.size * dominators;
  }
  return steps;
}

double StepsOfControlFlow(const spirv::Module& module, std::span<const cfg::Graph> graphs) {
  const cfg::Graph unknown;
  double steps = kPairOfFunctions * Square(module.functions().size());
  for (size_t i = 0; i < module.functions().size(); ++i)
    steps += StepsOfFunction(module.functions()[i].blocks, i < graphs.size() ? graphs[i] : unknown);
  return steps;
}

// The work that grows with what is declared.
class Declarations {
 public:
  Declarations(std::span<const uint32_t> words, const spirv::Module& module)
      : module_(module), weights_(size_t{module.bound()} + 1) {
    spirv::ForEachRawInstruction(words, [this](const Instruction& in) { Annotate(in); });
    for (const Instruction& inst : module.globals()) Declare(inst);
    for (const spirv::Function& function : module.functions()) {
      Use(*function.definition);
      for (const Instruction& parameter : function.parameters) Use(parameter);
      for (const spirv::Block& block : function.blocks) {
        for (const Instruction& inst : block.body) Use(inst);
      }
    }
  }

  double StepsOfTypes() const { return type_steps_; }
  double StepsOfDecorations() const {
    return kKept * (rules_ + shared_decorations_ * sharers_) +
           kInstructionAndRule * instructions_ * most_rules_;
  }
  double StepsOfEntryPoints() const {
    const size_t entries = module_.entry_points().size();
    const size_t declarations = entries + module_.execution_modes().size() +
                                module_.globals().size() + module_.functions().size();
    return Real(entries) * (kEntryAndDeclaration * Real(declarations) +
                            kEntryAndInstruction * instructions_ + interface_steps_);
  }

 private:
  struct Weight {
    double parts = 0;  // Of a type, written out in full, with their decorations.
    // A built-in's rule is copied to each declaration that names it, once for each path.
    double rules = 0;
  };

  Weight& Of(Id id) { return weights_[std::min(id, module_.bound())]; }

  void Annotate(const Instruction& in) {
    if (in.op == OpGroupDecorate || in.op == OpGroupMemberDecorate) sharers_ += in.size;
    const bool of_member = in.op == OpMemberDecorate || in.op == OpMemberDecorateString;
    if (!of_member && in.op != OpDecorate && in.op != OpDecorateId && in.op != OpDecorateString)
      return;
    if (module_[in[0]].op == OpDecorationGroup) ++shared_decorations_;
    Of(in[0]).parts += 0.125;
    if (spv::Decoration{in[of_member ? 2 : 1]} == spv::Decoration::BuiltIn) ++Of(in[0]).rules;
  }

  void Declare(const Instruction& inst) {
    Weight& weight = Of(inst.id);
    weight.parts += 1;
    weight.rules += Of(inst.type).rules;
    const bool has_only_literals =
        spirv::IsScalarOrVectorType(inst.op) || spirv::IsHandleType(inst.op) ||
        spirv::IsOneOf(inst.op, OpTypeMatrix, OpConstant, OpSpecConstant);
    const bool starts_with_literal =
        inst.op == OpTypePointer || inst.op == OpVariable || inst.op == OpSpecConstantOp;
    for (const Id id : inst.From(has_only_literals ? inst.size : starts_with_literal ? 1 : 0)) {
      if (inst.type == 0) weight.parts += Of(id).parts;
      weight.rules += Of(id).rules;
    }
    rules_ += weight.rules;
    most_rules_ = std::max(most_rules_, weight.rules);
    type_steps_ += kValueAndPart * (weight.parts + Of(inst.type).parts);
    if (inst.op != OpVariable) return;
    const spv::StorageClass storage = spirv::As<spirv::Variable>(inst).storage;
    const bool is_varying =
        storage == spv::StorageClass::Input || storage == spv::StorageClass::Output;
    if (storage != spv::StorageClass::Private)
      (is_varying ? interface_steps_ : type_steps_) += kInterfaceAndPart * Of(inst.type).parts;
  }

  void Use(const Instruction& inst) {
    ++instructions_;
    const Id copied = inst.op == OpStore || inst.op == OpCopyMemory
                          ? module_[spirv::As<spirv::Store>(inst).object].type
                          : 0;
    type_steps_ += kValueAndPart * Of(inst.type != 0 ? inst.type : copied).parts;
  }

  const spirv::Module& module_;
  std::vector<Weight> weights_;  // By id, with one more for any other.
  double instructions_ = 0;
  double type_steps_ = 0;
  double interface_steps_ = 0;
  double rules_ = 0;
  double most_rules_ = 0;
  double shared_decorations_ = 0;
  double sharers_ = 0;
};

}  // namespace

bool CheckValidationCost(std::span<const uint32_t> words, const spirv::Module& module,
                         std::span<const cfg::Graph> graphs, const Limits& limits,
                         Diagnostics& diagnostics) {
  const Declarations declarations(words, module);
  const std::pair<double, const char*> costs[] = {
      {StepsOfControlFlow(module, graphs), "blocks or functions"},
      {declarations.StepsOfTypes(), "uses of large types"},
      {declarations.StepsOfDecorations(), "uses of built-ins or of decoration groups"},
      {declarations.StepsOfEntryPoints(), "entry points"}};
  const uint32_t depth = std::max(limits.control_flow_depth, Limits().control_flow_depth);
  for (const auto& [steps, what] : costs) {
    if (steps <= kDeepestNests * Square(depth) * depth) continue;
    diagnostics.Error(
        "limit", nullptr,
        "the module has too many " + std::string(what) + " to be validated in a few seconds",
        "if you trust the module, turn validation off or raise limits.control_flow_depth");
    return false;
  }
  return true;
}

}  // namespace spv2wgsl::validate
