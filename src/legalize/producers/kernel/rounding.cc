// Each conversion shifts the magnitude's spare bits out, and adds one if the mode says so:
//
//   convert_half_rtp(1.0001f)     0x3f800347 -> 0x3c00, with 0x347 left over -> 0x3c01
//
// wgsl/library/rounding.wgsl also rounds a float to a half, for shaders. Neither can stand in for
// the other. Vulkan allows FPRoundingMode only as RTE or RTZ, and only just before a store, so a
// valid shader cannot ask for OpenCL's four modes on any conversion. And that code gives an f16,
// where vstore_half must work on a device that has none.
#include "legalize/producers/kernel/rounding.h"

#include <string_view>

#include "legalize/producers/kernel/integers.h"
#include "legalize/term.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using Mode = spv::FPRoundingMode;

constexpr uint32_t kSign = 0x80000000;
constexpr uint32_t kInfinity = 0x7f800000;
constexpr uint32_t kHalfInfinity = 0x7c00;
constexpr uint32_t kFractionBits = 23;
constexpr uint32_t kExtraBits = 13;  // Of an f32's fraction, over a half's.
// The difference of the two exponent biases.
constexpr uint32_t kRebias = 112;

// Whether a mode other than RTE makes an inexact magnitude larger.
Term RoundsAway(Mode mode, const Term& negative) {
  if (mode == Mode::RTP) return ~negative;
  return mode == Mode::RTN ? negative : negative.Number(0);
}

// Drops the low `count` bits of a magnitude.
Term RoundOff(const Term& magnitude, const Term& count, Mode mode, const Term& negative) {
  const Term kept = magnitude >> count;
  if (mode == Mode::RTZ) return kept;
  const Term rest = magnitude - (kept << count);
  const Term unit = magnitude.Number(1) << count;
  const Term up = mode == Mode::RTE ? unit < rest + rest + (kept & 1)
                                    : ~Equal(rest, 0) & RoundsAway(mode, negative);
  return up.Choose(kept + 1, kept);
}

// Writes `formula` once, as a function.
template <typename Formula>
Id Helper(Builder& out, std::string_view name, Mode mode, Id value, const Formula& formula) {
  return out.Call(name, {static_cast<uint32_t>(mode)}, {value}, [&](const Ids& parameters) {
    out.Name(parameters[0], "value");
    return formula(Term(out, parameters[0])).id();
  });
}

}  // namespace

Id RoundInteger(Builder& out, Id value, bool is_signed, Mode mode) {
  return Helper(
      out, is_signed ? "round_signed" : "round_unsigned", mode, value, [&](const Term& a) {
        const Term negative = is_signed ? a.IsNegative() : a.IsNegative().Number(0);
        const Term magnitude = is_signed ? a.Apply(GLSLstd450SAbs) : a;
        const Term width = (a.Number(a.bits()) - CountLeadingZeros(magnitude)).Resize(32);
        const Term excess = width.Apply(GLSLstd450UMax, kFractionBits + 1) - (kFractionBits + 1);
        const Term digits = RoundOff(magnitude, excess, mode, negative).Resize(32);
        const Term bits = digits.ToFloat(OpConvertUToF).ToInteger() + (excess << kFractionBits);
        return (is_signed ? negative.Choose(bits | kSign, bits) : bits).ToFloat();
      });
}

Id RoundToHalfBits(Builder& out, Id value, Mode mode) {
  return Helper(out, "float_to_half", mode, value, [&](const Term& a) {
    const Term bits = a.ToInteger();
    const Term negative = bits.IsNegative();
    const Term magnitude = bits & ~kSign;
    const Term exponent = magnitude >> kFractionBits;
    // A subnormal half loses one more bit for each step that its exponent is too low.
    const Term least_normal = exponent.Number(kRebias + 1);
    const Term lack = least_normal - exponent.Apply(GLSLstd450UMin, least_normal);
    const Term rebiased = magnitude - ((exponent.Number(kRebias) - lack) << kFractionBits);
    const Term rounded = RoundOff(Equal(exponent, 0).Choose(magnitude, rebiased),
                                  (lack + kExtraBits).Apply(GLSLstd450UMin, 26), mode, negative);
    Term limit = bits.Number(kHalfInfinity);
    if (mode != Mode::RTE) {
      limit = (Equal(magnitude, kInfinity) | RoundsAway(mode, negative))
                  .Choose(limit, kHalfInfinity - 1);
    }
    const Term size =
        (magnitude < kInfinity + 1).Choose(rounded.Apply(GLSLstd450UMin, limit), 0x7e00);
    return ((bits & kSign) >> 16) | size;
  });
}

Id FromHalfBits(Builder& out, Id bits) {
  return Helper(out, "half_to_float", Mode::RTE, bits, [](const Term& a) {
    const Term magnitude = a & 0x7fff;
    // Its unit is 2^-24.
    const Term subnormal = magnitude.ToFloat(OpConvertUToF).ToInteger() - (24U << kFractionBits);
    const Term rebiased = (magnitude << kExtraBits) + (kRebias << kFractionBits);
    const Term large = (magnitude < kHalfInfinity).Choose(rebiased, rebiased | kInfinity);
    const Term size =
        Equal(magnitude, 0).Choose(magnitude, (magnitude < 0x400).Choose(subnormal, large));
    return (((a >> 15) << 31) | size).ToFloat();
  });
}

Id RoundToHalf(Builder& out, Id value, Mode mode) {
  return Term(out, RoundToHalfBits(out, value, mode)).Resize(16).ToFloat().id();
}

}  // namespace spv2wgsl::legalize::kernel
