#include "legalize/memory/atomics.h"

#include "spirv/classes.h"

namespace spv2wgsl::legalize::memory {
namespace {

using spirv::Word;
using enum spv::Op;
using Semantics = spv::MemorySemanticsMask;

Id UpdateFloat(Builder& out, const Atomic& atomic, Id pointer, Sharing sharing, Id value) {
  const Id real = out.Float(32);
  Id old = 0;
  out.RepeatUntil([&] {
    old = WriteAtomic(out, {OpAtomicLoad}, pointer, sharing, {});
    const Ids operands = {out.Bitcast(real, old), out.Bitcast(real, value)};
    const Id next =
        atomic.op == OpAtomicFAddEXT
            ? out.Emit(OpFAdd, real, operands)
            : out.EmitGlsl(atomic.op == OpAtomicFMinEXT ? GLSLstd450NMin : GLSLstd450NMax, real,
                           operands);
    const Id seen = WriteAtomic(out, {OpAtomicCompareExchange, atomic.order}, pointer, sharing,
                                {out.Bitcast(out.UintType(), next), old});
    return out.Compare(OpIEqual, seen, old);
  });
  return old;
}

}  // namespace

uint32_t Order::semantics() const {
  if (relaxed()) return 0;
  if (acquires && releases) return Word(Semantics::AcquireRelease) | storage;
  return Word(acquires ? Semantics::Acquire : Semantics::Release) | storage;
}

Id WriteAtomic(Builder& out, const Atomic& atomic, Id pointer, Sharing sharing, const Ids& values) {
  if (spirv::IsFloatAtomic(atomic.op)) return UpdateFloat(out, atomic, pointer, sharing, values[0]);
  // It orders the memory that it is on, whether or not it was asked to.
  Order order = atomic.order;
  if (sharing == Sharing::kDevice) {
    order.storage |= Word(Semantics::UniformMemory);
    if (order.relaxed()) order.scope = spv::Scope::Device;
  } else {
    order.storage |= Word(Semantics::WorkgroupMemory);
    order.scope = spv::Scope::Workgroup;
  }
  Ids operands = {pointer, out.Uint(Word(order.scope)), out.Uint(order.semantics())};
  order.releases = false;  // An exchange that fails only loads.
  if (atomic.op == OpAtomicCompareExchange) operands.push_back(out.Uint(order.semantics()));
  for (const Id value : values) operands.push_back(value);
  return out.Emit(atomic.op, atomic.op == OpAtomicStore ? 0 : out.UintType(), operands);
}

}  // namespace spv2wgsl::legalize::memory
