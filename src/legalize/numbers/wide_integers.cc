#include "legalize/numbers/wide_integers.h"

#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "legalize/library_functions.h"
#include "legalize/numbers/lowering.h"
#include "spirv/unified1/GLSL.std.450.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize {
namespace {

using enum spv::Op;
using numbers::Sign;
using spirv::As;
using spirv::IsOneOf;
using spirv::Node;
using spirv::Shape;
using spirv::Words;

// An instruction on 64-bit scalars that one function of the library does.
struct Function {
  spv::Op op;
  std::string_view name;
  uint32_t glsl = 0;
  bool gives_word = false;  // A u32, whatever the instruction's result is.
};

constexpr Function kFunctions[] = {
    {OpIAdd, "i64_add"},
    {OpISub, "i64_sub"},
    {OpIMul, "i64_mul"},
    {OpSNegate, "i64_neg"},
    {OpUDiv, "u64_div"},
    {OpSDiv, "i64_div"},
    {OpUMod, "u64_rem"},
    {OpSRem, "i64_rem"},
    {OpSMod, "i64_mod"},
    {OpIEqual, "i64_equal"},
    {OpULessThan, "u64_less"},
    {OpSLessThan, "i64_less"},
    {OpShiftLeftLogical, "i64_shl"},
    {OpShiftRightLogical, "u64_shr"},
    {OpShiftRightArithmetic, "i64_shr"},
    {OpBitFieldInsert, "i64_insert_bits"},
    {OpBitFieldUExtract, "u64_extract_bits"},
    {OpBitFieldSExtract, "i64_extract_bits"},
    {OpBitReverse, "i64_reverse"},
    {.op = OpBitCount, .name = "i64_count_bits", .gives_word = true},
    {OpExtInst, "i64_abs", GLSLstd450SAbs},
    {OpExtInst, "i64_sign", GLSLstd450SSign},
    {OpExtInst, "u64_min", GLSLstd450UMin},
    {OpExtInst, "i64_min", GLSLstd450SMin},
    {OpExtInst, "u64_max", GLSLstd450UMax},
    {OpExtInst, "i64_max", GLSLstd450SMax},
    {OpExtInst, "u64_clamp", GLSLstd450UClamp},
    {OpExtInst, "i64_clamp", GLSLstd450SClamp},
    {.op = OpExtInst, .name = "i64_find_lsb", .glsl = GLSLstd450FindILsb, .gives_word = true},
    {.op = OpExtInst, .name = "i64_find_msb", .glsl = GLSLstd450FindSMsb, .gives_word = true},
    {.op = OpExtInst, .name = "u64_find_msb", .glsl = GLSLstd450FindUMsb, .gives_word = true},
};

// A comparison in terms of one that the library has.
struct Comparison {
  spv::Op op;
  spv::Op base;
  bool swapped = false;
  bool negated = false;
};

constexpr Comparison kComparisons[] = {
    {.op = OpINotEqual, .base = OpIEqual, .negated = true},
    {.op = OpUGreaterThan, .base = OpULessThan, .swapped = true},
    {.op = OpSGreaterThan, .base = OpSLessThan, .swapped = true},
    {.op = OpUGreaterThanEqual, .base = OpULessThan, .negated = true},
    {.op = OpSGreaterThanEqual, .base = OpSLessThan, .negated = true},
    {.op = OpULessThanEqual, .base = OpULessThan, .swapped = true, .negated = true},
    {.op = OpSLessThanEqual, .base = OpSLessThan, .swapped = true, .negated = true},
};

bool IsWide(uint32_t bits) { return bits == 64; }

class WideLowering : public numbers::Lowering {
 public:
  WideLowering(const spirv::Module& module, Notes& all_notes)
      : Lowering(module, all_notes, IsWide), library_(out, all_notes) {}

  bool Rewrite(Node& inst) {
    const spv::Op op = inst.op;
    if (op == OpSwitch) return Switch(inst);
    if (op == OpBitcast) return Bitcast(inst);
    if (op == OpCompositeConstruct) return Construct(inst);
    // WGSL holds a vector of these as an array, and cannot select between arrays.
    if (op == OpSelect) return ShapeOf(inst.type).rows > 1 && Scalarize(inst);
    if (spirv::IsNumericConversion(op)) return Convert(inst);
    if (spirv::IsExtendedArithmetic(op)) return ExtendedArithmetic(inst);
    if (spirv::IsIntegerDot(op) && Concerns(inst.type)) {
      return Refuse(inst, {"a 64-bit integer dot product", "multiply and add the components"});
    }
    if (spirv::IsSubgroupOperation(op) && ConcernsValue(As<spirv::SubgroupOperation>(inst).value)) {
      return Subgroup(inst);
    }
    const uint32_t glsl = numbers::GlslNumber(out, inst);
    if (glsl == GLSLstd450Ldexp) return Exponent(inst);
    if (!ConcernsValue(inst[FirstOperand(inst)])) return WorkInWords(inst);

    if (IsOneOf(op, OpBitwiseAnd, OpBitwiseOr, OpBitwiseXor, OpNot)) return Bitwise(inst);
    for (const Comparison& comparison : kComparisons) {
      if (comparison.op == op) return Compare(inst, comparison);
    }
    for (const Function& function : kFunctions) {
      if (function.op == op && function.glsl == glsl) return Compute(inst, function);
    }
    // What is left of the extended instructions would lose its high words. The emitter refuses it.
    return op != OpExtInst && WorkInWords(inst);
  }

 private:
  static uint32_t FirstOperand(const Node& inst) {
    return inst.op == OpExtInst ? spirv::ExtInst::kFirstOperand : 0;
  }

  Id Call(Notes::LibraryFunction callee, Id type, Words arguments,
          const LibraryFunctions::Body& body) {
    return Note(library_.Call(callee, type, arguments, body));
  }

  // Of a function whose body is that one instruction.
  Id Call(Notes::LibraryFunction callee, Id type, Words arguments) {
    return Call(callee, type, arguments,
                [&](Words parameters) { return out.Emit(callee.op, type, parameters); });
  }

  Id Split(Id scalar) { return Step(OpBitcast, WordsType(2), {scalar}); }

  Id Join(Id type, Id low, Id high) {
    return Step(OpBitcast, type, {Step(OpCompositeConstruct, WordsType(2), {low, high})});
  }

  bool Refuse(const Node& inst, Notes::Refusal refusal) {
    notes.refusals[inst.id] = refusal;
    return false;
  }

  bool Scalarize(Node& inst) {
    return Define(inst, Componentwise(inst.type, [&](uint32_t component) {
                    std::vector<uint32_t> operands(inst.words, inst.words + inst.size);
                    for (uint32_t i = FirstOperand(inst); i < inst.size; ++i) {
                      operands[i] = Component(operands[i], component);
                    }
                    return Step(inst.op, out.Scalar(inst.type), operands);
                  }));
  }

  bool Bitwise(Node& inst) {
    if (ShapeOf(inst.type).rows > 1) return Scalarize(inst);
    std::vector<Id> pairs;
    for (const Id operand : inst.From(0)) pairs.push_back(Split(operand));
    return Define(inst, Step(OpBitcast, inst.type, {Step(inst.op, WordsType(2), pairs)}));
  }

  bool Compare(Node& inst, const Comparison& comparison) {
    if (ShapeOf(inst.type).rows > 1) return Scalarize(inst);
    auto operands = As<spirv::Binary>(inst);
    if (comparison.swapped) std::swap(operands.left, operands.right);
    const Id holds = Step(comparison.base, inst.type, {operands.left, operands.right});
    return Define(inst, comparison.negated ? Step(OpLogicalNot, inst.type, {holds}) : holds);
  }

  bool Compute(Node& inst, const Function& function) {
    for (uint32_t i = numbers::FirstCount(inst); i < inst.size; ++i) {
      out.SetOperand(inst, i, ToWords(inst[i], Sign::kUnsigned));
    }
    if (ShapeOf(inst.type).rows > 1) return Scalarize(inst);
    const Id type = function.gives_word ? out.UintType() : inst.type;
    const auto native = [&](Words parameters) {
      if (function.glsl == 0) return out.Emit(inst.op, type, parameters);
      const Id result = out.EmitGlsl(function.glsl, inst.type, parameters);
      return function.gives_word ? out.Emit(OpUConvert, type, {result}) : result;
    };
    Id result = Call({function.name, inst.op}, type, inst.From(FirstOperand(inst)), native);
    // A bit that was not found is -1.
    if (function.gives_word && Concerns(inst.type)) result = ToWords(result, Sign::kSigned);
    return Define(inst, Resize(result, inst.type, Sign::kSigned));
  }

  bool ExtendedArithmetic(Node& inst) {
    const auto operands = As<spirv::Binary>(inst);
    const Id a = operands.left;
    const Id b = operands.right;
    const Id type = out[a].type;
    const Id scalar = out.Scalar(type);
    const bool multiplies = spirv::IsExtendedMultiply(inst.op);
    const bool adds = inst.op == OpIAddCarry;
    const Id low = out.Emit(multiplies ? OpIMul : adds ? OpIAdd : OpISub, type, {a, b});
    const auto high_product = [&](uint32_t i) {
      const auto native = [&](Words parameters) {
        const Id pair = out.Shared(OpTypeStruct, 0, {scalar, scalar});
        return out.Emit(OpCompositeExtract, scalar, {out.Emit(inst.op, pair, parameters), 1});
      };
      return Call({inst.op == OpUMulExtended ? "u64_mul_high" : "i64_mul_high", inst.op}, scalar,
                  {Component(a, i), Component(b, i)}, native);
    };
    const auto carry = [&](uint32_t i) {
      const Id boolean = out.BoolType();
      const Id wrapped =
          Step(OpULessThan, boolean, {Component(adds ? low : a, i), Component(adds ? a : low, i)});
      const Id bit = Step(OpSelect, out.UintType(), {wrapped, out.Uint(1), out.Uint(0)});
      return Join(scalar, bit, out.Uint(0));
    };
    const Id high =
        Keep(multiplies ? Componentwise(type, high_product) : Componentwise(type, carry));
    return Define(inst, Step(OpCompositeConstruct, inst.type, {low, high}));
  }

  bool Convert(Node& inst) {
    const Id source = As<spirv::Unary>(inst).operand;
    const bool is_signed = spirv::IsSignedConversion(inst.op);
    if (!ConcernsValue(source)) return ToWide(inst, source, is_signed);
    if (ShapeOf(inst.type).Of(OpTypeFloat)) return ToFloat(inst, source, is_signed);
    if (Concerns(inst.type)) return Define(inst, Step(OpBitcast, inst.type, {source}));
    const Id low = Componentwise(WordsLike(inst.type, Sign::kUnsigned), [&](uint32_t i) {
      return Component(Split(Component(source, i)), 0);
    });
    return Define(inst, Resize(low, inst.type, Sign::kUnsigned));
  }

  bool ToWide(Node& inst, Id source, bool is_signed) {
    const Shape from = ShapeOfValue(source);
    if (from.Of(OpTypeFloat) && from.bits != 32) {
      source = out.Emit(OpFConvert, out.VectorType(out.FloatType(32), from.rows), {source});
    } else if (from.Of(OpTypeInt) && (from.bits != 32 || from.is_signed != is_signed)) {
      source = Keep(ToWords(source, is_signed ? Sign::kSigned : Sign::kUnsigned));
    }
    if (from.rows > 1) Keep(source);
    const Id scalar = out.Scalar(inst.type);
    const auto widen = [&](uint32_t i) {
      const Id part = Component(source, i);
      if (from.Of(OpTypeFloat)) {
        return Call({is_signed ? "i64_from_f32" : "u64_from_f32", inst.op}, scalar, {part});
      }
      return is_signed ? Call({"i64_from_i32", inst.op}, scalar, {part})
                       : Join(scalar, part, out.Uint(0));
    };
    return Define(inst, Componentwise(inst.type, widen));
  }

  // An f32 holds exactly each integer in the range of an f16, so nothing is rounded twice.
  bool ToFloat(Node& inst, Id source, bool is_signed) {
    const Id scalar = out.Scalar(inst.type);
    const auto convert = [&](uint32_t i) {
      const Id single = Call({is_signed ? "i64_to_f32" : "u64_to_f32", inst.op}, out.FloatType(32),
                             {Component(source, i)});
      for (const auto rule : {spv::Decoration::FPRoundingMode, spv::Decoration::FPFastMathMode}) {
        if (const auto mode = out.original().Decoration(inst.id, rule)) {
          out.Decorate(single, rule, {*mode});
        }
      }
      return ShapeOf(scalar).bits == 32 ? single : Step(OpFConvert, scalar, {single});
    };
    return Define(inst, Componentwise(inst.type, convert));
  }

  bool Bitcast(Node& inst) {
    const Id source = As<spirv::Unary>(inst).operand;
    const bool from_wide = ConcernsValue(source);
    const Shape other = from_wide ? ShapeOf(inst.type) : ShapeOfValue(source);
    // Pointers and doubles are refused by their types.
    if (!other.IsNumbers() || other.bits == 64 || other == ShapeOf(WordsType(2))) return false;
    if (other.bits * other.rows == 64) {
      return Define(inst, Step(OpBitcast, inst.type, {Step(OpBitcast, WordsType(2), {source})}));
    }
    // Only words make a vector as long as two of these. Longer vectors are refused by their types.
    if (other.bits != 32) return false;
    const Id scalar = out.Scalar(inst.type);
    const auto cast = [&](Id part, Id type) {
      return ShapeOfValue(part) == ShapeOf(type) ? part : Step(OpBitcast, type, {part});
    };
    const auto word = [&](uint32_t i) {
      return cast(Component(Split(Component(source, i / 2)), i % 2), scalar);
    };
    const auto pair = [&](uint32_t i) {
      const Id low = cast(Component(source, 2 * i), out.UintType());
      return Join(scalar, low, cast(Component(source, 2 * i + 1), out.UintType()));
    };
    return Define(inst,
                  from_wide ? Componentwise(inst.type, word) : Componentwise(inst.type, pair));
  }

  // An array cannot be made of shorter arrays, as a vector can of vectors.
  bool Construct(Node& inst) {
    if (!Concerns(inst.type) || inst.size >= ShapeOf(inst.type).rows) return false;
    std::vector<Id> parts;
    for (const Id operand : inst.From(0)) {
      for (uint32_t i = 0; i < ShapeOfValue(operand).rows; ++i) {
        parts.push_back(Component(operand, i));
      }
    }
    const bool changed = parts.size() != inst.size;
    out.SetOperands(inst, parts);
    return changed;
  }

  // The low word of a large exponent could be any number, so it is clamped.
  bool Exponent(Node& inst) {
    const Id exponent = As<spirv::ExtInst>(inst).operands.back();
    const Id scalar = out.Scalar(out[exponent].type);
    const Id word = out.IntType(32, true);
    const auto native = [&](Words parameters) {
      const Id lowest = out.Constant(scalar, static_cast<uint64_t>(int64_t{INT16_MIN}));
      const Id clamped = out.EmitGlsl(GLSLstd450SClamp, scalar,
                                      {parameters[0], lowest, out.Constant(scalar, INT16_MAX)});
      return out.Emit(OpSConvert, word, {clamped});
    };
    const Id words = Componentwise(WordsLike(out[exponent].type, Sign::kSigned), [&](uint32_t i) {
      return Call({"i64_exponent", OpSConvert}, word, {Component(exponent, i)}, native);
    });
    out.SetOperand(inst, inst.size - 1, words);
    return true;
  }

  // The selector becomes the number of the case that it matches, or 0.
  bool Switch(Node& inst) {
    const auto old = As<spirv::Switch>(inst);
    std::vector<uint32_t> operands = {out.Uint(0), old.default_target};
    // Two cases for one value keep one number, for which the emitter refuses them.
    absl::flat_hash_map<uint64_t, uint32_t> numbers;
    const Id boolean = out.BoolType();
    for (uint32_t i = 0; i < old.Count(64); ++i) {
      const uint64_t value = old.Literal(i, 64);
      const auto next = static_cast<uint32_t>(numbers.size() + 1);
      const uint32_t number = numbers.try_emplace(value, next).first->second;
      const Id matches =
          Step(OpIEqual, boolean, {old.selector, out.Constant(out[old.selector].type, value)});
      operands[0] = out.Emit(OpSelect, out.UintType(), {matches, out.Uint(number), operands[0]});
      operands.insert(operands.end(), {number, old.Label(i, 64)});
    }
    out.SetOperands(inst, operands);
    return true;
  }

  // The two words move between invocations, and combine bit by bit, as a vector does.
  bool Subgroup(Node& inst) {
    const auto operation = As<spirv::SubgroupOperation>(inst);
    if (spirv::IsSubgroupArithmetic(inst.op) &&
        !IsOneOf(inst.op, OpGroupNonUniformBitwiseAnd, OpGroupNonUniformBitwiseOr,
                 OpGroupNonUniformBitwiseXor)) {
      return Refuse(inst, {"subgroup arithmetic on 64-bit integers", "work on the two halves"});
    }
    if (ShapeOfValue(operation.value).rows > 1) {
      return Refuse(inst, {"a subgroup operation on a vector of 64-bit integers", "use scalars"});
    }
    out.SetOperand(inst, operation.value_position, Split(operation.value));
    if (!Concerns(inst.type)) return true;
    return Define(inst, Step(OpBitcast, inst.type, {Step(inst.op, WordsType(2), inst.From(0))}));
  }

  LibraryFunctions library_;
};

bool Needed(const spirv::Module& module, const Context&) {
  return numbers::Lowering::IsDeclared(module, IsWide);
}

std::unique_ptr<spirv::Module> Run(const spirv::Module& module, Context& context) {
  WideLowering lowering(module, context.notes);
  return lowering.Run([&](Node& inst) { return lowering.Rewrite(inst); });
}

}  // namespace

constexpr Pass kLowerWideIntegers = {"wide-integers", Needed, Run};

}  // namespace spv2wgsl::legalize
