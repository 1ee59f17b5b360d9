// OpenCL's library functions (OpenCL Extended Instruction Set 1.0, chapter 2), as formulas.
//
// WGSL leaves a built-in's result open outside its domain, so the special cases that OpenCL C
// 3.0 lists in 7.5 are chosen by selection. Where WGSL allows a built-in an error far above
// OpenCL's (inverse trigonometry, the hyperbolic functions near 0), a series stands in.
#include "legalize/kernel/formula.h"
#include "spirv/unified1/OpenCL.std.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum OpenCLLIB::Entrypoints;

constexpr uint32_t kHelper = Formula::kNoInstruction;

constexpr Formula kLibrary[] = {
    // Classification, and the parts of a float.
    {kHelper, "signbit", "SLess(AsBits(a), 0)"},
    {kHelper, "magnitude", "AsBits(a) & 0x7fffffff"},
    {kHelper, "isfinite", "magnitude(a) < 0x7f800000"},
    {kHelper, "isnormal", "magnitude(a) - 0x800000 < 0x7f000000"},
    {kHelper, "islessgreater", "a < b || a > b"},
    {kHelper, "isunordered", "IsNan(a) || IsNan(b)"},
    {kHelper, "isordered", "!isunordered(a, b)"},
    {kHelper, "isregular", "magnitude(a) - 1 < 0x7f7fffff"},  // Finite and not zero.
    {kHelper, "significand",
     "m = magnitude(a); (m < 0x800000 ? m << 23 - FindUMsb(m | 1) : m) & 0x7fffff | 0x800000"},
    {Ilogb, "ilogb",
     "m = magnitude(a);"
     "m == 0 ? SMIN : !isfinite(a) ? SMAX : m < 0x800000 ? FindUMsb(m) - 149 : (m >> 23) - 127"},
    {Logb, "logb", "isregular(a) ? SToF(ilogb(a)) : a == 0 ? -INF : FAbs(a)"},
    {Frexp, "frexp", "isregular(a) ? copysign(AsFloat(significand(a) + 0x3e800000), a) : a"},
    {kHelper, "frexp_second", "isregular(a) ? ilogb(a) + 1 : 0"},
    // A subnormal result is flushed, as OpenCL allows.
    {Ldexp, "ldexp",
     "e = SMin(SMax(ilogb(a) + SMin(SMax(b, -300), 300), -127), 128);"
     "r = e == 128 ? INF : e == -127 ? 0.0 : AsFloat((e + 126 << 23) + significand(a));"
     "isregular(a) ? copysign(r, a) : a"},
    {Copysign, "copysign", "AsFloat(magnitude(a) | AsBits(b) & 0x80000000)"},
    {Nan, "nan", "AsFloat(U32(a) & 0x3fffff | 0x7fc00000)"},
    {Nextafter, "nextafter",
     "next = magnitude(a) == 0 ? AsBits(b) & SMIN | 1"
     "  : AsBits(a) + (Differ(signbit(a), signbit(b)) || magnitude(b) < magnitude(a) ? -1 : 1);"
     "same = AsBits(a) == AsBits(b) || magnitude(a) | magnitude(b) == 0;"
     "isunordered(a, b) ? NAN : same ? b : AsFloat(next)"},

    // Rounding.
    {Ceil, "ceil", "Ceil(a)"},
    {Floor, "floor", "Floor(a)"},
    {Trunc, "trunc", "Trunc(a)"},
    {Rint, "rint", "RoundEven(a)"},
    {Round, "round", "t = Trunc(a); FAbs(a - t) >= 0.5 ? t + FSign(a) : t"},
    {Fract, "fract", "IsNan(a) ? a : IsInf(a) ? copysign(0.0, a) : FMin(a - Floor(a), 0.99999994)"},
    {kHelper, "fract_second", "Floor(a)"},
    {Modf, "modf", "copysign(IsInf(a) ? 0.0 : a - Trunc(a), a)"},
    {kHelper, "modf_second", "Trunc(a)"},

    // Exact remainders, by long division of the significands, eight bits a step. The quotient's
    // low byte is returned above the remainder's 24 bits.
    {kHelper, "divide",
     "d = significand(b); var q = significand(a) / d; var r = significand(a) % d;"
     "var e = isregular(a) && isregular(b) ? SMax(ilogb(a) - ilogb(b), 0) : 0;"
     "while (e != 0) { k = UMin(e, 8); t = r << k; q = (q << k) + t / d; r = t % d; e = e - k; }"
     "q << 24 | r"},
    {Fmod, "fmod",
     "r = copysign(ldexp(UToF(divide(a, b) & 0xffffff), ilogb(b) - 23), a);"
     "!isfinite(a) || IsNan(b) || magnitude(b) == 0 ? NAN : magnitude(a) < magnitude(b) ? a : r"},
    {kHelper, "quotient", "magnitude(a) < magnitude(b) ? 0 : divide(a, b) >> 24"},
    {kHelper, "rounds_up",
     "r = FAbs(fmod(a, b)); rest = FAbs(b) - r;"
     "isfinite(b) && (r > rest || r == rest && quotient(a, b) & 1 != 0)"},
    {Remainder, "remainder", "r = fmod(a, b); rounds_up(a, b) ? r - copysign(b, a) : r"},
    {Remquo, "remquo", "remainder(a, b)"},
    {kHelper, "remquo_second",
     "q = quotient(a, b) + (rounds_up(a, b) ? 1 : 0) & 127;"
     "Differ(signbit(a), signbit(b)) ? -q : q"},

    // Powers and logarithms.
    {Sqrt, "sqrt", "a < 0 ? NAN : Sqrt(a)"},
    {Rsqrt, "rsqrt", "a < 0 ? NAN : a == 0 ? copysign(INF, a) : InverseSqrt(a)"},
    {Cbrt, "cbrt",
     "m = FAbs(a); r = Pow(m, 0.33333334);"
     "isnormal(a) ? copysign(r + (m / (r * r) - r) / 3, a) : a"},
    {Hypot, "hypot",
     "high = FMax(FAbs(a), FAbs(b)); r = FMin(FAbs(a), FAbs(b)) / high;"
     "IsInf(a) || IsInf(b) ? INF : isunordered(a, b) ? NAN : high == 0 ? 0.0"
     "  : high * Sqrt(1 + r * r)"},
    {Exp, "exp", "Exp(a)"},
    {Exp2, "exp2", "Exp2(a)"},
    {Exp10, "exp10", "Exp2(a * 3.3219281)"},
    {Expm1, "expm1",
     "tail = 1 + a / 5 * (1 + a / 6 * (1 + a / 7 * (1 + a / 8)));"
     "FAbs(a) < 0.5 ? a * (1 + a / 2 * (1 + a / 3 * (1 + a / 4 * tail))) : Exp(a) - 1"},
    {kHelper, "logarithm", "a < 0 ? NAN : a == 0 ? -INF : isfinite(a) ? b : a"},
    {Log, "log", "r = Log(a); logarithm(a, r)"},
    {Log2, "log2", "r = Log2(a); logarithm(a, r)"},
    {Log10, "log10", "log2(a) * 0.30103"},
    // a + a^3 / 3 + a^5 / 5 ..., where b is a^2 for atanh, and -a^2 for atan.
    {kHelper, "odd_series",
     "tail = 0.11111111 + b * (0.09090909 + b * (0.07692308 + b * 0.06666667));"
     "a + a * b * (0.33333334 + b * (0.2 + b * (0.14285715 + b * tail)))"},
    {Log1p, "log1p", "s = a / (2 + a); a > -0.5 && a < 1 ? 2 * odd_series(s, s * s) : log(1 + a)"},
    {kHelper, "power",  // Of a base that is not negative.
     "edge = Differ(a < 1, b < 0) ? 0.0 : INF;"
     "b == 0 || a == 1 ? 1.0 : isunordered(a, b) ? NAN"
     "  : a == 0 || IsInf(a) || IsInf(b) ? edge : Pow(a, b)"},
    {Pow, "pow",
     "r = power(FAbs(a), b); whole = Trunc(b) == b; odd = whole && Trunc(b / 2) != b / 2;"
     "a < 0 && !whole && !IsInf(a) ? NAN : odd ? copysign(r, a) : r"},
    {Powr, "powr",
     "open = b == 0 && !isregular(a) || a == 1 && !isfinite(b);"
     "a < 0 || open ? NAN : power(FAbs(a), b)"},
    {Pown, "pown", "r = power(FAbs(a), SToF(b)); b & 1 != 0 ? copysign(r, a) : r"},
    {Rootn, "rootn",
     "r = power(FAbs(a), 1 / SToF(b));"
     "b & 1 != 0 ? copysign(r, a) : b == 0 || a < 0 ? NAN : r"},

    // Trigonometry.
    {Sin, "sin", "Sin(a)"},
    {Cos, "cos", "Cos(a)"},
    {Tan, "tan", "Tan(a)"},
    {Sincos, "sincos", "Sin(a)"},
    {kHelper, "sincos_second", "Cos(a)"},
    {Sinpi, "sinpi",
     "r = a - 2 * RoundEven(a / 2); Sin(PI * copysign(FMin(FAbs(r), 1 - FAbs(r)), r))"},
    {Cospi, "cospi", "r = a - 2 * RoundEven(a / 2); Sin(PI * (0.5 - FAbs(r)))"},
    {Tanpi, "tanpi", "sinpi(a) / cospi(a)"},
    {Atan2, "atan2",
     "y = FAbs(a); x = FAbs(b); q = y == 0 ? 0.0 : x == y ? 1.0 : FMin(x, y) / FMax(x, y);"
     "far = q > 0.41421357; s = far ? (q - 1) / (q + 1) : q;"
     "t = odd_series(s, -s * s) + (far ? 0.7853982 : 0.0); u = y > x ? 1.5707964 - t : t;"
     "isunordered(a, b) ? NAN : copysign(signbit(b) ? PI - u : u, a)"},
    {Atan, "atan", "atan2(a, 1)"},
    {Asin, "asin", "atan2(a, sqrt((1 - a) * (1 + a)))"},
    {Acos, "acos", "atan2(sqrt((1 - a) * (1 + a)), a)"},
    {Atan2pi, "atan2pi", "atan2(a, b) / PI"},
    {Atanpi, "atanpi", "atan(a) / PI"},
    {Asinpi, "asinpi", "asin(a) / PI"},
    {Acospi, "acospi", "acos(a) / PI"},
    {Sinh, "sinh",
     "t = expm1(FAbs(a)); copysign(FAbs(a) > 10 ? cosh(a) : (t + t / (t + 1)) / 2, a)"},
    {Cosh, "cosh", "Exp(a - 0.6931472) + Exp(-a - 0.6931472)"},
    {Tanh, "tanh", "t = expm1(2 * FAbs(a)); copysign(FAbs(a) > 10 ? 1.0 : t / (t + 2), a)"},
    {Asinh, "asinh",
     "m = FAbs(a);"
     "copysign(m > 4096 ? log(m) + 0.6931472 : log1p(m + m * m / (1 + Sqrt(1 + m * m))), a)"},
    {Acosh, "acosh",
     "t = a - 1; a < 1 ? NAN : a > 4096 ? log(a) + 0.6931472 : log1p(t + Sqrt(t * (t + 2)))"},
    {Atanh, "atanh", "r = log1p(a) - log1p(-a); r / 2"},

    // The error function: its Maclaurin series below 1, and Laplace's continued fraction above.
    {kHelper, "erf_series",
     "var sum = 0.0; var term = a; var n = 0.0;"
     "while (n < 12) { sum = sum + term / (2 * n + 1); n = n + 1; term = -term * a * a / n; }"
     "sum * 1.1283792"},
    {kHelper, "erfc_fraction",
     "var f = a; var n = 60.0; while (n > 0) { f = a + n / (2 * f); n = n - 1; }"
     "a > 11 ? 0.0 : Exp(-a * a) * 0.5641896 / f"},
    {Erf, "erf", "m = FAbs(a); m < 1 ? erf_series(a) : copysign(1 - erfc_fraction(m), a)"},
    {Erfc, "erfc",
     "t = erfc_fraction(FAbs(a)); FAbs(a) < 1 ? 1 - erf_series(a) : a < 0 ? 2 - t : t"},

    // The gamma function: Stirling's series at 4 or more, recurrence below, reflection below 0.
    {kHelper, "stirling",
     "z = a < 4 ? a + 4 : a; w = 1 / (z * z);"
     "s = (z - 0.5) * Log(z) - z + 0.9189385 + (0.083333336 - w * (0.0027777778 - w / 1260)) / z;"
     "a < 4 ? s - Log(a * (a + 1) * (a + 2) * (a + 3)) : s"},
    {Lgamma, "lgamma",
     "s = stirling(FAbs(a));"
     "IsInf(a) || a <= 0 && Floor(a) == a ? INF : a == 1 || a == 2 ? 0.0"
     "  : a < 0 ? Log(PI / FAbs(a * sinpi(a))) - s : s"},
    {Lgamma_r, "lgamma_r", "lgamma(a)"},
    {kHelper, "lgamma_r_second",
     "a <= 0 && Floor(a) == a ? 0 : a < 0 && Floor(a / 2) != Floor(a) / 2 ? -1 : 1"},
    {Tgamma, "tgamma",
     "r = SToF(lgamma_r_second(a)) * Exp(lgamma(a));"
     "a == 0 ? copysign(INF, a) : a < 0 && Floor(a) == a ? NAN : r"},

    // The rest of the math functions, and the common functions.
    {Fabs, "fabs", "FAbs(a)"},
    {Fdim, "fdim", "a <= b ? 0.0 : a - b"},
    {Fma, "fma", "Fma(a, b, c)"},
    {Mad, "mad", "a * b + c"},
    {Fmax, "fmax", "NMax(a, b)"},
    {Fmin, "fmin", "NMin(a, b)"},
    {Maxmag, "maxmag", "FAbs(a) > FAbs(b) ? a : FAbs(b) > FAbs(a) ? b : NMax(a, b)"},
    {Minmag, "minmag", "FAbs(a) < FAbs(b) ? a : FAbs(b) < FAbs(a) ? b : NMin(a, b)"},
    {FClamp, "clamp", "NMin(NMax(a, b), c)"},
    {FMax_common, "max", "FMax(a, b)"},
    {FMin_common, "min", "FMin(a, b)"},
    {Degrees, "degrees", "Degrees(a)"},
    {Radians, "radians", "Radians(a)"},
    {Mix, "mix", "a + (b - a) * c"},
    {Step, "step", "b < a ? 0.0 : 1.0"},
    {Smoothstep, "smoothstep", "t = FMin(FMax((c - a) / (b - a), 0), 1); t * t * (3 - 2 * t)"},
    {Sign, "sign", "IsNan(a) ? 0.0 : a == 0 ? a : FSign(a)"},
    // A power of two that keeps a vector's squared length, given as `a`, in range.
    {kHelper, "length_scale",
     "AsFloat(AsBits(a) > 0x7e000000 ? 0x1e000000"
     "  : AsBits(a) < 0x0d000000 ? 0x6a000000 : 0x3f800000)"},

    // What has low or no stated accuracy.
    {Half_cos, "half_cos", "Cos(a)"},
    {Half_divide, "half_divide", "a / b"},
    {Half_exp, "half_exp", "Exp(a)"},
    {Half_exp2, "half_exp2", "Exp2(a)"},
    {Half_exp10, "half_exp10", "exp10(a)"},
    {Half_log, "half_log", "log(a)"},
    {Half_log2, "half_log2", "log2(a)"},
    {Half_log10, "half_log10", "log10(a)"},
    {Half_powr, "half_powr", "powr(a, b)"},
    {Half_recip, "half_recip", "1 / a"},
    {Half_rsqrt, "half_rsqrt", "rsqrt(a)"},
    {Half_sin, "half_sin", "Sin(a)"},
    {Half_sqrt, "half_sqrt", "sqrt(a)"},
    {Half_tan, "half_tan", "Tan(a)"},
    {Native_cos, "native_cos", "Cos(a)"},
    {Native_divide, "native_divide", "a / b"},
    {Native_exp, "native_exp", "Exp(a)"},
    {Native_exp2, "native_exp2", "Exp2(a)"},
    {Native_exp10, "native_exp10", "exp10(a)"},
    {Native_log, "native_log", "Log(a)"},
    {Native_log2, "native_log2", "Log2(a)"},
    {Native_log10, "native_log10", "Log2(a) * 0.30103"},
    {Native_powr, "native_powr", "Pow(a, b)"},
    {Native_recip, "native_recip", "1 / a"},
    {Native_rsqrt, "native_rsqrt", "InverseSqrt(a)"},
    {Native_sin, "native_sin", "Sin(a)"},
    {Native_sqrt, "native_sqrt", "Sqrt(a)"},
    {Native_tan, "native_tan", "Tan(a)"},

    // Integers. Vulkan counts and finds bits in 32-bit words only.
    {SAbs, "s_abs", "SAbs(a)"},
    {UAbs, "u_abs", "a"},
    {SAbs_diff, "s_abs_diff", "SLess(a, b) ? b - a : a - b"},
    {UAbs_diff, "u_abs_diff", "a < b ? b - a : a - b"},
    {SMax, "s_max", "SMax(a, b)"},
    {UMax, "u_max", "UMax(a, b)"},
    {SMin, "s_min", "SMin(a, b)"},
    {UMin, "u_min", "UMin(a, b)"},
    {SClamp, "s_clamp", "SMin(SMax(a, b), c)"},
    {UClamp, "u_clamp", "UMin(UMax(a, b), c)"},
    {SAdd_sat, "s_add_sat",
     "r = a + b; SLess((a ^ r) & (b ^ r), 0) ? (SLess(a, 0) ? SMIN : SMAX) : r"},
    {SSub_sat, "s_sub_sat",
     "r = a - b; SLess((a ^ b) & (a ^ r), 0) ? (SLess(a, 0) ? SMIN : SMAX) : r"},
    {UAdd_sat, "u_add_sat", "a + UMin(b, !a)"},
    {USub_sat, "u_sub_sat", "a - UMin(a, b)"},
    {SHadd, "s_hadd", "(a & b) + SShift(a ^ b, 1)"},
    {UHadd, "u_hadd", "(a & b) + ((a ^ b) >> 1)"},
    {SRhadd, "s_rhadd", "(a | b) - SShift(a ^ b, 1)"},
    {URhadd, "u_rhadd", "(a | b) - ((a ^ b) >> 1)"},
    {Clz, "clz", "LikeA(U32(a >> 32) != 0 ? clz(U32(a >> 32)) : 32 + clz(U32(a)))", 64},
    {Clz, "clz", "LikeA(W - FindUMsb(U32(a)) - 1)"},
    {Ctz, "ctz", "popcount(!a & a - 1)"},
    {Popcount, "popcount", "LikeA(BitCount(U32(a)) + BitCount(U32(a >> 32)))", 64},
    {Popcount, "popcount", "LikeA(BitCount(U32(a)))"},
    {kHelper, "reverse_bits", "LikeA(BitReverse(U32(a))) << 32 | LikeA(BitReverse(U32(a >> 32)))",
     64},
    {kHelper, "reverse_bits", "LikeA(BitReverse(U32(a)) >> 32 - W)"},
    {Rotate, "rotate", "a << (b & W - 1) | a >> (-b & W - 1)"},
    {UMul_hi, "u_mul_hi",
     "a0 = a & 0xffffffff; a1 = a >> 32; b0 = b & 0xffffffff; b1 = b >> 32;"
     "t = a1 * b0 + (a0 * b0 >> 32); a1 * b1 + (t >> 32) + (a0 * b1 + (t & 0xffffffff) >> 32)",
     64},
    {UMul_hi, "u_mul_hi", "UMulHigh(a, b)", 32},
    {UMul_hi, "u_mul_hi", "LikeA(U32(a) * U32(b) >> W)"},
    {SMul_hi, "s_mul_hi", "u_mul_hi(a, b) - (SLess(a, 0) ? b : 0) - (SLess(b, 0) ? a : 0)"},
    {UMad_hi, "u_mad_hi", "u_mul_hi(a, b) + c"},
    {SMad_hi, "s_mad_hi", "s_mul_hi(a, b) + c"},
    {UMad_sat, "u_mad_sat", "u_mul_hi(a, b) != 0 ? -1 : u_add_sat(a * b, c)"},
    {SMad_sat, "s_mad_sat",
     "low = a * b + c; high = s_mul_hi(a, b) + SShift(c, W - 1) + (low < c ? 1 : 0);"
     "high == SShift(low, W - 1) ? low : SLess(high, 0) ? SMIN : SMAX"},
    {SMul24, "s_mul24", "a * b"},
    {UMul24, "u_mul24", "a * b"},
    {SMad24, "s_mad24", "a * b + c"},
    {UMad24, "u_mad24", "a * b + c"},
    {S_Upsample, "s_upsample", "u_upsample(a, b)"},
    {U_Upsample, "u_upsample", "Widen(a) << W | Widen(b)"},
    {kHelper, "bitselect", "a ^ (a ^ b) & c"},

    // Conversions in the FPRoundingMode `b`: 0 to even, 1 to zero, 2 up, 3 down.
    // Drops the low `b` bits of a magnitude.
    {kHelper, "round_off",
     "kept = a >> b; rest = a - (kept << b); half = (LikeA(1) << b) >> 1;"
     "nearer = rest > half || rest == half && kept & 1 != 0;"
     "kept + (rest != 0 && (c == 2 || c == 0 && nearer) ? 1 : 0)"},
    {kHelper, "mirror", "b && a >= 2 ? a ^ 1 : a"},  // The mode for a negative number's magnitude.
    {kHelper, "round_unsigned",
     "k = UMax(U32(W - clz(a)), 24) - 24; UToF(U32(round_off(a, k, b))) * AsFloat(k + 127 << 23)"},
    {kHelper, "round_signed",
     "r = round_unsigned(SAbs(a), mirror(b, SLess(a, 0))); SLess(a, 0) ? -r : r"},
    {kHelper, "float_to_half",
     "m = magnitude(a); mode = mirror(b, signbit(a)); e = m >> 23;"
     "tiny = m == 0 ? 0 : round_off(significand(a), UMin(126 - UMin(e, 112), 26), mode);"
     "r = e < 113 ? tiny : round_off(m - 0x38000000, 13, mode);"
     "limit = mode & 1 != 0 && isfinite(a) ? 0x7bff : 0x7c00;"
     "AsBits(a) >> 16 & 0x8000 | (IsNan(a) ? 0x7e00 : UMin(r, limit))"},
    {kHelper, "half_to_float",
     "m = a & 0x7fff; tiny = AsBits(UToF(m) / 16777216);"
     "AsFloat(a >> 15 << 31 | (m < 0x400 ? tiny"
     "  : (m << 13) + (m >= 0x7c00 ? 0x70000000 : 0x38000000)))"},
};

}  // namespace

std::span<const Formula> Library() { return kLibrary; }

}  // namespace spv2wgsl::legalize::kernel
