// Every stage and every pass, in the order in which they run.
#include "api/pipeline.h"

#include <optional>
#include <utility>

#include "api/option_clashes.h"
#include "api/preparation.h"
#include "api/stopwatch.h"
#include "emit/module_emitter.h"
#include "emit/uses.h"
#include "interface/planner.h"
#include "interface/slots.h"
#include "legalize/numbers/narrow_integers.h"
#include "legalize/numbers/wide_integers.h"
#include "legalize/producers/kernel/kernel.h"
#include "legalize/producers/workgroup_size.h"
#include "legalize/producers/zig.h"
#include "legalize/structurize/structurize.h"
#include "reflect/reflection.h"
#include "wgsl/passes/capacity.h"
#include "wgsl/passes/passes.h"
#include "wgsl/writer.h"

namespace spv2wgsl::api {
namespace {

// One or the other.
struct Step {
  const legalize::Pass* pass = nullptr;
  bool (Preparation::*check)() = nullptr;
};

// From SPIR-V to SPIR-V. A pass runs only on a module that needs it.
constexpr Step kSteps[] = {
    // Up to the validation for Vulkan, a module may be anything that parses.
    {.pass = &legalize::kRepairKernel},
    {.check = &Preparation::ValidateIfKernel},
    {.pass = &legalize::kExpandConstantExpressions},
    {.pass = &legalize::kLowerKernel},
    {.pass = &legalize::kRepairZig},
    {.pass = &legalize::kDefaultWorkgroupSize},
    // This limits nesting before the validator, whose cost is far worse than linear in it.
    {.check = &Preparation::FindUnstructured},
    {.pass = &legalize::kRemoveMerges},
    {.check = &Preparation::ValidateIfUnstructured},
    {.pass = &legalize::kStructurize},
    {.check = &Preparation::AnalyzeControlFlow},
    {.check = &Preparation::ValidateForVulkan},
    // A pass from here on takes a valid, structured shader, and leaves one.
    {.pass = &legalize::kLowerWideIntegers},
    {.pass = &legalize::kLowerNarrowIntegers},
    {.check = &Preparation::AnalyzeControlFlow},
};

constexpr std::string_view kLoad = "load";

// From WGSL's tree to WGSL's tree.
void Simplify(wgsl::Builder& builder, bool has_barrier, Diagnostics& diagnostics) {
  for (wgsl::Function* function : builder.module().order) wgsl::InlineValues(builder, *function);
  // These two move statements between scopes, so they precede the declarations.
  if (has_barrier) wgsl::MakeBarriersUniform(builder);
  for (wgsl::Function* function : builder.module().order) {
    if (!wgsl::FlattenNesting(builder, *function)) {
      diagnostics.Error("limit", nullptr,
                        Cat("loops and switches in '", function->symbol->name,
                            "' nest more deeply than WGSL allows"),
                        "move the inner ones into a function");
      return;
    }
    wgsl::PlaceDeclarations(builder, *function);
    if (function->stage != wgsl::Stage::kNone) wgsl::NameParameters(builder.module(), *function);
  }
  if (std::optional<std::string> excess = wgsl::FindExcess(builder.module()))
    diagnostics.Error("limit", nullptr, *std::move(excess), "keep the data in storage buffers");
}

}  // namespace

Result RunPipeline(load::Input input, const Options& options, Diagnostics& diagnostics,
                   StageTimes* times) {
  Stopwatch stopwatch(times);
  if (std::optional<std::string> clash = FindClash(options)) {
    diagnostics.Error("option", nullptr, *std::move(clash));
    return {};
  }
  const std::unique_ptr<Program> program = Prepare(input, options, diagnostics);
  if (program == nullptr) return {};
  stopwatch.Lap(&StageTimes::prepare);

  target::Types types;
  interface::Environment env = {*program->module, options, diagnostics, types};
  interface::Interface interface(env, program->graphs);
  interface::Plan& plan = interface.plan;

  wgsl::Module tree(types);
  wgsl::Builder builder(tree);
  const emit::Declarations declarations =
      emit::EmitModule(interface, program->graphs, program->notes, builder);
  stopwatch.Lap(&StageTimes::emit);
  if (!diagnostics.failed()) Simplify(builder, interface.usage.has_barrier(), diagnostics);
  if (diagnostics.failed()) return {};
  stopwatch.Lap(&StageTimes::simplify);

  if (options.reflect || plan.has_contested_slots) emit::NoteUses(tree, declarations, plan);
  if (plan.has_contested_slots) interface::SettleSlots(env, plan);
  emit::ApplySlots(plan, declarations);
  std::optional<std::string> text = wgsl::Writer(tree, options.limits.output_bytes).Write();
  if (!text) {
    env.ReportOutputLimit();
    return {};
  }
  std::string reflection = options.reflect ? reflect::Reflect(interface, program->from_kernel) : "";
  stopwatch.Lap(&StageTimes::write);
  if (diagnostics.failed()) return {};
  return {true, *std::move(text), std::move(reflection)};
}

std::unique_ptr<Program> Prepare(load::Input input, const Options& options,
                                 Diagnostics& diagnostics, std::string_view last_pass) {
  load::Loaded loaded = load::Load(input, options.limits, diagnostics);
  if (loaded.module == nullptr) return nullptr;
  Preparation preparation(std::move(loaded), options, diagnostics);
  std::string_view passed = kLoad;
  for (const Step& step : kSteps) {
    if (passed == last_pass) break;
    if (!(step.pass != nullptr ? preparation.Run(*step.pass) : (preparation.*step.check)())) {
      return nullptr;
    }
    if (step.pass != nullptr) passed = step.pass->name;
  }
  std::unique_ptr<Program> program = preparation.Take();
  if (passed == last_pass) program->graphs.clear();
  return program;
}

std::vector<std::string_view> PassNames() {
  std::vector<std::string_view> names = {kLoad};
  for (const Step& step : kSteps) {
    if (step.pass != nullptr) names.push_back(step.pass->name);
  }
  return names;
}

}  // namespace spv2wgsl::api
