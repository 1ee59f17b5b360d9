// Atomics, barriers and asynchronous copies.
//
// A relaxed atomic's scope follows from the memory that it is on: llvm-spirv gives Workgroup even
// for the global atomics of OpenCL 1.2. Any other keeps its scope and its order, in Vulkan's terms.
#include "legalize/producers/kernel/lowering.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using memory::Order;
using enum spv::Op;
using Semantics = spv::MemorySemanticsMask;

// What is not known until run time asks for everything.
Order ReadOrder(std::optional<uint64_t> scope, std::optional<uint64_t> semantics) {
  const auto has = [&](Semantics any) { return (semantics.value_or(UINT32_MAX) & Word(any)) != 0; };
  const bool both = has(Semantics::AcquireRelease | Semantics::SequentiallyConsistent);
  Order order = {both || has(Semantics::Acquire), both || has(Semantics::Release)};
  if (has(Semantics::WorkgroupMemory)) order.storage |= Word(Semantics::WorkgroupMemory);
  if (has(Semantics::CrossWorkgroupMemory)) order.storage |= Word(Semantics::UniformMemory);
  if (scope && scope != Word(spv::Scope::CrossDevice) && scope != Word(spv::Scope::Device)) {
    order.scope = spv::Scope::Workgroup;
  }
  return order;
}

// The memory scope and the semantics of a barrier or a fence.
Ids FenceOperands(Builder& out, Order order) {
  if (order.relaxed()) order.acquires = order.releases = true;
  if (order.storage == 0) order.storage = Word(Semantics::WorkgroupMemory);
  if (order.storage == Word(Semantics::WorkgroupMemory)) order.scope = spv::Scope::Workgroup;
  return {out.Uint(Word(order.scope)), out.Uint(order.semantics())};
}

Order OrderOfAtomic(const Source& in, const spirv::Atomic& atomic, spv::Op op) {
  if (in.has_only_relaxed_atomics()) return {};
  Order order = ReadOrder(in.Integer(atomic.scope), in.Integer(atomic.semantics));
  if (op == OpAtomicCompareExchange) {
    order.acquires |= ReadOrder(std::nullopt, in.Integer(atomic.unequal_semantics)).acquires;
  }
  order.acquires &= op != OpAtomicStore;
  order.releases &= op != OpAtomicLoad;
  return order;
}

bool CheckWorkgroupScope(Lowering& l, Id scope) {
  if (l.in.Integer(scope) == Word(spv::Scope::Workgroup)) return true;
  l.in.Refuse("In a kernel, a barrier or copy that is not for the whole work-group",
              "use barrier() or work_group_barrier()");
  return false;
}

Id LowerAtomic(Lowering& l, const spirv::Atomic& atomic) {
  Builder& out = l.out;
  const Id pointee = l.in.Pointee(atomic.pointer);
  if (l.in.shape(pointee).size != 4) {
    l.in.Refuse("An atomic operation that is not 32 bits wide", "use int, uint or float");
    return 0;
  }
  spv::Op op = atomic.compares ? OpAtomicCompareExchange : atomic.inst.op;
  Ids values;
  const Id word = out.UintType();
  for (const Id id : {atomic.value, atomic.comparator}) {
    if (id != 0) values.push_back(out.Bitcast(word, l.Value(id)));
  }
  const bool on_flag = IsOneOf(op, OpAtomicFlagTestAndSet, OpAtomicFlagClear);
  if (on_flag) {
    values = {out.Uint(op == OpAtomicFlagClear ? 0 : 1)};
    op = op == OpAtomicFlagClear ? OpAtomicStore : OpAtomicExchange;
  }
  if (spirv::IsFloatAtomic(op) && values.empty()) return 0;

  const memory::Atomic operation = {op, OrderOfAtomic(l.in, atomic, op)};
  Id result = 0;
  const std::optional<Place> place = l.places.Accessed(atomic.pointer, pointee);
  if (place && l.places.Typed(atomic.pointer) != nullptr) {
    const Id pointer = out.Chain(l.Value(place->root), l.Path(*place));
    result = memory::WriteAtomic(out, operation, pointer, memory::Sharing::kWorkgroup, values);
  } else if (const Address address = l.AddressOf(atomic.pointer, 4);
             l.raw.SharedAmong(address.memories) != 0) {
    result = l.raw.Update(address, operation, values);
  } else {
    l.in.Refuse("An atomic operation on private or constant memory", "use a plain access");
  }
  if (result == 0) return 0;
  return on_flag ? out.Compare(OpINotEqual, result, out.Uint(0))
                 : out.Bitcast(l.types.Lower(atomic.inst.type), result);
}

// Each work-item copies its share at once, and waiting for the event is a barrier.
Id AsyncCopy(Lowering& l, const spirv::GroupAsyncCopy& copy) {
  Builder& out = l.out;
  const Id element = l.in.Pointee(copy.to);
  const Shape& shape = l.in.shape(element);
  const Address target = l.AddressOf(copy.to, shape.alignment);
  const Address source = l.AddressOf(copy.from, shape.alignment);
  const Id dense = out.Uint(shape.size);
  const Id strided = out.WithConstant(OpIMul, l.Index(copy.stride), shape.size);
  const bool to_local = l.in.ShapeOfValue(copy.to).storage == spv::StorageClass::Workgroup;
  const Id size = l.work_items.Read(spv::BuiltIn::WorkgroupSize, l.owner);
  Id invocations = out.Extract(size, 0);
  for (const uint32_t axis : {1, 2}) {
    invocations = out.Binary(OpIMul, invocations, out.Extract(size, axis));
  }
  const Ids arguments = {target.value,
                         to_local ? dense : strided,
                         source.value,
                         to_local ? strided : dense,
                         l.work_items.Read(spv::BuiltIn::LocalInvocationIndex, l.owner),
                         l.Index(copy.count),
                         invocations};
  out.Call("work_group_copy", {element, target.memories, source.memories}, arguments,
           [&](const Ids& parameters) {
             out.Loop(parameters[4], parameters[5], parameters[6], [&](Id i) {
               const auto at = [&](Address address, uint32_t first) {
                 address.value = out.Binary(OpIAdd, parameters[first],
                                            out.Binary(OpIMul, i, parameters[first + 1]));
                 return address;
               };
               const Id value = l.LoadRaw(at(source, 2), element);
               l.StoreRaw(at(target, 0), element, value);
             });
             return Id{0};
           });
  return out.Uint(0);
}

void ControlBarrier(Lowering& l, Id scope, const Order& order) {
  if (!CheckWorkgroupScope(l, scope)) return;
  const Ids fence = FenceOperands(l.out, order);
  l.out.Emit(OpControlBarrier, 0, {l.out.Uint(Word(spv::Scope::Workgroup)), fence[0], fence[1]});
}

}  // namespace

std::optional<Id> LowerSynchronization(Lowering& l, const spirv::Instruction& instruction) {
  if (spirv::IsAtomic(instruction.op)) return LowerAtomic(l, As<spirv::Atomic>(instruction));
  if (spirv::IsBarrier(instruction.op)) {
    const auto barrier = As<spirv::Barrier>(instruction);
    const Order order =
        ReadOrder(l.in.Integer(barrier.memory_scope), l.in.Integer(barrier.semantics));
    if (instruction.op == OpControlBarrier) {
      ControlBarrier(l, barrier.execution_scope, order);
    } else {
      l.out.Emit(OpMemoryBarrier, 0, FenceOperands(l.out, order));
    }
    return 0;
  }
  if (instruction.op == OpGroupWaitEvents) {
    const Id scope = As<spirv::GroupWaitEvents>(instruction).scope;
    ControlBarrier(l, scope, ReadOrder(l.in.Integer(scope), std::nullopt));
    return 0;
  }
  if (instruction.op != OpGroupAsyncCopy) return std::nullopt;
  const auto copy = As<spirv::GroupAsyncCopy>(instruction);
  return CheckWorkgroupScope(l, copy.scope) ? AsyncCopy(l, copy) : 0;
}

}  // namespace spv2wgsl::legalize::kernel
