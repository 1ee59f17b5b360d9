#include "legalize/producers/kernel/integers.h"

#include "spirv/constant_folder.h"
#include "spirv/unified1/OpenCL.std.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using enum OpenCLLIB::Entrypoints;

Term LowWord(const Term& a) { return a.Resize(32); }
Term HighWord(const Term& a) { return (a >> 32).Resize(32); }
Term SignedHalf(const Term& a) { return a.Apply(OpShiftRightArithmetic, 1); }
// All ones if `a` is negative, else zero.
Term Signs(const Term& a) { return a.Apply(OpShiftRightArithmetic, a.bits() - 1); }

// The signed limit on the side of `a`.
Term Limit(const Term& a) { return Signs(a) ^ spirv::Highest(a.bits(), /*is_signed=*/true); }

Term AddSaturated(const Term& a, const Term& b) { return a + b.Apply(GLSLstd450UMin, ~a); }

Term UnsignedHigh(const Term& a, const Term& b) {
  if (a.bits() < 32) return ((LowWord(a) * LowWord(b)) >> a.bits()).Resize(a.bits());
  return a.With({b}, [](Builder& out, const Ids& factors) {
    const Id type = out.TypeId(factors[0]);
    const Id halves = out.Shared(OpTypeStruct, 0, {type, type});
    return out.Extract(out.Emit(OpUMulExtended, halves, factors), 1);
  });
}

Term SignedHigh(const Term& a, const Term& b) {
  return UnsignedHigh(a, b) - (Signs(a) & b) - (Signs(b) & a);
}

Term SignedMadSaturated(const Term& a, const Term& b, const Term& c) {
  const Term low = a * b + c;
  const Term high = SignedHigh(a, b) + Signs(c) + (low < c).Choose(a.Number(1), 0);
  return Equal(high, Signs(low)).Choose(low, Limit(high));
}

}  // namespace

Term CountOnes(const Term& a) {
  const Term low = LowWord(a).Apply(OpBitCount);
  return (a.bits() == 64 ? low + HighWord(a).Apply(OpBitCount) : low).Resize(a.bits());
}

Term CountLeadingZeros(const Term& a) {
  if (a.bits() == 64) {
    const Term high = HighWord(a);
    return Equal(high, 0)
        .Choose(CountLeadingZeros(LowWord(a)) + 32, CountLeadingZeros(high))
        .Resize(64);
  }
  const Term word = LowWord(a);
  return (word.Number(a.bits() - 1) - word.Apply(GLSLstd450FindUMsb)).Resize(a.bits());
}

Term ReverseBits(const Term& a) {
  const Term low = LowWord(a).Apply(OpBitReverse);
  if (a.bits() < 64) return (low >> (32 - a.bits())).Resize(a.bits());
  return (low.Resize(64) << 32) | HighWord(a).Apply(OpBitReverse).Resize(64);
}

std::optional<Term> IntegerFunction(uint32_t op, const Term& a, const Term& b, const Term& c) {
  const uint32_t bits = a.bits();
  switch (op) {
    case SAbs:
      return a.Apply(GLSLstd450SAbs);
    case UAbs:
      return a;
    case SAbs_diff:
      return a.Test(OpSLessThan, b).Choose(b - a, a - b);
    case UAbs_diff:
      return (a < b).Choose(b - a, a - b);
    case SMax:
      return a.Apply(GLSLstd450SMax, b);
    case UMax:
      return a.Apply(GLSLstd450UMax, b);
    case SMin:
      return a.Apply(GLSLstd450SMin, b);
    case UMin:
      return a.Apply(GLSLstd450UMin, b);
    case SClamp:
      return a.Apply(GLSLstd450SMax, b).Apply(GLSLstd450SMin, c);
    case UClamp:
      return a.Apply(GLSLstd450UMax, b).Apply(GLSLstd450UMin, c);
    case SAdd_sat: {
      const Term sum = a + b;
      return ((a ^ sum) & (b ^ sum)).IsNegative().Choose(Limit(a), sum);
    }
    case SSub_sat: {
      const Term difference = a - b;
      return ((a ^ b) & (a ^ difference)).IsNegative().Choose(Limit(a), difference);
    }
    case UAdd_sat:
      return AddSaturated(a, b);
    case USub_sat:
      return a - a.Apply(GLSLstd450UMin, b);
    case SHadd:
      return (a & b) + SignedHalf(a ^ b);
    case UHadd:
      return (a & b) + ((a ^ b) >> 1);
    case SRhadd:
      return (a | b) - SignedHalf(a ^ b);
    case URhadd:
      return (a | b) - ((a ^ b) >> 1);
    case Clz:
      return CountLeadingZeros(a);
    case Ctz:
      return CountOnes(~a & (a - 1));
    case Popcount:
      return CountOnes(a);
    case Rotate:
      return (a << (b & (bits - 1))) | (a >> (b.Apply(OpSNegate) & (bits - 1)));
    case SMul_hi:
      return SignedHigh(a, b);
    case UMul_hi:
      return UnsignedHigh(a, b);
    case SMad_hi:
      return SignedHigh(a, b) + c;
    case UMad_hi:
      return UnsignedHigh(a, b) + c;
    case SMad_sat:
      return SignedMadSaturated(a, b, c);
    case UMad_sat:
      return Equal(UnsignedHigh(a, b), 0).Choose(AddSaturated(a * b, c), UINT64_MAX);
    case SMul24:
    case UMul24:
      return a * b;
    case SMad24:
    case UMad24:
      return a * b + c;
    case S_Upsample:
    case U_Upsample:
      return (a.Resize(2 * bits) << bits) | b.Resize(2 * bits);
    default:
      return std::nullopt;
  }
}

}  // namespace spv2wgsl::legalize::kernel
