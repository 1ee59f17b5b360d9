// The OpenCL.std extended instructions. Those that work lane by lane are formulas (library.cc);
// here are the ones that cross lanes or touch memory.
#include <algorithm>
#include <bit>
#include <string>

#include "legalize/kernel/formula.h"
#include "legalize/kernel/lowering.h"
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

constexpr std::pair<uint32_t, std::string_view> kApproximations[] = {
    {Fma, "may round twice"},
    {Lgamma, "loses relative accuracy near its zeros"},
    {Lgamma_r, "loses relative accuracy near its zeros"},
    {Tgamma, "is less accurate than OpenCL requires"},
};

Id LowerTransfer(Lowering& l, const load::Instruction& instruction, const Transfer& transfer) {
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
      const Id half = ApplyFormula(out, "float_to_half", {lanes[i], out.U32(instruction[5])});
      l.memory.StoreBits(at, out.Resize(half, 16));
    } else {
      lanes[i] = ApplyFormula(out, "half_to_float", {out.Resize(l.memory.LoadBits(at, 16), 32)});
    }
  }
  return transfer.stores ? 0 : l.FromLanes(type, lanes);
}

Id LowerShuffle(Lowering& l, const load::Instruction& instruction) {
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

// length, distance and normalize. Unlike WGSL's, the exact ones may not overflow or underflow on
// the way, and a zero vector normalizes to itself.
Id LowerNorm(Builder& out, uint32_t op, Id type, const Ids& operands) {
  Id vector = out.Resize(operands[0], 32);
  if (operands.size() > 1) vector = out.Binary(OpFSub, vector, out.Resize(operands[1], 32));
  const Id real = out.Float(32);
  const uint32_t lanes = out.Lanes(out.TypeOf(vector));
  Id scale = 0;
  Id scaled = vector;
  if (op == Length || op == Distance || op == Normalize) {
    const Id square = out.Emit(lanes == 1 ? OpFMul : OpDot, real, {vector, vector});
    scale = ApplyFormula(out, "length_scale", {square});
    scaled = out.Binary(OpFMul, vector, out.Splat(scale, lanes));
  }
  Id result = out.Glsl(GLSLstd450Length, real, {scaled});
  if (op == Normalize || op == Fast_normalize) {
    const Id is_zero = out.Compare(OpFOrdEqual, result, out.Null(real));
    result = out.Select(is_zero, vector, out.Binary(OpFDiv, scaled, out.Splat(result, lanes)));
  } else if (scale != 0) {
    result = out.Binary(OpFDiv, result, scale);
  }
  return out.Resize(result, out.Bits(type));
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
  return out.Bitcast(type, ApplyFormula(out, "bitselect", operands));
}

Id LowerFormula(Lowering& l, const load::Instruction& instruction, const Formula& formula) {
  const std::string name(formula.name);
  for (const auto& [op, flaw] : kApproximations) {
    if (op != formula.instruction) continue;
    l.in.Warn("opencl-accuracy", "in WGSL, " + name + "() " + std::string(flaw),
              "Check that the kernel does not depend on the last bits.");
  }
  if (formula.instruction == Nextafter && l.in.shape(instruction.type).bits == 16) {
    l.in.Refuse("nextafter() on halves", "Step the bits of as_ushort(x).");
  }
  const Id last = instruction[instruction.size - 1];
  const bool has_second = l.in.ShapeOf(last).kind == Shape::kPointer;
  Ids operands;
  for (uint32_t i = 2; i + (has_second ? 1 : 0) < instruction.size; ++i) {
    operands.push_back(l.Value(instruction[i]));
  }
  const auto apply = [&](const std::string& formula_name, Id type) {
    return l.PerQuad(type, operands, [&](Id quad, const Ids& parts) {
      return ApplyFormulaAs(l.out, formula_name, quad, parts);
    });
  };
  if (has_second) {
    const Id type = l.in.Pointee(last);
    l.Store(last, type, apply(name + "_second", type), l.in.shape(type).alignment);
  }
  return apply(name, instruction.type);
}

}  // namespace

std::optional<Id> LowerOpenClStd(Lowering& l, const load::Instruction& instruction) {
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
  for (const Formula& formula : Library()) {
    if (formula.instruction == op) return LowerFormula(l, instruction, formula);
  }
  const bool is_norm = op >= Distance && op <= Fast_normalize;
  if (!is_norm && op != Cross && op != Select && op != Bitselect) return std::nullopt;
  Ids operands;
  for (const Id id : instruction.From(2)) operands.push_back(l.Value(id));
  return l.PerQuad(instruction.type, operands, [&](Id type, const Ids& parts) {
    if (is_norm) return LowerNorm(l.out, op, type, parts);
    return op == Cross ? LowerCross(l.out, type, parts) : LowerSelection(l.out, op, type, parts);
  });
}

}  // namespace spv2wgsl::legalize::kernel
