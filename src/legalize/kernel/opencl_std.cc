// The OpenCL.std extended instructions. Here are those that select, move lanes or touch memory; the
// rest go to floats.h and integers.h.
#include <algorithm>
#include <bit>

#include "legalize/kernel/floats.h"
#include "legalize/kernel/integers.h"
#include "legalize/kernel/lowering.h"
#include "legalize/kernel/rounding.h"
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
  const uint32_t first = transfer.stores ? 3 : 2;  // The offset, then the pointer.
  const Id type = transfer.stores ? l.in[instruction[2]].type : instruction.type;
  const Id element = l.in.Pointee(instruction[first + 1]);
  const uint32_t size = l.in.shape(element).size;
  const uint32_t count = l.in.shape(type).lanes();
  const uint32_t stride = size * (transfer.aligned ? std::bit_ceil(count) : count);
  Address address = l.AddressOf(instruction[first + 1], size);
  address.value = out.Binary(OpIAdd, address.value,
                             out.WithConstant(OpIMul, l.Index(instruction[first]), stride));
  if (!transfer.halves) {
    if (!transfer.stores) return l.memory.Load(address, type);
    l.memory.Store(address, type, l.Value(instruction[2]));
    return 0;
  }
  Ids lanes = transfer.stores ? l.Lanes(type, l.Value(instruction[2])) : Ids(count);
  for (uint32_t i = 0; i < count; ++i) {
    const Address at = l.memory.Offset(address, i * 2);
    if (transfer.stores) {
      // An absent rounding mode reads as 0, to even, which is the default.
      const Id half =
          RoundToHalfBits(out, lanes[i], static_cast<spv::FPRoundingMode>(instruction[5]));
      l.memory.StoreBits(at, out.Resize(half, 16));
    } else {
      lanes[i] = FromHalfBits(out, out.Resize(l.memory.LoadBits(at, 16), 32));
    }
  }
  return transfer.stores ? 0 : l.FromLanes(type, lanes);
}

Id LowerShuffle(Lowering& l, const spirv::Instruction& instruction) {
  Builder& out = l.out;
  const Id mask = instruction[instruction.size - 1];
  Ids choices;
  for (uint32_t i = 2; i + 1 < instruction.size; ++i) {
    for (const Id lane : l.Lanes(l.in[instruction[i]].type, l.Value(instruction[i]))) {
      choices.push_back(lane);
    }
  }
  if (choices.empty()) return 0;
  const auto count = static_cast<uint32_t>(choices.size());
  const Id table =
      out.Variable(spv::StorageClass::Function, out.Array(out.TypeOf(choices[0]), count), "lanes");
  out.Store(table, out.Construct(out[out.TypeOf(table)][1], choices));
  Ids lanes = l.Lanes(l.in[mask].type, l.Value(mask));
  for (Id& lane : lanes) {
    const Id index = out.WithConstant(OpBitwiseAnd, out.Resize(lane, 32), count - 1);
    const std::optional<uint64_t> known = out.ValueOf(index);
    lane = known ? choices[*known] : out.Load(out.Chain(table, {index}));
  }
  return l.FromLanes(instruction.type, lanes);
}

Id LowerCross(Builder& out, Id type, Ids vectors) {
  if (out.Lanes(type) == 3) return out.Glsl(GLSLstd450Cross, type, vectors);
  const Id three = out.Vector(out.Scalar(type), 3);
  for (Id& vector : vectors) vector = out.Emit(OpVectorShuffle, three, {vector, vector, 0, 1, 2});
  return out.Emit(OpVectorShuffle, type,
                  {out.Glsl(GLSLstd450Cross, three, vectors), out.Null(three), 0, 1, 2, 3});
}

Id LowerSelection(Builder& out, uint32_t op, Id type, Ids operands) {
  operands.resize(3);
  if (op == Select) {
    // A vector chooses by each lane's top bit, a scalar by any bit.
    const Id chosen = out.Compare(out.Lanes(type) > 1 ? OpSLessThan : OpINotEqual, operands[2],
                                  out.Null(out.TypeOf(operands[2])));
    return out.Select(chosen, operands[1], operands[0]);
  }
  for (Id& operand : operands)
    operand = out.Bitcast(out.Like(type, out.Int(out.Bits(type))), operand);
  const Term a(out, operands[0]);
  return out.Bitcast(type, (a ^ ((a ^ Term(out, operands[1])) & Term(out, operands[2]))).id());
}

Id LowerFloatFunction(Lowering& l, const spirv::Instruction& instruction, Ids operands) {
  const uint32_t op = instruction[1];
  const bool relaxed = l.fast_math.IsRelaxed(instruction);
  const bool on_halves = l.in.shape(instruction.type).bits == 16;
  if (op == Nextafter && on_halves) {
    l.in.Refuse("nextafter() on halves", "Step the bits of as_ushort(x).");
  } else if (op == Fma && on_halves) {
    l.in.Approximate("opencl-accuracy", "fma() on halves rounds twice, first to a float",
                     "use mad(), or fma() on floats");
  }
  const Id last = instruction[instruction.size - 1];
  const Id second_type = l.in.ShapeOf(last).kind == Shape::kPointer ? l.in.Pointee(last) : 0;
  Id second_quad = 0;
  if (second_type != 0) {
    operands.pop_back();
    second_quad = l.types.Lower(second_type);
    if (l.in.shape(second_type).wide()) second_quad = l.out[second_quad][0];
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
  if (!result) l.in.Refuse("This OpenCL.std instruction on integers", "Convert them to float.");
  return result ? result->id() : 0;
}

}  // namespace

std::optional<Id> LowerOpenClStd(Lowering& l, const spirv::Instruction& instruction) {
  if (instruction.op != OpExtInst || l.in[instruction[0]].String(0) != "OpenCL.std") {
    return std::nullopt;
  }
  const uint32_t op = instruction[1];
  if (op == Prefetch) return 0;
  if (op == Printf) {
    l.in.Warn("printf", "printf() prints nothing, and returns -1", "Write to a buffer instead.");
    return l.out.U32(UINT32_MAX);
  }
  if (instruction.size < 3) return std::nullopt;
  if (op == Shuffle || op == Shuffle2) return LowerShuffle(l, instruction);
  for (const Transfer& transfer : kTransfers) {
    if (transfer.instruction == op) return LowerTransfer(l, instruction, transfer);
  }
  Ids operands;
  for (const Id id : instruction.From(2)) {
    // A second result's pointer may have no value.
    operands.push_back(l.in.ShapeOf(id).kind == Shape::kPointer ? 0 : l.Value(id));
  }
  const bool selects = op == Select || op == Bitselect;
  if (!selects && op != Cross && (op == Nan || l.in.HoldsFloats(instruction[2]))) {
    return LowerFloatFunction(l, instruction, operands);
  }
  return l.PerQuad(instruction.type, operands, [&](Id type, const Ids& parts) {
    if (selects) return LowerSelection(l.out, op, type, parts);
    return op == Cross ? LowerCross(l.out, type, parts) : LowerIntegerFunction(l, op, parts);
  });
}

}  // namespace spv2wgsl::legalize::kernel
