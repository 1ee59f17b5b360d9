#include "legalize/producers/kernel/floats.h"

#include <algorithm>
#include <bit>
#include <numbers>
#include <optional>
#include <utility>

#include "legalize/producers/kernel/rounding.h"
#include "legalize/term.h"
#include "spirv/unified1/OpenCL.std.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using enum OpenCLLIB::Entrypoints;

constexpr uint32_t kSign = 0x80000000;
constexpr uint32_t kInfinity = 0x7f800000;
// WGSL states no accuracy for a larger divisor.
constexpr uint32_t kLargestDivisor = std::bit_cast<uint32_t>(0x1p126F);

// A function that is another one under a second name.
struct Synonym {
  uint32_t op;
  uint32_t same_as;
  bool relaxed;
};

// The half_ functions may be off by 8192 ulp, which of WGSL's only the exponentials keep to.
constexpr Synonym kSynonyms[] = {
    {Native_cos, Cos, true},
    {Native_exp, Exp, true},
    {Native_exp2, Exp2, true},
    {Native_exp10, Exp10, true},
    {Native_log, Log, true},
    {Native_log2, Log2, true},
    {Native_log10, Log10, true},
    {Native_powr, Powr, true},
    {Native_rsqrt, Rsqrt, true},
    {Native_sin, Sin, true},
    {Native_sqrt, Sqrt, true},
    {Native_tan, Tan, true},
    {Half_cos, Cos, false},
    {Half_exp, Exp, true},
    {Half_exp2, Exp2, true},
    {Half_exp10, Exp10, true},
    {Half_log, Log, false},
    {Half_log2, Log2, false},
    {Half_log10, Log10, false},
    {Half_powr, Powr, false},
    {Half_rsqrt, Rsqrt, false},
    {Half_sin, Sin, false},
    {Half_sqrt, Sqrt, false},
    {Half_tan, Tan, false},
    {FMax_common, Fmax, true},
    {FMin_common, Fmin, true},
    {Fast_length, Length, true},
    {Fast_distance, Distance, true},
    {Fast_normalize, Normalize, true},
};

constexpr std::pair<uint32_t, GLSLstd450> kRelaxed[] = {
    {Atan, GLSLstd450Atan},      {Atan2, GLSLstd450Atan2},       {Ceil, GLSLstd450Ceil},
    {Cos, GLSLstd450Cos},        {Cosh, GLSLstd450Cosh},         {Exp, GLSLstd450Exp},
    {Exp2, GLSLstd450Exp2},      {Floor, GLSLstd450Floor},       {Fmax, GLSLstd450FMax},
    {Fmin, GLSLstd450FMin},      {Length, GLSLstd450Length},     {Log, GLSLstd450Log},
    {Log2, GLSLstd450Log2},      {Mad, GLSLstd450Fma},           {Powr, GLSLstd450Pow},
    {Rint, GLSLstd450RoundEven}, {Rsqrt, GLSLstd450InverseSqrt}, {Sin, GLSLstd450Sin},
    {Sqrt, GLSLstd450Sqrt},      {Step, GLSLstd450Step},         {Tan, GLSLstd450Tan},
    {Trunc, GLSLstd450Trunc},    {FClamp, GLSLstd450FClamp},
};

Term Real(const Term& like, double value) {
  return like.Number(std::bit_cast<uint32_t>(static_cast<float>(value)));
}

Term Times(const Term& a, double factor) { return a.Apply(OpFMul, Real(a, factor)); }

Term Quotient(const Term& a, const Term& b) {
  return a.With({b}, [](Builder& out, const Ids& v) { return Divide(out, v[0], v[1]); });
}

Id EmitOpenClStd(Builder& out, const MathCall& call) {
  Ids operands = {out.Shared(OpExtInstImport, 0, spirv::WithString({}, spirv::kOpenClSet)),
                  call.op};
  for (const Id operand : call.operands) operands.push_back(operand);
  return out.Emit(OpExtInst, call.type, operands);
}

// A zero vector stays as it is.
Id RelaxedNormalize(Builder& out, const Ids& operands) {
  const Id type = out.TypeId(operands[0]);
  const Id length = out.EmitGlsl(GLSLstd450Length, out.Scalar(type), operands);
  const Id is_zero = out.Compare(OpFOrdEqual, length, out.Null(out.Scalar(type)));
  const Id scaled = out.Binary(OpFDiv, operands[0], out.Splat(length, out.Lanes(type)));
  return out.Select(is_zero, operands[0], scaled);
}

// The forms that OpenCL SPIR-V Environment lists for -cl-unsafe-math-optimizations.
std::optional<Term> RelaxedFormula(uint32_t op, const Term& a, const Term& b) {
  const auto power = [&](const Term& exponent, const Term& whole) {
    const Term size = a.Apply(GLSLstd450FAbs).Apply(GLSLstd450Pow, exponent);
    return (size.ToInteger() | (a.ToInteger() & (whole << 31))).ToFloat();
  };
  switch (op) {
    case Exp10:
      return Times(a, std::numbers::ln10 / std::numbers::ln2).Apply(GLSLstd450Exp2);
    case Log10:
      return Times(a.Apply(GLSLstd450Log2), std::numbers::ln2 / std::numbers::ln10);
    case Pow:
      return power(b, b.ToInteger(OpConvertFToS));
    case Pown:
      return power(b.ToFloat(OpConvertSToF), b);
    case Normalize:
      return a.With({}, RelaxedNormalize);
    default:
      return std::nullopt;
  }
}

// What is plain arithmetic, at OpenCL's full accuracy.
std::optional<Term> Formula(uint32_t op, const Term& a, const Term& b, const Term& c) {
  switch (op) {
    case Fabs:
      return a.Apply(GLSLstd450FAbs);
    case Degrees:
      return Times(a, 180 / std::numbers::pi);
    case Radians:
      return Times(a, std::numbers::pi / 180);
    case Mad:
      return a.Apply(OpFMul, b).Apply(OpFAdd, c);
    case Mix:
      return a.Apply(OpFAdd, b.Apply(OpFSub, a).Apply(OpFMul, c));
    case Smoothstep: {
      const Term t = Quotient(c.Apply(OpFSub, a), b.Apply(OpFSub, a))
                         .Apply(GLSLstd450FMax, Real(a, 0))
                         .Apply(GLSLstd450FMin, Real(a, 1));
      return t.Apply(OpFMul, t).Apply(OpFMul, Real(a, 3).Apply(OpFSub, Times(t, 2)));
    }
    case Native_divide:
      return a.Apply(OpFDiv, b);
    case Half_divide:
      return Quotient(a, b);
    case Native_recip:
      return Real(a, 1).Apply(OpFDiv, a);
    case Half_recip:
      return Quotient(Real(a, 1), a);
    case Nan:
      return ((a & 0x3fffff) | 0x7fc00000).ToFloat();
    default:
      return std::nullopt;
  }
}

MathResult ComputeOnFloats(Builder& out, MathCall call) {
  const auto* synonym = std::ranges::find(kSynonyms, call.op, &Synonym::op);
  if (synonym != std::end(kSynonyms)) {
    call.op = synonym->same_as;
    call.relaxed |= synonym->relaxed;
  }
  if (call.op == Distance) {
    call.op = Length;
    call.operands = {out.Binary(OpFSub, call.operands.front(), call.operands.back())};
  }
  if (call.op == Sincos) {
    return {ComputeOnFloats(out, {Sin, call.type, call.operands, call.relaxed}).first,
            ComputeOnFloats(out, {Cos, call.type, call.operands, call.relaxed}).first};
  }
  const auto term = [&](size_t i) {
    return Term(out, call.operands[std::min(i, call.operands.size() - 1)]);
  };
  if (call.relaxed) {
    for (const auto& [op, builtin] : kRelaxed) {
      if (op == call.op) return {out.EmitGlsl(builtin, call.type, call.operands)};
    }
    if (const auto result = RelaxedFormula(call.op, term(0), term(1))) return {result->id()};
  }
  if (const auto result = Formula(call.op, term(0), term(1), term(2))) return {result->id()};
  if (call.second_type == 0) return {EmitOpenClStd(out, call)};
  const Id second = out.LocalVariable(call.second_type, "second");
  call.operands.push_back(second);
  return {EmitOpenClStd(out, call), out.Load(second)};
}

bool IsModestConstant(Builder& out, Id value) {
  if (out[value].op == OpConstantComposite) {
    return std::ranges::all_of(out[value].From(0),
                               [&](Id lane) { return IsModestConstant(out, lane); });
  }
  return (out.ValueOf(value).value_or(kInfinity) & ~kSign) <= kLargestDivisor;
}

// An f32 quotient could still lie on the wrong side of the middle between two halves. Its upper 12
// bits leave an exact remainder, which corrects it.
Term HalfQuotient(const Term& a, const Term& b) {
  const Term guess = a.Apply(OpFDiv, b);
  const Term upper = (guess.ToInteger() & 0xfffff000).ToFloat();
  const Term rest = a.Apply(OpFSub, upper.Apply(OpFMul, b));
  const Term is_regular = (guess.ToInteger() & ~kSign) - 1 < kInfinity - 1;
  return is_regular.Choose(upper.Apply(OpFAdd, rest.Apply(OpFDiv, b)), guess);
}

}  // namespace

MathResult ComputeMath(Builder& out, MathCall call) {
  const auto widened = [&](Id type) {
    return out.IsFloat(type) ? out.Like(type, out.Float(32)) : type;
  };
  const auto narrowed = [&](Id value, Id type) {
    if (type == widened(type)) return value;
    return call.relaxed ? out.Resize(value, 16) : RoundToHalf(out, value);
  };
  uint32_t lanes = 1;
  for (const Id operand : call.operands) lanes = std::max(lanes, out.Lanes(out.TypeId(operand)));
  for (Id& operand : call.operands) operand = out.Splat(out.Resize(operand, 32), lanes);

  MathResult result = ComputeOnFloats(
      out, {call.op, widened(call.type), call.operands, call.relaxed, widened(call.second_type)});
  result = {narrowed(result.first, call.type), narrowed(result.second, call.second_type)};
  if (call.op == Fract && out.Bits(call.type) == 16) {
    // It must not round up to 1.
    const Term bits = Term(out, result.first).ToInteger();
    result.first = Equal(bits, 0x3c00).Choose(bits - 1, bits).ToFloat().id();
  }
  return result;
}

Id Divide(Builder& out, Id dividend, Id divisor) {
  const bool on_halves = out.Bits(out.TypeId(divisor)) == 16;
  if (!on_halves && IsModestConstant(out, divisor)) return out.Binary(OpFDiv, dividend, divisor);
  return out.Call("divide", {}, {dividend, divisor}, [&](const Ids& parameters) {
    out.Name(parameters[0], "dividend");
    out.Name(parameters[1], "divisor");
    const Term a = Term(out, parameters[0]).Resize(32);
    const Term b = Term(out, parameters[1]).Resize(32);
    if (on_halves) return RoundToHalf(out, HalfQuotient(a, b).id());
    const Term scale =
        ((b.ToInteger() & ~kSign) < kLargestDivisor).Choose(Real(a, 1), Real(a, 0.25));
    return a.Apply(OpFMul, scale).Apply(OpFDiv, b.Apply(OpFMul, scale)).id();
  });
}

}  // namespace spv2wgsl::legalize::kernel
