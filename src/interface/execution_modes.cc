#include "interface/execution_modes.h"

#include <algorithm>
#include <optional>

#include "target/limits.h"

namespace spv2wgsl::interface {
namespace {

using Mode = spv::ExecutionMode;

// emit/float_controls.h has the modes of floats.
constexpr Mode kModes[] = {
    Mode::OriginUpperLeft,        Mode::LocalSize,          Mode::LocalSizeId,
    Mode::DepthReplacing,         Mode::DepthGreater,       Mode::DepthLess,
    Mode::DepthUnchanged,         Mode::EarlyFragmentTests, Mode::FPFastMathDefault,
    Mode::DenormPreserve,         Mode::DenormFlushToZero,  Mode::SignedZeroInfNanPreserve,
    Mode::RoundingModeRTE,        Mode::RoundingModeRTZ,    Mode::SubgroupUniformControlFlowKHR,
    Mode::MaximallyReconvergesKHR};

// Reports a mode that WGSL cannot ask for, if this entry point can tell.
void CheckMode(Environment& env, Mode mode, uint16_t behavior, const Entry& entry) {
  const auto is_mask = [](const Port& port) {
    return port.io.builtin == &target::builtin::kSampleMask;
  };
  if (mode == Mode::EarlyFragmentTests &&
      ((behavior & (kKills | kDemotes | kWritesResources)) != 0 ||
       std::ranges::any_of(entry.outputs, is_mask))) {
    env.Approximation(
        "early-fragment-tests",
        "WebGPU tests depth and stencil after a shader that stores, discards or writes a sample "
        "mask",
        "compile the shader without early tests, and compare with a depth texture in it");
  }
  if ((mode == Mode::SubgroupUniformControlFlowKHR || mode == Mode::MaximallyReconvergesKHR) &&
      (behavior & kUsesSubgroups) != 0) {
    env.Approximation("reconvergence",
                      Cat("WGSL cannot ask for ", spirv::NameOf(mode),
                          ", so fewer invocations may join a subgroup operation"),
                      "compile the shader without that execution mode");
  }
}

// What a helper computes shows only in its neighbours, or in a loop that waits on an atomic.
void CheckHelpers(Environment& env, const Usage& usage, uint16_t behavior) {
  constexpr uint16_t kShows = kUsesQuads | kUsesSubgroups | kUsesAtomics;
  if ((behavior & kAsksIfHelper) == 0 || (behavior & kShows) == 0) return;
  env.at = usage.helper_query();
  env.Approximation("helper-invocation",
                    "WGSL cannot tell that an invocation began as a helper, so it counts as one "
                    "only once it is demoted");
}

void CheckStage(Environment& env, target::Stage stage, uint16_t behavior) {
  const auto does = [&](uint16_t any) { return (behavior & any) != 0; };
  if (stage == target::Stage::kVertex && does(kWritesResources)) {
    env.Unsupported("writing to a buffer or an image from a vertex shader",
                    "write the data in a compute shader");
  }
  if (stage == target::Stage::kVertex && does(kUsesSubgroups)) {
    env.Unsupported("a subgroup operation in a vertex shader",
                    "do that work for each vertex alone, or in a compute shader");
  }
  // An execution mode that allows derivatives in a compute shader has been refused already.
  if (env.diagnostics.failed()) return;
  if (stage != target::Stage::kFragment && does(kKills | kDemotes | kUsesQuads | kAsksIfHelper)) {
    env.Invalid("only a fragment shader may discard or take derivatives");
  }
  if (stage != target::Stage::kCompute && does(kUsesWorkgroup))
    env.Invalid("only a compute shader has a workgroup");
}

}  // namespace

bool IsTranslated(Mode mode) { return std::ranges::count(kModes, mode) != 0; }

void PlanExecutionModes(Environment& env, const Usage& usage, const Specialization& specialization,
                        Entry& entry) {
  const spirv::EntryPoint& source = *entry.usage->entry;
  const uint16_t behavior = usage.OfFunction(env.module.IndexOf(source.function)).behavior;
  for (const spirv::Instruction& inst : env.module.execution_modes()) {
    const auto mode = As<spirv::ExecutionMode>(inst);
    if (mode.function != source.function) continue;
    env.at = &inst;
    if (!IsTranslated(mode.mode)) {
      env.Unsupported(Cat("the execution mode ", spirv::NameOf(mode.mode)),
                      "compile the shader without it");
    } else if (mode.mode == Mode::LocalSize &&
               mode.operands.size() == entry.workgroup_size.size()) {
      std::ranges::copy(mode.operands, entry.workgroup_size.begin());
    } else {
      CheckMode(env, mode.mode, behavior, entry);
    }
  }
  CheckHelpers(env, usage, behavior);
  env.at = source.definition;
  CheckStage(env, entry.stage, behavior);
  if (entry.stage != target::Stage::kCompute) return;

  const std::array<Id, 3> ids = specialization.WorkgroupSizeIds(source);
  uint64_t invocations = 1;
  for (size_t i = 0; i < ids.size(); ++i) {
    uint32_t& size = entry.workgroup_size[i];
    const std::optional<uint64_t> value = ids[i] != 0 ? specialization.Evaluate(ids[i]) : size;
    if (!value) {
      return env.Unsupported("a workgroup size computed from vector specialization constants",
                             "compute it from scalars");
    }
    size = static_cast<uint32_t>(*value);
    if (specialization.IsOpen(ids[i])) {
      entry.open_sizes[i] = ids[i];
      continue;
    }
    if (size == 0) env.Invalid("a workgroup size is 0");
    invocations *= size;
    if (size > target::kMaxWorkgroupSide || invocations > UINT32_MAX) {
      env.Error(
          "limit", "the workgroup is larger than any device takes",
          Cat("WebGPU promises ", target::kInvocations.by_default, " invocations in a workgroup"));
    }
  }
}

}  // namespace spv2wgsl::interface
