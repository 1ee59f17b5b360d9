// Atomics, barriers and asynchronous copies.
//
// A relaxed atomic's scope follows from the memory that it is on: llvm-spirv gives Workgroup even
// for the global atomics of OpenCL 1.2. Any other keeps its scope and its order, in Vulkan's terms.
#include <string>

#include "absl/strings/str_cat.h"
#include "legalize/kernel/lowering.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using Semantics = spv::MemorySemanticsMask;

constexpr uint32_t Bits(Semantics mask) { return static_cast<uint32_t>(mask); }

// What an atomic or a fence asks of the accesses around it.
struct Order {
  bool acquires = false;
  bool releases = false;
  uint32_t memory = 0;  // Vulkan's bits for storage classes.
  spv::Scope scope = spv::Scope::Device;

  bool relaxed() const { return !acquires && !releases; }
  uint32_t semantics() const {
    if (relaxed()) return 0;
    if (acquires && releases) return Bits(Semantics::AcquireRelease) | memory;
    return Bits(acquires ? Semantics::Acquire : Semantics::Release) | memory;
  }
};

// What is not known until run time asks for everything.
Order ReadOrder(std::optional<uint64_t> scope, std::optional<uint64_t> semantics) {
  const auto has = [&](Semantics any) { return (semantics.value_or(UINT32_MAX) & Bits(any)) != 0; };
  const bool both = has(Semantics::AcquireRelease | Semantics::SequentiallyConsistent);
  Order order = {both || has(Semantics::Acquire), both || has(Semantics::Release)};
  if (has(Semantics::WorkgroupMemory)) order.memory |= Bits(Semantics::WorkgroupMemory);
  if (has(Semantics::CrossWorkgroupMemory)) order.memory |= Bits(Semantics::UniformMemory);
  if (scope > static_cast<uint32_t>(spv::Scope::Device)) order.scope = spv::Scope::Workgroup;
  return order;
}

// The memory scope and the semantics of a barrier or a fence.
Ids FenceOperands(Builder& out, Order order) {
  if (order.relaxed()) order.acquires = order.releases = true;
  if (order.memory == 0) order.memory = Bits(Semantics::WorkgroupMemory);
  if (order.memory == Bits(Semantics::WorkgroupMemory)) order.scope = spv::Scope::Workgroup;
  return {out.U32(static_cast<uint32_t>(order.scope)), out.U32(order.semantics())};
}

Order OrderOfAtomic(const Source& in, const spirv::Instruction& atomic, spv::Op op) {
  if (in.has_only_relaxed_atomics()) return {};
  Order order = ReadOrder(in.Integer(atomic[1]), in.Integer(atomic[2]));
  if (op == OpAtomicCompareExchange) {
    order.acquires |= ReadOrder(std::nullopt, in.Integer(atomic[3])).acquires;
  }
  order.acquires &= op != OpAtomicStore;
  order.releases &= op != OpAtomicLoad;
  return order;
}

// The pointer, the scope and the semantics that an atomic instruction starts with. It orders the
// memory that it is on, whether or not the kernel says so.
Ids AtomicOperands(Lowering& l, spv::Op op, Id pointer, Space space, Order order) {
  order.memory |= Bits(space == kGlobal ? Semantics::UniformMemory : Semantics::WorkgroupMemory);
  const Id scope = order.relaxed() || space != kGlobal
                       ? l.memory.Scope(space)
                       : l.out.U32(static_cast<uint32_t>(order.scope));
  Ids operands = {pointer, scope, l.out.U32(order.semantics())};
  order.releases = false;  // An exchange that fails only loads.
  if (op == OpAtomicCompareExchange) operands.push_back(l.out.U32(order.semantics()));
  return operands;
}

bool CheckWorkgroupScope(Lowering& l, Id scope) {
  if (l.in.Integer(scope) == static_cast<uint32_t>(spv::Scope::Workgroup)) return true;
  l.in.Refuse("In a kernel, a barrier or copy that is not for the whole work-group",
              "Use barrier() or work_group_barrier().");
  return false;
}

// Retries `word = combine(word, value)` on floats until no other invocation came between.
// `exchange` holds the first operands of the OpAtomicCompareExchange.
Id UpdateFloat(Builder& out, spv::Op op, Ids exchange, Id value) {
  const Id word = out.Int(32);
  const Id real = out.Float(32);
  const Id retry = out.Reserve();
  const Id done = out.Reserve();
  out.Emit(OpBranch, 0, {retry});
  out.Label(retry);
  const Id old = out.Emit(OpAtomicLoad, word, {exchange[0], exchange[1], out.U32(0)});
  const Ids operands = {out.Bitcast(real, old), out.Bitcast(real, value)};
  const Id next =
      op == OpAtomicFAddEXT
          ? out.Emit(OpFAdd, real, operands)
          : out.Glsl(op == OpAtomicFMinEXT ? GLSLstd450NMin : GLSLstd450NMax, real, operands);
  exchange.insert(exchange.end(), {out.Bitcast(word, next), old});
  const Id seen = out.Emit(OpAtomicCompareExchange, word, exchange);
  out.Emit(OpBranchConditional, 0, {out.Compare(OpIEqual, seen, old), done, retry});
  out.Label(done);
  return old;
}

Id Atomic(Lowering& l, const spirv::Instruction& atomic) {
  Builder& out = l.out;
  const Id pointee = l.in.Pointee(atomic[0]);
  if (l.in.shape(pointee).size != 4) {
    l.in.Refuse("An atomic operation that is not 32 bits wide", "Use int, uint or float.");
    return 0;
  }
  const bool compares =
      atomic.op == OpAtomicCompareExchange || atomic.op == OpAtomicCompareExchangeWeak;
  const bool on_flag = atomic.op == OpAtomicFlagTestAndSet || atomic.op == OpAtomicFlagClear;
  const bool loops = atomic.op >= OpAtomicFMinEXT;
  spv::Op op = compares ? OpAtomicCompareExchange : atomic.op;
  Ids values;
  for (const Id id : atomic.From(compares ? 4 : 3)) {
    values.push_back(out.Bitcast(out.Int(32), l.Value(id)));
  }
  if (on_flag) {
    op = atomic.op == OpAtomicFlagClear ? OpAtomicStore : OpAtomicExchange;
    values = {out.U32(atomic.op == OpAtomicFlagClear ? 0 : 1)};
  }
  if (loops && values.empty()) return 0;

  const Order order = OrderOfAtomic(l.in, atomic, op);
  const auto apply = [&](Id pointer, Space space, const Ids& given) {
    Ids operands = AtomicOperands(l, loops ? OpAtomicCompareExchange : op, pointer, space, order);
    if (loops) return UpdateFloat(out, op, operands, given[0]);
    operands.insert(operands.end(), given.begin(), given.end());
    const Id result = out.Emit(op, op == OpAtomicStore ? 0 : out.Int(32), operands);
    return op == OpAtomicStore ? 0 : result;
  };
  Id result = 0;
  const std::optional<Place> place = l.places.Accessed(atomic[0], pointee);
  if (place && l.places.Typed(atomic[0]) != nullptr) {
    result = apply(out.Chain(l.Value(place->root), l.Path(*place)), kLocal, values);
  } else {
    Address address = l.AddressOf(atomic[0], 4);
    address.spaces &= ~(Only(kPrivate) | Only(kConstant));
    if (address.spaces == 0) {
      l.in.Refuse("An atomic operation on private or constant memory", "Use a plain access.");
      return 0;
    }
    std::string name = "generic_" + std::string(spirv::NameOf(op).substr(2));
    const auto scope = static_cast<uint32_t>(order.scope);
    if (!order.relaxed()) absl::StrAppend(&name, "_", scope, "_", order.semantics());
    if (loops) {
      values.push_back(address.value);
      result = out.Call("update_float",
                        {static_cast<uint32_t>(op), address.spaces, scope, order.semantics()},
                        values, [&](const Ids& parameters) {
                          return l.memory.OnWord(name, {parameters.back(), address.spaces, 4},
                                                 {parameters[0]}, apply);
                        });
    } else {
      result = l.memory.OnWord(name, address, values, apply);
    }
  }
  if (result == 0) return 0;
  return on_flag ? out.Compare(OpINotEqual, result, out.U32(0))
                 : out.Bitcast(l.types.Lower(atomic.type), result);
}

// Each work-item copies its share at once, and waiting for the event is a barrier.
Id AsyncCopy(Lowering& l, const spirv::Instruction& copy) {
  Builder& out = l.out;
  const Id element = l.in.Pointee(copy[1]);
  const Shape& shape = l.in.shape(element);
  const Address target = l.AddressOf(copy[1], shape.alignment);
  const Address source = l.AddressOf(copy[2], shape.alignment);
  const Id dense = out.U32(shape.size);
  const Id strided = out.WithConstant(OpIMul, l.Index(copy[4]), shape.size);
  const bool to_local = l.in.ShapeOf(copy[1]).storage == spv::StorageClass::Workgroup;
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
                         l.Index(copy[3]),
                         invocations};
  out.Call("work_group_copy", {element, target.spaces, source.spaces}, arguments,
           [&](const Ids& parameters) {
             out.Loop(parameters[4], parameters[5], parameters[6], [&](Id i) {
               const auto at = [&](Address address, uint32_t first) {
                 address.value = out.Binary(OpIAdd, parameters[first],
                                            out.Binary(OpIMul, i, parameters[first + 1]));
                 return address;
               };
               const Id value = l.memory.Load(at(source, 2), element);
               l.memory.Store(at(target, 0), element, value);
             });
             return Id{0};
           });
  return out.U32(0);
}

}  // namespace

std::optional<Id> LowerSynchronization(Lowering& l, const spirv::Instruction& instruction) {
  if (IsAtomic(instruction.op)) return Atomic(l, instruction);
  Builder& out = l.out;
  switch (instruction.op) {
    case OpControlBarrier:
    case OpGroupWaitEvents:
      if (CheckWorkgroupScope(l, instruction[0])) {
        const Order order =
            instruction.op == OpControlBarrier
                ? ReadOrder(l.in.Integer(instruction[1]), l.in.Integer(instruction[2]))
                : ReadOrder(l.in.Integer(instruction[0]), std::nullopt);
        const Ids fence = FenceOperands(out, order);
        out.Emit(OpControlBarrier, 0, {l.memory.Scope(kLocal), fence[0], fence[1]});
      }
      return 0;
    case OpMemoryBarrier:
      out.Emit(OpMemoryBarrier, 0,
               FenceOperands(
                   out, ReadOrder(l.in.Integer(instruction[0]), l.in.Integer(instruction[1]))));
      return 0;
    case OpGroupAsyncCopy:
      return CheckWorkgroupScope(l, instruction[0]) ? AsyncCopy(l, instruction) : 0;
    default:
      return std::nullopt;
  }
}

}  // namespace spv2wgsl::legalize::kernel
