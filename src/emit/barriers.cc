// Control and memory barriers. Each of WGSL's barriers waits for the whole workgroup, so a memory
// barrier, which waits for nobody, cannot become one. Its memory is added to every control barrier.
// A subgroup's barrier becomes the workgroup's, which `wgsl::MakeBarriersUniform` makes safe
// wherever it stands.
#include <algorithm>
#include <utility>

#include "emit/instructions.h"

namespace spv2wgsl::emit {
namespace {

// Whether a barrier for less than the workgroup is to be the workgroup's, or else dropped.
bool Widens(Body& body) {
  if (!body.context.order.SharesData()) return false;
  const auto is_compute = [](const interface::EntryUsage& entry) {
    return entry.stage == wgsl::Stage::kCompute;
  };
  if (std::ranges::all_of(body.context.usage.entries(), is_compute)) return true;
  body.env.Approximation("subgroup-barrier",
                         "WGSL has barriers only in compute shaders, so this one is dropped",
                         "exchange the data with subgroup operations, or translate each compute "
                         "shader alone, with --entry-point");
  return false;
}

}  // namespace

void EmitBarrier(Body& body, const Instruction& inst) {
  const interface::Usage& usage = body.context.usage;
  body.context.order.CheckBarrier(inst);
  if (inst.op != spv::Op::OpControlBarrier) return;
  const auto scope = static_cast<spv::Scope>(
      spirv::ConstantWord(body.module, As<spirv::Barrier>(inst).execution_scope));
  if (scope != spv::Scope::Workgroup && !Widens(body)) return;

  uint32_t semantics = spirv::ConstantWord(body.module, As<spirv::Barrier>(inst).semantics) |
                       usage.fence_semantics();
  if (!usage.writes_images()) semantics &= ~kImageMemory;
  if ((semantics & (kBufferMemory | kImageMemory)) == 0) semantics |= kWorkgroupMemory;
  constexpr std::pair<uint32_t, const wgsl::Builtin*> kBarriers[] = {
      {kWorkgroupMemory, &fn::kWorkgroupBarrier},
      {kBufferMemory, &fn::kStorageBarrier},
      {kImageMemory, &fn::kTextureBarrier}};
  for (const auto& [memory, barrier] : kBarriers) {
    if ((semantics & memory) != 0)
      body.Add(wgsl::StmtKind::kEvaluate, body.builder.Builtin(*barrier, nullptr, {}));
  }
}

}  // namespace spv2wgsl::emit
