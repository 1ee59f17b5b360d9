// OpenCL's functions of floats against doubles, within the bounds of OpenCL SPIR-V Environment,
// "ULP Values for Math Instructions - Full Profile". Zeros, infinities and NaN must be exact.
// SAMPLES=200000 tries more operands.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { BUILDS, build, byValue } from './opencl.mjs';
import * as real from './reals.mjs';

const { copysign, fmax, fmin, logb, regular } = real;
const UNOPTIMIZED = BUILDS.find(({ name }) => name === 'spir -O0');
const SAMPLES = Number(process.env.SAMPLES ?? 3000);
const LEAST_NORMAL = 2 ** -126;
const LARGEST = (2 - 2 ** -23) * 2 ** 127;

const step = (x, by) => new Float32Array(Int32Array.of(new Int32Array(Float32Array.of(x).buffer)[0] + by).buffer)[0];

// The last three lie very close to a multiple of pi / 2.
const SPECIAL = [0, 1, 0.5, 2, 3, 2.5, 1.5, 0.49999997, 1 - 2 ** -24, 1 + 2 ** -23, 1e-20, 88.5, 2 ** 23 + 1, 2 ** 24, 1e10,
  LEAST_NORMAL, LARGEST, Infinity, Math.PI, 252.89820861816406, 16367173 * 2 ** 72].flatMap((x) => [x, -x]).concat(NaN);

// Rows of (a, b, c, n): every pair of special values, and then seeded ones of several kinds.
const OPERANDS = (() => {
  let state = 12;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const scaled = (low, high) => 2 ** (low + random() * (high - low));
  const kinds = [() => scaled(-126, 127.99), () => scaled(-32, 32), () => scaled(-3, 3), () => random() * 130, random,
    () => 1 + pick([1, -1]) * scaled(-24, -1), () => Math.ceil(random() * 80) / 2];
  const draw = () => Math.fround(pick([1, -1]) * pick(kinds)());
  const whole = () => Math.round(pick([1, -1]) * pick([random() * 5, random() * 260, scaled(0, 30.9)])) + 0;
  const seeded = Array.from({ length: SAMPLES }, () => {
    const [a, b] = [draw(), draw()];
    // Exponents that keep a power in range, and addends that cancel a product or nearly vanish beside it.
    const near = (x) => (Math.abs(x) >= LEAST_NORMAL ? x : 1);
    const c = pick([draw(), -a * b, a * b * pick([1, -1]) * scaled(-70, 30)]);
    return [a, pick([b, b, b, near((random() * 250 - 125) / Math.log2(Math.abs(a)))]), near(c), whole()];
  });
  // Each product lies halfway between two floats, and a tiny addend decides.
  const ties = [1, -1].flatMap((sign) => [2 ** -40, 2 ** -100].map((c) => [1 + 2 ** -12, 1 + 2 ** -12, sign * c, 1]));
  return [...SPECIAL.flatMap((a) => SPECIAL.map((b) => [a, b, pick(SPECIAL), pick([0, 1, -1, 2, -2, 3, -3])])), ...ties, ...seeded]
    .map((row) => row.map(Math.fround));
})();

// Makes the library's first guesses about as bad as WGSL allows, and rules out its looser built-ins.
function withWorstDevice(wgsl) {
  assert.doesNotMatch(wgsl, /\b(a?(sin|cos|tan)[h2]?|exp2?|log2?|pow|sqrt|fma|length|normalize)\(/);
  return `${wgsl.replace(/(fn cl_estimate_quotient[^}]*)\(x \/ y\)/, '$1(spoiled(x / y, 2))')
    .replace(/([=*] )inverseSqrt\(/g, '$1spoiled_root(')}
    fn spoiled_root(x: f32) -> f32 { return spoiled(inverseSqrt(x), 1); }
    fn spoiled(x: f32, ulps: i32) -> f32 {
      let bits = bitcast<i32>(x);
      let is_normal = (bits & 0x7fffffff) > 0x800004 && (bits & 0x7fffffff) < 0x7f7ffff0;
      return bitcast<f32>(bits + select(0, select(ulps, -ulps, (bits & 16) != 0), is_normal));
    }`;
}

// In ulps. A bound of 0 asks for the correctly rounded result.
function errorOf(actual, exact, bound) {
  if (!regular(exact)) return Object.is(actual, exact) ? 0 : Infinity;
  if (Math.abs(exact) < LEAST_NORMAL * (1 + bound * 2 ** -23) && actual === 0) return 0;
  if (actual === Math.fround(exact) && (bound === 0 || !Number.isFinite(actual))) return 0;
  const value = Math.abs(actual) === Infinity ? copysign(2 ** 128, actual) : actual;
  return Math.abs(value - exact) / 2 ** (Math.max(logb(exact), -126) - 23);
}

// An expression, its exact value or undefined where that is open, and its bound. A bound may be a
// function of the exact value. `second` and `whole` receive second results.
async function check(context, rows, { operands = OPERANDS, type = 'float', error = errorOf, rewrite = withWorstDevice, options = '' } = {}) {
  const launch = await build(`// -cl-std=CL2.0 ${options}
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    kernel void evaluate(global float* in, global float* out, uint count) {
      if (get_global_id(0) >= count) return;
      in += get_global_id(0) * 4;
      out += get_global_id(0) * ${rows.length};
      ${type} a = in[0], b = in[1], c = in[2], second;
      int n = in[3], whole;
      ${rows.map(([expression], i) => `out[${i}] = ${expression};`).join('\n')}
    }`, UNOPTIMIZED, rewrite);
  const count = byValue(Uint32Array.of(operands.length));
  const [, out] = await launch([Float32Array.from(operands.flat()), new Float32Array(operands.length * rows.length), count],
    { groups: [Math.ceil(operands.length / 64), 1, 1], size: 64 });
  const worst = rows.map(() => 0);
  const faults = rows.flatMap(([expression, reference, bound = 0], i) => operands.flatMap((row, k) => {
    const [actual, exact] = [out[k * rows.length + i], reference(...row)];
    if (exact === undefined) return [];
    const allowed = typeof bound === 'function' ? bound(exact) : bound;
    const ulps = error(actual, exact, allowed);
    worst[i] = Math.max(worst[i], ulps);
    return ulps <= allowed ? [] : [`${expression} of ${row.map((x) => (Object.is(x, -0) ? '-0' : x))} is ${actual}, not ${exact}`];
  }).slice(0, 3));
  context.diagnostic(rows.flatMap(([expression], i) => (worst[i] > 0 ? [`${expression} ${worst[i].toFixed(2)}`] : [])).join(', '));
  assert.deepEqual(faults, []);
}

const finite = (reference) => (...operands) => (operands.every(Number.isFinite) ? reference(...operands) : undefined);
const unlessZeros = (reference) => (a, b) => (a === 0 && b === 0 ? undefined : reference(a, b));
const overPi = (reference) => (a, b) => reference(a, b) / Math.PI;
const byMagnitude = (tie, wins) => unlessZeros((a, b) => (wins(Math.abs(a), Math.abs(b)) ? a : wins(Math.abs(b), Math.abs(a)) ? b : tie(a, b)));
const absolutely = (limit) => (exact) => (regular(exact) ? limit / 2 ** (logb(exact) - 23) : 0);
const length = (...v) => (v.some(Number.isNaN) ? undefined : Math.hypot(...v));
// OpenCL states no bound.
const LGAMMA = (exact) => 2 + absolutely(2 ** -22)(exact);

function normalized(...v) {
  if (v.some(Number.isNaN)) return v.map(() => NaN);
  const parts = v.every(Number.isFinite) ? v : v.map((x) => copysign(Number.isFinite(x) ? 0 : 1, x));
  return parts.map((x) => x / (Math.hypot(...parts) || 1));
}

const FUNCTIONS = {
  'rounding and parts': [
    ['round(a)', (a) => copysign(Math.round(Math.abs(a)), a)], ['rint(a)', real.rint], ['ceil(a)', Math.ceil],
    ['floor(a)', Math.floor], ['trunc(a)', Math.trunc], ['fabs(a)', Math.abs],
    ['copysign(a, b)', (a, b) => (Number.isNaN(b) ? undefined : copysign(a, b))],
    ['fract(a, &second)', (a) => (regular(a) ? Math.min(a - Math.floor(a), 1 - 2 ** -24) : Math.sign(a) * 0)],
    ['second', Math.floor], ['modf(a, &second)', (a) => (regular(a) ? a % 1 : Math.sign(a) * 0)], ['second', Math.trunc],
    ['frexp(a, &whole)', (a) => (regular(a) ? a / 2 ** (logb(a) + 1) : a)], ['whole', (a) => (regular(a) ? logb(a) + 1 : 0)],
    ['logb(a)', logb], ['ilogb(a)', (a) => (regular(a) ? logb(a) : a === 0 ? -(2 ** 31) : 2 ** 31)],
    ['ldexp(a, n)', (a, b, c, n) => a * 2 ** Math.max(-400, Math.min(n, 400))], ['nan((uint)n)', () => NaN],
    ['ldexp((float2)(b, a), n).y', (a, b, c, n) => a * 2 ** Math.max(-400, Math.min(n, 400))],
    ['nextafter(a, b)', (a, b) => (Number.isNaN(a) || Number.isNaN(b) ? NaN : a === b ? b
      : a === 0 ? copysign(2 ** -149, b) : step(a, Math.sign(b - a) * Math.sign(a)))],
    ['isnormal(a) + 2 * isfinite(a) + 4 * isnan(a) + 8 * isinf(a)',
      (a) => regular(a) + 2 * Number.isFinite(a) + 4 * Number.isNaN(a) + 8 * (Math.abs(a) === Infinity)],
    ['isunordered(a, b) + 2 * isordered(a, b) + 4 * islessgreater(a, b)',
      (a, b) => (Number.isNaN(a) || Number.isNaN(b) ? 1 : 2 + 4 * (a !== b))],
    ['signbit(a)', (a) => (Number.isNaN(a) ? undefined : +real.negative(a))],
  ],
  arithmetic: [
    ['fmod(a, b)', (a, b) => a % b], ['remainder(a, b)', (a, b) => real.remquo(a, b)[0]],
    ['remquo(a, b, &whole)', (a, b) => real.remquo(a, b)[0]], ['whole', (a, b) => real.remquo(a, b)[1]],
    ['fma(a, b, c)', real.fma], ['a / b', (a, b) => a / b, 2.5], ['sqrt(a)', Math.sqrt, 3],
    ['rsqrt(a)', (a) => 1 / Math.sqrt(a), 2], ['hypot(a, b)', (a, b) => Math.hypot(a, b), 4],
    ['length((float3)(a, b, c))', (a, b, c) => length(a, b, c), 4.25],
    ['distance((float2)(a, 1), (float2)(b, c))', finite((a, b, c) => length(a - b, 1 - c)), 6.5],
    ['normalize((float2)(a, b)).y', (a, b) => normalized(a, b)[1], 4], ['normalize(a)', (a) => normalized(a)[0], 3],
  ],
  exponentials: [
    ['exp(a)', Math.exp, 3], ['exp2(a)', (a) => 2 ** a, 3], ['exp10(a)', (a) => 10 ** a, 3], ['expm1(a)', Math.expm1, 3],
    ['log(a)', Math.log, 3], ['log2(a)', Math.log2, 3], ['log10(a)', Math.log10, 3], ['log1p(a)', Math.log1p, 2],
  ],
  powers: [
    ['pow(a, b)', real.pow, 16], ['powr(a, b)', real.powr, 16], ['pown(a, n)', (a, b, c, n) => a ** n, 16],
    ['rootn(a, n)', (a, b, c, n) => real.rootn(a, n), 16], ['cbrt(a)', Math.cbrt, 2],
  ],
  'hyperbolic functions': [
    ['sinh(a)', Math.sinh, 4], ['cosh(a)', Math.cosh, 4], ['tanh(a)', Math.tanh, 5],
    ['asinh(a)', Math.asinh, 4], ['acosh(a)', Math.acosh, 4], ['atanh(a)', Math.atanh, 5],
  ],
  trigonometry: [
    ['sin(a)', Math.sin, 4], ['sincos(a, &second)', Math.sin, 4], ['second', Math.cos, 4], ['tan(a)', Math.tan, 5],
    ['sinpi(a)', real.sinpi, 4], ['cospi(a)', real.cospi, 4], ['tanpi(a)', (a) => real.sinpi(a) / real.cospi(a), 6],
  ],
  'inverse trigonometry': [
    ['asin(a)', Math.asin, 4], ['acos(a)', Math.acos, 4], ['atan(a)', Math.atan, 5], ['atan2(a, b)', Math.atan2, 6],
    ['asinpi(a)', overPi(Math.asin), 5], ['acospi(a)', overPi(Math.acos), 5], ['atanpi(a)', overPi(Math.atan), 5],
    ['atan2pi(a, b)', overPi(Math.atan2), 6],
  ],
  'special functions': [
    ['erf(a)', real.erf, 16], ['erfc(a)', real.erfc, 16], ['tgamma(a)', real.tgamma, 16],
    ['lgamma_r(a, &whole)', real.lgamma, LGAMMA], ['whole', finite(real.gammaSign)],
  ],
  'common functions': [
    ['fmin(a, b)', unlessZeros(fmin)], ['fmax(a, b)', unlessZeros(fmax)], ['fdim(a, b)', (a, b) => (a <= b ? 0 : a - b)],
    ['maxmag(a, b)', byMagnitude(fmax, (a, b) => a > b)], ['minmag(a, b)', byMagnitude(fmin, (a, b) => a < b)],
    ['clamp(a, -1.0f, 2.0f)', (a) => fmin(fmax(a, -1), 2)], ['sign(a)', (a) => (Number.isNaN(a) ? 0 : Math.sign(a))],
    ['max(a, b)', finite(unlessZeros(fmax))], ['step(a, b)', (a, b) => (b < a ? 0 : 1)],
    ['mix(a, 4.0f, 0.25f)', (a) => (Math.abs(a) < 100 ? a * 0.75 + 1 : undefined), absolutely(1e-3)],
    ['smoothstep(0.0f, 2.0f, a)', finite((a) => { const t = fmin(fmax(a / 2, 0), 1); return t * t * (3 - 2 * t); }), absolutely(1e-5)],
    ['degrees(a)', (a) => a * 180 / Math.PI, 2], ['radians(a)', (a) => a * Math.PI / 180, 2],
    ['mad(a, 2.0f, 8.0f)', (a) => a * 2 + 8], ['select(a, b, 2)', (a, b) => b],
    ['select((float2)a, (float2)b, (int2)(2, -1)).x', (a) => a], ['bitselect(a, -1.0f, -0.0f)', (a) => -Math.abs(a)],
  ],
};

for (const [name, rows] of Object.entries(FUNCTIONS)) test(name, (context) => check(context, rows));

const MODEST = [0.3, 1.25, 2.75, -0.6, -1.4].flatMap((a) => [0.7, 3, -2].map((b) => [a, b, 1.5, 3].map(Math.fround)));
const ofSize = (reference) => (a, b) => reference(Math.abs(a), b);
const loosely = (prefix) => [
  ...['sin', 'cos', 'tan', 'exp'].map((name) => [`${prefix}${name}(a)`, Math[name]]),
  ...['log', 'log2', 'log10', 'sqrt'].map((name) => [`${prefix}${name}(fabs(a))`, ofSize(Math[name])]),
  [`${prefix}exp2(a)`, (a) => 2 ** a], [`${prefix}exp10(a)`, (a) => 10 ** a],
  [`${prefix}rsqrt(fabs(a))`, ofSize((a) => a ** -0.5)], [`${prefix}powr(fabs(a), b)`, ofSize(real.pow)],
  ...(prefix ? [[`${prefix}divide(a, b)`, (a, b) => a / b], [`${prefix}recip(a)`, (a) => 1 / a]] : []),
].map((row) => [...row, 8192]);

function withoutLibrary(wgsl) {
  assert.doesNotMatch(wgsl, /\bcl_/);
  return wgsl;
}

test('half_ functions', (context) => check(context, loosely('half_'), { operands: MODEST, rewrite: (wgsl) => wgsl }));
test('half_ functions that are built-ins keep their special cases', (context) => check(context, [
  ['half_exp(a)', Math.exp, 8192], ['half_exp2(a)', (a) => 2 ** a, 8192], ['half_exp10(a)', (a) => 10 ** a, 8192],
], { rewrite: withoutLibrary }));
test('native_ functions are built-ins', (context) => check(context, loosely('native_'), { operands: MODEST, rewrite: withoutLibrary }));

test('relaxed math pays nothing', (context) => check(context, [
  ...loosely(''), ['a / b', (a, b) => a / b, 2.5], ['pow(a, (float)n)', (a, b, c, n) => a ** n, 8192],
  ['pown(a, n + 1)', (a, b, c, n) => a ** (n + 1), 8192], ['a * b + c', (a, b, c) => a * b + c, 8],
  ['a < b ? fmin(a, c) : floor(b)', (a, b, c) => (a < b ? fmin(a, c) : Math.floor(b))],
  ['normalize((float2)(a, b)).x', (a, b) => normalized(a, b)[0], 8192],
], {
  operands: MODEST,
  options: '-cl-fast-relaxed-math',
  rewrite(wgsl) {
    assert.doesNotMatch(wgsl, /opaque|is_nan|divide/);
    return withoutLibrary(wgsl);
  },
}));

// A subnormal half may be flushed.
test('halves', (context) => check(context, [
  ['a / b', (a, b) => a / b], ['sqrt(a)', Math.sqrt], ['sin(a)', Math.sin, 2], ['pow(a, b)', real.pow, 4],
  ['fract(a, &second)', (a) => (regular(a) ? Math.min(a - Math.floor(a), 1 - 2 ** -11) : undefined)], ['second', Math.floor],
  ['(half)n', (a, b, c, n) => n], ['(half)in[2]', (a, b, c) => c],
], {
  type: 'half',
  operands: OPERANDS.map(([a, b, c, n]) => [real.toHalf(a), real.toHalf(b), c, n])
    .filter((row) => row.every((x) => !regular(x) || Math.abs(x) >= 2 ** -14)),
  error(actual, exact) {
    if (Object.is(actual, real.toHalf(exact)) || (regular(exact) && Math.abs(exact) < 2 ** -14 && actual === 0)) return 0;
    return Math.abs(actual - exact) / 2 ** (Math.max(logb(exact), -14) - 10) || Infinity;
  },
}));
