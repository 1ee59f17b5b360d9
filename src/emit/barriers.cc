// Control and memory barriers. Each of WGSL's barriers waits for the whole workgroup, so a memory
// barrier, which waits for nobody, cannot become one. Its memory is added to every control barrier.
#include "emit/instructions.h"

namespace spv2wgsl::emit {
namespace {

constexpr auto kBuffers = static_cast<uint32_t>(spv::MemorySemanticsMask::UniformMemory);
constexpr auto kShared = static_cast<uint32_t>(spv::MemorySemanticsMask::WorkgroupMemory);
constexpr auto kImages = static_cast<uint32_t>(spv::MemorySemanticsMask::ImageMemory);

spv::Scope ScopeOf(Body& body, Id id) {
  return static_cast<spv::Scope>(interface::ConstantWord(body.module, id));
}

}  // namespace

void EmitBarrier(Body& body, const Instruction& inst) {
  const interface::Usage& usage = body.context.usage;
  const bool waits = inst.op == spv::Op::OpControlBarrier;
  const spv::Scope memory_scope = ScopeOf(body, inst[waits ? 1 : 0]);
  uint32_t semantics = interface::ConstantWord(body.module, inst[waits ? 2 : 1]);
  // Only atomics could tell another workgroup that the data is ready.
  const bool spans_workgroups =
      memory_scope < spv::Scope::Workgroup || memory_scope == spv::Scope::QueueFamily;
  if ((spans_workgroups && (semantics & (kBuffers | kImages)) != 0 && usage.has_buffer_atomics()) ||
      (!waits && !usage.has_barrier() && (semantics & kShared) != 0)) {
    body.env.Warning(
        "memory-order", "WGSL orders memory only at a control barrier, and only within a workgroup",
        "pass data between invocations across a control barrier, or between dispatches");
  }
  if (!waits) return;
  if (ScopeOf(body, inst[0]) != spv::Scope::Workgroup) {
    return body.env.Warning(
        "subgroup-barrier", "WGSL has no barrier for a subgroup, so this one is dropped",
        "use a workgroup barrier, or exchange the data with subgroup operations");
  }

  semantics |= usage.fence_semantics();
  if (!usage.writes_images()) semantics &= ~kImages;
  if ((semantics & (kBuffers | kImages)) == 0) semantics |= kShared;
  constexpr std::pair<uint32_t, const char*> kBarriers[] = {
      {kShared, "workgroupBarrier"}, {kBuffers, "storageBarrier"}, {kImages, "textureBarrier"}};
  for (const auto& [memory, name] : kBarriers) {
    if ((semantics & memory) != 0)
      body.Add(wgsl::StmtKind::kEvaluate, body.builder.Builtin(name, nullptr, {}, wgsl::kEffects));
  }
}

}  // namespace spv2wgsl::emit
