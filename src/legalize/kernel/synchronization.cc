// Atomics, barriers and asynchronous copies.
//
// An atomic's scope follows from the memory that it is on: llvm-spirv gives Workgroup even for the
// global atomics of OpenCL 1.2.
#include <string>

#include "legalize/kernel/lowering.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using Semantics = spv::MemorySemanticsMask;

constexpr uint32_t Bits(Semantics mask) { return static_cast<uint32_t>(mask); }

constexpr uint32_t kOrdering = Bits(Semantics::Acquire) | Bits(Semantics::Release) |
                               Bits(Semantics::AcquireRelease) |
                               Bits(Semantics::SequentiallyConsistent);

// Vulkan's semantics for a barrier. What is not known until run time covers all memory.
Id BarrierSemantics(Builder& out, std::optional<uint64_t> semantics) {
  const uint64_t given = semantics.value_or(UINT32_MAX);
  uint32_t memory = given & Bits(Semantics::WorkgroupMemory);
  if ((given & Bits(Semantics::CrossWorkgroupMemory)) != 0)
    memory |= Bits(Semantics::UniformMemory);
  return out.U32(Bits(Semantics::AcquireRelease) |
                 (memory != 0 ? memory : Bits(Semantics::WorkgroupMemory)));
}

bool CheckWorkgroupScope(Lowering& l, Id scope) {
  if (l.in.Integer(scope) == static_cast<uint32_t>(spv::Scope::Workgroup)) return true;
  l.in.Refuse("In a kernel, a barrier or copy that is not for the whole work-group",
              "Use barrier() or work_group_barrier().");
  return false;
}

// Retries `word = combine(word, value)` on floats until no other invocation came between.
Id UpdateFloat(Builder& out, spv::Op op, Id pointer, Id scope, Id value) {
  const Id word = out.Int(32);
  const Id real = out.Float(32);
  const Id relaxed = out.U32(0);
  const Id retry = out.Reserve();
  const Id done = out.Reserve();
  out.Emit(OpBranch, 0, {retry});
  out.Label(retry);
  const Id old = out.Emit(OpAtomicLoad, word, {pointer, scope, relaxed});
  const Ids operands = {out.Bitcast(real, old), out.Bitcast(real, value)};
  const Id next =
      op == OpAtomicFAddEXT
          ? out.Emit(OpFAdd, real, operands)
          : out.Glsl(op == OpAtomicFMinEXT ? GLSLstd450NMin : GLSLstd450NMax, real, operands);
  const Id seen = out.Emit(OpAtomicCompareExchange, word,
                           {pointer, scope, relaxed, relaxed, out.Bitcast(word, next), old});
  out.Emit(OpBranchConditional, 0, {out.Compare(OpIEqual, seen, old), done, retry});
  out.Label(done);
  return old;
}

Id Atomic(Lowering& l, const load::Instruction& atomic) {
  Builder& out = l.out;
  const Id pointee = l.in.Pointee(atomic[0]);
  if (l.in.shape(pointee).size != 4) {
    l.in.Refuse("An atomic operation that is not 32 bits wide", "Use int, uint or float.");
    return 0;
  }
  if ((l.in.Integer(atomic[2]).value_or(UINT32_MAX) & kOrdering) != 0) {
    l.in.Warn("atomic-order", "WebGPU's atomics are relaxed, so this one orders no other access",
              "Use memory_order_relaxed, and a barrier where order matters.");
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

  const auto apply = [&](Id pointer, Space space, const Ids& given) {
    if (loops) return UpdateFloat(out, op, pointer, l.memory.Scope(space), given[0]);
    Ids operands = {pointer, l.memory.Scope(space), out.U32(0)};
    if (compares) operands.push_back(out.U32(0));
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
    const std::string name = "generic_" + std::string(load::NameOf(op).substr(2));
    if (loops) {
      values.push_back(address.value);
      result = out.Call("update_float", {static_cast<uint32_t>(op), address.spaces}, values,
                        [&](const Ids& parameters) {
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
Id AsyncCopy(Lowering& l, const load::Instruction& copy) {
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

std::optional<Id> LowerSynchronization(Lowering& l, const load::Instruction& instruction) {
  if (IsAtomic(instruction.op)) return Atomic(l, instruction);
  Builder& out = l.out;
  switch (instruction.op) {
    case OpControlBarrier:
    case OpGroupWaitEvents:
      if (CheckWorkgroupScope(l, instruction[0])) {
        const Id scope = l.memory.Scope(kLocal);
        const std::optional<uint64_t> semantics =
            instruction.op == OpControlBarrier ? l.in.Integer(instruction[2]) : std::nullopt;
        out.Emit(OpControlBarrier, 0, {scope, scope, BarrierSemantics(out, semantics)});
      }
      return 0;
    case OpMemoryBarrier: {
      const uint64_t scope = l.in.Integer(instruction[0]).value_or(0);
      const bool device = scope < static_cast<uint32_t>(spv::Scope::Workgroup);
      out.Emit(OpMemoryBarrier, 0,
               {l.memory.Scope(device ? kGlobal : kLocal),
                BarrierSemantics(out, l.in.Integer(instruction[1]))});
      return 0;
    }
    case OpGroupAsyncCopy:
      return CheckWorkgroupScope(l, instruction[0]) ? AsyncCopy(l, instruction) : 0;
    default:
      return std::nullopt;
  }
}

}  // namespace spv2wgsl::legalize::kernel
