// The OpenCL.std extended instructions. Here are those that select, move lanes or touch memory; the
// rest go to floats.h and integers.h.
//
//   vload_half(i, p)     half_to_float(the 16 bits at p + i * 2)
//   shuffle(v, mask)     lanes[mask.x & 3], lanes[mask.y & 3], ..., from a copy of v
#include <algorithm>
#include <bit>

#include "legalize/producers/kernel/floats.h"
#include "legalize/producers/kernel/integers.h"
#include "legalize/producers/kernel/lowering.h"
#include "legalize/producers/kernel/rounding.h"
#include "spirv/unified1/OpenCL.std.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using enum OpenCLLIB::Entrypoints;

// The vload and vstore family.
struct Transfer {
  uint32_t instruction;
  bool stores;
  bool halves;   // Memory holds halves, and the value floats.
  bool aligned;  // Three lanes take the room of four.
};

constexpr Transfer kTransfers[] = {
    {Vloadn, false, false, false},       {Vstoren, true, false, false},
    {Vload_half, false, true, false},    {Vload_halfn, false, true, false},
    {Vloada_halfn, false, true, true},   {Vstore_half, true, true, false},
    {Vstore_half_r, true, true, false},  {Vstore_halfn, true, true, false},
    {Vstore_halfn_r, true, true, false}, {Vstorea_halfn, true, true, true},
    {Vstorea_halfn_r, true, true, true},
};

Id LowerTransfer(Lowering& l, const spirv::Instruction& instruction, const Transfer& transfer) {
  Builder& out = l.out;
  const spirv::VectorTransfer access = {instruction, transfer.stores};
  const Id type = transfer.stores ? l.in[access.data].type : instruction.type;
  const Id element = l.in.Pointee(access.pointer);
  const uint32_t size = l.in.shape(element).size;
  const uint32_t count = l.in.shape(type).lanes();
  const uint32_t stride = size * (transfer.aligned ? std::bit_ceil(count) : count);
  Address address = l.AddressOf(access.pointer, size);
  address.value =
      out.Binary(OpIAdd, address.value, out.WithConstant(OpIMul, l.Index(access.offset), stride));
  if (!transfer.halves) {
    if (!transfer.stores) return l.LoadRaw(address, type);
    l.StoreRaw(address, type, l.Value(access.data));
    return 0;
  }
  Ids lanes = transfer.stores ? l.Lanes(type, l.Value(access.data)) : Ids(count);
  for (uint32_t i = 0; i < count; ++i) {
    const Address at = l.raw.Offset(address, i * 2);
    if (transfer.stores) {
      const Id half = RoundToHalfBits(out, lanes[i], access.rounding);
      l.raw.StoreBits(at, out.Resize(half, 16));
    } else {
      lanes[i] = FromHalfBits(out, out.Resize(l.raw.LoadBits(at, 16), 32));
    }
  }
  return transfer.stores ? 0 : l.FromLanes(type, lanes);
}

Id LowerShuffle(Lowering& l, const spirv::Instruction& instruction) {
  Builder& out = l.out;
  const std::span<const Id> operands = As<spirv::ExtInst>(instruction).operands;
  const Id mask = operands.back();
  Ids choices;
  for (const Id vector : operands.first(operands.size() - 1)) {
    for (const Id lane : l.Lanes(l.in[vector].type, l.Value(vector))) {
      choices.push_back(lane);
    }
  }
  if (choices.empty()) return 0;
  const auto count = static_cast<uint32_t>(choices.size());
  const Id array = out.ArrayType(out.TypeId(choices[0]), count);
  const Id table = out.LocalVariable(array, "lanes");
  out.Store(table, out.Construct(array, choices));
  Ids lanes = l.Lanes(l.in[mask].type, l.Value(mask));
  for (Id& lane : lanes) {
    const Id index = out.WithConstant(OpBitwiseAnd, out.Resize(lane, 32), count - 1);
    const std::optional<uint64_t> known = out.ValueOf(index);
    lane = known ? choices[*known] : out.Load(out.Chain(table, {index}));
  }
  return l.FromLanes(instruction.type, lanes);
}

Id LowerCross(Builder& out, Id type, Ids vectors) {
  if (out.Lanes(type) == 3) return out.EmitGlsl(GLSLstd450Cross, type, vectors);
  const Id three = out.VectorType(out.Scalar(type), 3);
  for (Id& vector : vectors) vector = out.Emit(OpVectorShuffle, three, {vector, vector, 0, 1, 2});
  return out.Emit(OpVectorShuffle, type,
                  {out.EmitGlsl(GLSLstd450Cross, three, vectors), out.Null(three), 0, 1, 2, 3});
}

Id LowerSelection(Builder& out, uint32_t op, Id type, Ids operands) {
  operands.resize(3);
  if (op == Select) {
    // A vector chooses by each lane's top bit, a scalar by any bit.
    const Id chosen = out.Compare(out.Lanes(type) > 1 ? OpSLessThan : OpINotEqual, operands[2],
                                  out.Null(out.TypeId(operands[2])));
    return out.Select(chosen, operands[1], operands[0]);
  }
  for (Id& operand : operands)
    operand = out.Bitcast(out.Like(type, out.Int(out.Bits(type))), operand);
  const Term a(out, operands[0]);
  return out.Bitcast(type, (a ^ ((a ^ Term(out, operands[1])) & Term(out, operands[2]))).id());
}

Id LowerFloatFunction(Lowering& l, const spirv::Instruction& instruction, Ids operands) {
  const uint32_t op = As<spirv::ExtInst>(instruction).number;
  const bool relaxed = l.fast_math.IsRelaxed(instruction);
  const bool on_halves = l.in.shape(instruction.type).bits == 16;
  if (op == Nextafter && on_halves) {
    l.in.Refuse("nextafter() on halves", "step the bits of as_ushort(x)");
  } else if (op == Fma && on_halves) {
    l.in.Approximate("opencl-accuracy", "fma() on halves rounds twice, first to a float",
                     "use mad(), or fma() on floats");
  }
  const Id last = spirv::LastOperand(instruction);
  const Id second_type = l.in.ShapeOfValue(last).kind == Shape::kPointer ? l.in.Pointee(last) : 0;
  Id second_quad = 0;
  if (second_type != 0) {
    operands.pop_back();
    second_quad = l.types.Lower(second_type);
    if (l.in.shape(second_type).wide()) second_quad = l.out.Part(second_quad);
  }
  if (operands.empty()) return 0;
  Ids seconds;
  const Id first = l.PerQuad(instruction.type, operands, [&](Id type, const Ids& parts) {
    const MathResult result = ComputeMath(l.out, {op, type, parts, relaxed, second_quad});
    seconds.push_back(result.second);
    return result.first;
  });
  if (second_type != 0) {
    l.Store(last, second_type, l.out.Construct(l.types.Lower(second_type), seconds),
            l.in.shape(second_type).alignment);
  }
  return first;
}

Id LowerIntegerFunction(Lowering& l, uint32_t op, const Ids& operands) {
  const auto term = [&](size_t i) {
    return Term(l.out, operands[std::min(i, operands.size() - 1)]);
  };
  const std::optional<Term> result = IntegerFunction(op, term(0), term(1), term(2));
  if (!result) l.in.Refuse("This OpenCL.std instruction on integers", "convert them to float");
  return result ? result->id() : 0;
}

}  // namespace

std::optional<Id> LowerOpenClStd(Lowering& l, const spirv::Instruction& instruction) {
  const auto call = As<spirv::ExtInst>(instruction);
  if (instruction.op != OpExtInst || l.in[call.set].String(0) != spirv::kOpenClSet) {
    return std::nullopt;
  }
  const uint32_t op = call.number;
  if (op == Prefetch) return 0;
  if (op == Printf) {
    l.in.Warn("printf", "printf() prints nothing, and returns -1", "write to a buffer instead");
    return l.out.Uint(UINT32_MAX);
  }
  if (call.operands.empty()) return std::nullopt;
  if (op == Shuffle || op == Shuffle2) return LowerShuffle(l, instruction);
  for (const Transfer& transfer : kTransfers) {
    if (transfer.instruction == op) return LowerTransfer(l, instruction, transfer);
  }
  Ids operands;
  for (const Id id : call.operands) {
    // A second result's pointer may have no value.
    operands.push_back(l.in.ShapeOfValue(id).kind == Shape::kPointer ? 0 : l.Value(id));
  }
  const bool selects = op == Select || op == Bitselect;
  if (!selects && op != Cross && (op == Nan || l.in.HoldsFloats(call.operands[0]))) {
    return LowerFloatFunction(l, instruction, operands);
  }
  return l.PerQuad(instruction.type, operands, [&](Id type, const Ids& parts) {
    if (selects) return LowerSelection(l.out, op, type, parts);
    return op == Cross ? LowerCross(l.out, type, parts) : LowerIntegerFunction(l, op, parts);
  });
}

}  // namespace spv2wgsl::legalize::kernel
