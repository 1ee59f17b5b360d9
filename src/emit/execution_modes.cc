#include "emit/execution_modes.h"

#include <algorithm>

namespace spv2wgsl::emit {
namespace {

using Mode = spv::ExecutionMode;

constexpr uint32_t kMaxWorkgroupSize = 16384;  // naga's, in each dimension.

// interface/float_controls.h has the modes of floats.
constexpr Mode kModes[] = {
    Mode::OriginUpperLeft,        Mode::LocalSize,          Mode::LocalSizeId,
    Mode::DepthReplacing,         Mode::DepthGreater,       Mode::DepthLess,
    Mode::DepthUnchanged,         Mode::EarlyFragmentTests, Mode::FPFastMathDefault,
    Mode::DenormPreserve,         Mode::DenormFlushToZero,  Mode::SignedZeroInfNanPreserve,
    Mode::RoundingModeRTE,        Mode::RoundingModeRTZ,    Mode::SubgroupUniformControlFlowKHR,
    Mode::MaximallyReconvergesKHR};

// Reports a mode that WGSL cannot ask for, if this entry point can tell.
void CheckMode(interface::Environment& env, Mode mode, uint16_t behavior,
               const interface::EntryRecord& record) {
  const auto is_mask = [](const interface::Port& port) { return port.io.builtin == "sample_mask"; };
  if (mode == Mode::EarlyFragmentTests &&
      ((behavior & (interface::kKills | interface::kDemotes | interface::kWritesResources)) != 0 ||
       std::ranges::any_of(record.outputs, is_mask))) {
    env.Approximation(
        "early-fragment-tests",
        "WebGPU tests depth and stencil after a shader that stores, discards or writes a sample "
        "mask",
        "compile the shader without early tests, and compare with a depth texture in it");
  }
  if ((mode == Mode::SubgroupUniformControlFlowKHR || mode == Mode::MaximallyReconvergesKHR) &&
      (behavior & interface::kUsesSubgroups) != 0) {
    env.Approximation("reconvergence",
                      Cat("WGSL cannot ask for ", spirv::NameOf(mode),
                          ", so fewer invocations may join a subgroup operation"),
                      "compile the shader without that execution mode");
  }
}

// What a helper computes shows only in its neighbours, or in a loop that waits on an atomic.
void CheckHelpers(interface::Environment& env, const interface::Usage& usage, uint16_t behavior) {
  constexpr uint16_t kShows =
      interface::kUsesQuads | interface::kUsesSubgroups | interface::kUsesAtomics;
  if ((behavior & interface::kAsksIfHelper) == 0 || (behavior & kShows) == 0) return;
  env.at = usage.helper_query();
  env.Approximation("helper-invocation",
                    "WGSL cannot tell that an invocation began as a helper, so it counts as one "
                    "only once it is demoted");
}

void CheckStage(interface::Environment& env, wgsl::Stage stage, uint16_t behavior) {
  const auto does = [&](uint16_t any) { return (behavior & any) != 0; };
  if (stage == wgsl::Stage::kVertex && does(interface::kWritesResources)) {
    env.Unsupported("writing to a buffer or an image from a vertex shader",
                    "write the data in a compute shader");
  }
  if (stage == wgsl::Stage::kVertex && does(interface::kUsesSubgroups)) {
    env.Unsupported("a subgroup operation in a vertex shader",
                    "do that work for each vertex alone, or in a compute shader");
  }
  // An execution mode that allows derivatives in a compute shader has been refused already.
  if (env.diagnostics.failed()) return;
  if (stage != wgsl::Stage::kFragment && does(interface::kKills | interface::kDemotes |
                                              interface::kUsesQuads | interface::kAsksIfHelper)) {
    env.Invalid("only a fragment shader may discard or take derivatives");
  }
  if (stage != wgsl::Stage::kCompute && does(interface::kUsesWorkgroup))
    env.Invalid("only a compute shader has a workgroup");
}

}  // namespace

void ApplyExecutionModes(Body& body, const interface::EntryUsage& entry,
                         interface::EntryRecord& record) {
  interface::Environment& env = body.env;
  const interface::FunctionUsage& usage =
      body.context.usage.OfFunction(body.module.IndexOf(entry.entry->function));
  for (const Instruction& inst : body.module.execution_modes()) {
    if (inst[0] != entry.entry->function) continue;
    env.at = &inst;
    const auto mode = static_cast<Mode>(inst[1]);
    if (std::ranges::count(kModes, mode) == 0) {
      env.Unsupported(Cat("the execution mode ", spirv::NameOf(mode)),
                      "compile the shader without it");
    } else if (mode == Mode::LocalSize) {
      record.workgroup_size = {inst[2], inst[3], inst[4]};
    } else {
      CheckMode(env, mode, usage.behavior, record);
    }
  }
  CheckHelpers(env, body.context.usage, usage.behavior);
  env.at = entry.entry->definition;
  CheckStage(env, entry.stage, usage.behavior);
  if (entry.stage != wgsl::Stage::kCompute) return;

  const std::array<Id, 3> ids = body.context.specialization.WorkgroupSizeIds(*entry.entry);
  uint64_t invocations = 1;
  for (size_t i = 0; i < ids.size(); ++i) {
    uint32_t& size = record.workgroup_size[i];
    if (ids[i] != 0)
      size = static_cast<uint32_t>(body.context.specialization.Evaluate(ids[i]).value_or(0));
    const bool is_open = body.context.specialization.IsOpen(ids[i]);
    if (!is_open && size == 0) env.Invalid("a workgroup size is 0");
    invocations *= is_open ? 1 : size;
    if (!is_open && (size > kMaxWorkgroupSize || invocations > UINT32_MAX)) {
      env.Error("limit", "the workgroup is larger than any device takes",
                "WebGPU promises 256 invocations in a workgroup");
    }
    body.function.workgroup_size[i] =
        is_open ? body.Integer(ids[i], false) : body.builder.U32(size);
  }
}

}  // namespace spv2wgsl::emit
