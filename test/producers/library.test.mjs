// OpenCL's built-in functions on many operands, against JavaScript's doubles and BigInts.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { BUILDS, build } from './opencl.mjs';

const UNOPTIMIZED = BUILDS.find(({ name }) => name === 'spir -O0');

// Evaluates each row's expression on each triple (a, b, c), and lists the results that differ.
async function check({ type, Input, result = type, Output = Input, triples, rows, agrees = Object.is }) {
  const launch = await build(`// -cl-std=CL2.0
    kernel void evaluate(global ${type}* in, global ${result}* out) {
      in += get_global_id(0) * 3;
      out += get_global_id(0) * ${rows.length};
      ${type} a = in[0], b = in[1], c = in[2], second;
      int n;
      ${rows.map(([expression], i) => `out[${i}] = ${expression};`).join('\n')}
    }`, UNOPTIMIZED);
  const [, out] = await launch([Input.from(triples.flat()), new Output(triples.length * rows.length)],
    { groups: [triples.length, 1, 1] });
  const faults = rows.flatMap(([expression, reference, ...rest], i) => triples.flatMap((triple, k) => {
    const [actual, expected] = [out[k * rows.length + i], reference(...triple)];
    if (expected === undefined || agrees(actual, Output.of(expected)[0], ...rest)) return [];
    return [`${expression} of ${triple} is ${actual}, not ${expected}`];
  }).slice(0, 3));
  assert.deepEqual(faults, []);
}

const triplesOf = (values) => values.flatMap((a, i) => values.map((b, k) => [a, b, values[(i * 3 + k * 5) % values.length]]));
const finite = (reference) => (...operands) => (operands.every(Number.isFinite) ? reference(...operands) : undefined);
const within = (limit, reference) => (a, b) => (Math.abs(a) <= limit ? reference(a, b) : undefined);
const negative = (x) => x < 0 || Object.is(x, -0);
const copysign = (a, b) => (negative(b) ? -Math.abs(a) : Math.abs(a));
const rint = (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));
const fmin = (a, b) => (Number.isNaN(a) || b < a ? b : a);
const fmax = (a, b) => (Number.isNaN(a) || b > a ? b : a);
const logb = (x) => Math.floor(Math.log2(Math.abs(x)));
const regular = (x) => Number.isFinite(x) && x !== 0;
const pow = (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b);
const integral = (f, from, to, steps = 4000) => {
  const width = (to - from) / steps;
  let total = 0;
  for (let i = 0; i < steps; i++) {
    const x = from + i * width;
    total += (f(x) + 4 * f(x + width / 2) + f(x + width)) * width / 6;
  }
  return total;
};
const bell = (t) => 2 / Math.sqrt(Math.PI) * Math.exp(-t * t);
const gamma = (x) => {
  if (x <= 0 && Number.isInteger(x)) return undefined;
  return x < 5 ? gamma(x + 1) / x : integral((t) => t ** (x - 1) * Math.exp(-t), 0, 100);
};
const remainder = (a, b) => {
  const r = Math.abs(a % (2 * b));
  return (Math.abs(b) === Infinity ? r : r - rint(r / Math.abs(b)) * Math.abs(b)) * Math.sign(a);
};
const step = (x, by) => new Float32Array(Int32Array.of(new Int32Array(Float32Array.of(x).buffer)[0] + by).buffer)[0];

const REALS = [0, -0, 1, -1, 0.5, -2.5, 3, -3, 2, 0.3, -0.75, 1e-4, 0.49999997, 7.25, 1.5, 12345.678, -1e20, 1e-20,
  Infinity, -Infinity, NaN].map(Math.fround);
const CLOSE = 3e-6;
// Both languages let a device flush anything smaller to zero.
const SUBNORMAL = 2 ** -126;

// An expression, its value, and the relative and absolute error allowed.
const MATH = {
  'rounding and parts': [
    ['round(a)', (a) => copysign(Math.round(Math.abs(a)), a)], ['rint(a)', rint], ['ceil(a)', Math.ceil],
    ['floor(a)', Math.floor], ['trunc(a)', Math.trunc], ['fabs(a)', Math.abs],
    ['copysign(a, b)', (a, b) => (Number.isNaN(b) ? undefined : copysign(a, b))],
    ['fract(a, &second)', (a) => (Math.abs(a) === Infinity ? 0 : Math.min(a - Math.floor(a), 1 - 2 ** -24))],
    ['second', Math.floor], ['modf(a, &second)', (a) => (Math.abs(a) === Infinity ? 0 : a % 1)], ['second', Math.trunc],
    ['frexp(a, &n)', (a) => (regular(a) ? a / 2 ** (logb(a) + 1) : a)], ['n', (a) => (regular(a) ? logb(a) + 1 : 0)],
    ['logb(a)', logb], ['ilogb(a)', (a) => (regular(a) ? logb(a) : undefined)],
    ['ldexp(a, 70)', (a) => a * 2 ** 70], ['ldexp(a, -3)', (a) => a / 8], ['nan(1u)', () => NaN],
    ['nextafter(a, b)', (a, b) => (regular(a) && regular(b) ? step(a, Math.sign(b - a) * Math.sign(a)) : undefined)],
    ['isnormal(a) + 2 * isfinite(a) + 4 * isnan(a) + 8 * isinf(a)',
      (a) => regular(a) + 2 * Number.isFinite(a) + 4 * Number.isNaN(a) + 8 * (Math.abs(a) === Infinity)],
    ['isunordered(a, b) + 2 * isordered(a, b) + 4 * islessgreater(a, b)',
      (a, b) => (Number.isNaN(a) || Number.isNaN(b) ? 1 : 2 + 4 * (a !== b))],
    ['signbit(a)', (a) => (Number.isNaN(a) ? undefined : +negative(a))],
  ],
  remainders: [
    ['fmod(a, b)', (a, b) => a % b], ['remainder(a, b)', remainder], ['remquo(a, b, &n)', remainder],
    ['n % 8', (a, b) => (regular(b) && Math.abs(a / b) < 1e6 ? rint(a / b) % 8 : undefined)],
  ],
  powers: [
    ['pow(a, b)', pow, 2e-5], ['pown(a, 3)', (a) => a ** 3, 2e-5], ['pown(a, 0)', () => 1],
    ['powr(a, 1.5f)', (a) => (a < 0 ? NaN : Math.abs(a) ** 1.5), 2e-5], ['rootn(a, 3)', Math.cbrt, 2e-5],
    ['cbrt(a)', Math.cbrt, CLOSE], ['sqrt(a)', Math.sqrt, CLOSE], ['rsqrt(a)', (a) => 1 / Math.sqrt(a), CLOSE],
    ['hypot(a, b)', (a, b) => Math.hypot(a, b), CLOSE], ['exp(a)', within(80, Math.exp), CLOSE],
    ['exp2(a)', within(80, (a) => 2 ** a), CLOSE], ['exp10(a)', within(30, (a) => 10 ** a), CLOSE],
    ['expm1(a)', within(80, Math.expm1), CLOSE], ['log(a)', Math.log, CLOSE], ['log2(a)', Math.log2, CLOSE],
    ['log10(a)', Math.log10, CLOSE], ['log1p(a)', Math.log1p, CLOSE],
    ['native_divide(half_exp(a), native_sqrt(4.0f))', within(80, (a) => Math.exp(a) / 2), 1e-3],
  ],
  trigonometry: [
    ['sin(a)', within(10, Math.sin), 0, 1e-5], ['sincos(a, &second) + second', within(10, (a) => Math.sin(a) + Math.cos(a)), 0, 1e-5],
    ['tan(a)', within(10, Math.tan), 1e-4], ['sinpi(a)', within(1e6, (a) => Math.sin(Math.PI * a)), 0, 1e-5],
    ['cospi(a)', within(1e6, (a) => Math.cos(Math.PI * a)), 0, 1e-5], ['tanpi(a)', within(0.4, (a) => Math.tan(Math.PI * a)), 1e-4],
    ['atan2(a, b)', Math.atan2, CLOSE, 1e-37], ['atan(a)', Math.atan, CLOSE], ['asin(a)', Math.asin, CLOSE],
    ['acos(a)', Math.acos, CLOSE], ['acospi(a)', (a) => Math.acos(a) / Math.PI, CLOSE],
    ['sinh(a)', within(80, Math.sinh), CLOSE], ['cosh(a)', within(80, Math.cosh), CLOSE], ['tanh(a)', Math.tanh, CLOSE],
    ['asinh(a)', Math.asinh, CLOSE], ['acosh(a)', Math.acosh, CLOSE], ['atanh(a)', Math.atanh, CLOSE],
  ],
  'special functions': [
    ['erf(a)', within(10, (a) => integral(bell, 0, a)), CLOSE], ['erfc(a)', within(10, (a) => integral(bell, a, a + 12)), 2e-5],
    ['tgamma(a)', within(10, gamma), 2e-5],
    ['lgamma_r(a, &n)', within(10, (a) => gamma(a) && Math.log(Math.abs(gamma(a)))), CLOSE, 1e-5],
    ['n', within(10, (a) => gamma(a) && Math.sign(gamma(a)))],
  ],
  'common functions': [
    ['fmin(a, b)', fmin], ['fmax(a, b)', fmax], ['fdim(a, b)', finite((a, b) => Math.max(a - b, 0))],
    ['maxmag(a, b)', finite((a, b) => (Math.abs(a) === Math.abs(b) ? fmax(a, b) : Math.abs(a) > Math.abs(b) ? a : b))],
    ['minmag(a, b)', finite((a, b) => (Math.abs(a) === Math.abs(b) ? fmin(a, b) : Math.abs(a) < Math.abs(b) ? a : b))],
    ['clamp(a, -1.0f, 2.0f)', (a) => fmin(fmax(a, -1), 2)], ['sign(a)', (a) => Math.sign(a) || 0],
    ['step(a, b)', finite((a, b) => +(b >= a))], ['mix(a, 4.0f, 0.25f)', finite((a) => a * 0.75 + 1), CLOSE],
    ['smoothstep(0.0f, 2.0f, a)', finite((a) => { const t = fmin(fmax(a / 2, 0), 1); return t * t * (3 - 2 * t); }), CLOSE],
    ['degrees(a)', finite((a) => a * 180 / Math.PI), CLOSE], ['mad(a, 2.0f, 8.0f)', finite((a) => a * 2 + 8), CLOSE],
    ['select(a, b, 2)', (a, b) => b], ['select((float2)a, (float2)b, (int2)(2, -1)).x', (a) => a],
    ['bitselect(a, -1.0f, -0.0f)', (a) => -Math.abs(a)],
  ],
};

for (const [name, rows] of Object.entries(MATH)) {
  test(name, () => check({
    type: 'float', Input: Float32Array, triples: triplesOf(REALS), rows,
    agrees: (actual, expected, relative = 0, absolute = 0) => actual === expected || Object.is(actual, expected)
      || (Number.isFinite(expected) && Math.abs(actual - expected) <= relative * Math.abs(expected) + absolute + SUBNORMAL),
  }));
}

const clamp = (x, low, high) => (x < low ? low : x > high ? high : x);
const INTEGERS = Object.entries({ char: 8n, short: 16n, int: 32n, long: 64n }).flatMap(([type, bits]) => [
  { type, bits, low: -(1n << bits - 1n), high: (1n << bits - 1n) - 1n },
  { type: `u${type}`, bits, low: 0n, high: (1n << bits) - 1n },
]);
const WIDE = { result: 'long', Output: BigInt64Array };
const MODES = { rte: rint, rtz: Math.trunc, rtp: Math.ceil, rtn: Math.floor };

// The float nearest to an integer, in a rounding mode.
function toFloat(value, round) {
  const excess = BigInt(Math.max((value < 0n ? -value : value).toString(2).length - 24, 0));
  const [unit, rest] = [1n << excess, BigInt.asUintN(Number(excess), value)];
  const fraction = rest === 0n ? 0 : 0.5 + Math.sign(Number(2n * rest - unit)) / 4;
  return round(Number(value >> excess) + fraction) * Number(unit);
}

for (const { type, bits, low, high } of INTEGERS) {
  const wrap = (x) => (low < 0n ? BigInt.asIntN : BigInt.asUintN)(Number(bits), x);
  const unsigned = (x) => BigInt.asUintN(Number(bits), x);
  const binary = (x) => unsigned(x).toString(2).padStart(Number(bits), '0');
  const saturate = (x) => clamp(x, low, high);
  const values = [0n, 1n, -1n, 5n, -6n, low, high, high - 1n, high / 3n, 0x9e3779b97f4a7c15n, 0x1000001n, 0x1000003n].map(wrap);
  test(`integer functions on ${type}`, () => check({
    type: 'long', Input: BigInt64Array, ...WIDE, triples: triplesOf(values),
    rows: [
      ['abs(A)', (a) => (a < 0n ? -a : a)], ['abs_diff(A, B)', (a, b) => (a < b ? b - a : a - b)],
      ['add_sat(A, B)', (a, b) => saturate(a + b)], ['sub_sat(A, B)', (a, b) => saturate(a - b)],
      ['hadd(A, B)', (a, b) => a + b >> 1n], ['rhadd(A, B)', (a, b) => a + b + 1n >> 1n],
      ['clamp(A, min(B, C), max(B, C))', (a, b, c) => (b < c ? clamp(a, b, c) : clamp(a, c, b))],
      ['clz(A)', (a) => BigInt(/^0*/.exec(binary(a))[0].length)], ['ctz(A)', (a) => BigInt(/0*$/.exec(binary(a))[0].length)],
      ['popcount(A)', (a) => BigInt(binary(a).replaceAll('0', '').length)],
      ['mad_hi(A, B, C)', (a, b, c) => wrap((a * b >> bits) + c)], ['mad_sat(A, B, C)', (a, b, c) => saturate(a * b + c)],
      ['rotate(A, B)', (a, b) => wrap(unsigned(a) << unsigned(b) % bits | unsigned(a) >> bits - unsigned(b) % bits)],
      ...(bits < 64n ? [[`upsample(A, (u${type.replace('u', '')})b)`, (a, b) => a << bits | unsigned(b)]] : []),
      ...INTEGERS.map((to) => [`convert_${to.type}_sat(A)`, (a) => clamp(a, to.low, to.high)]),
      ...Object.entries(MODES).map(([mode, round]) => [`as_int(convert_float_${mode}(A))`,
        (a) => BigInt(new Int32Array(Float32Array.of(toFloat(a, round)).buffer)[0])]),
    ].map(([text, reference]) => [text.replace(/\b[ABC]\b/g, (name) => `(${type})${name.toLowerCase()}`), reference]),
  }));
}

test('floats to integers', () => check({
  type: 'float', Input: Float32Array, ...WIDE,
  triples: [...REALS, 2.5, 127.5, 255.5, -128.5, 2 ** 31, -(2 ** 31), 2 ** 32, 2 ** 63, 1e19].map((a) => [Math.fround(a), 0, 0]),
  rows: INTEGERS.flatMap(({ type, low, high }) => Object.entries(MODES).map(([mode, round]) =>
    [`convert_${type}_sat_${mode}(a)`, (a) => clamp(BigInt(clamp(round(a) || 0, -1e30, 1e30)), low, high)])),
}));

test('floats to halves', () => {
  const toHalf = (a, round) => {
    if (!Number.isFinite(a)) return a;
    const unit = 2 ** (Math.max(logb(a), -14) - 10);
    const rounded = round(a / unit) * unit;
    return Math.abs(rounded) <= 65504 ? rounded : copysign(round(copysign(0.9, a)) === 0 ? 65504 : Infinity, a);
  };
  return check({
    type: 'float', Input: Float32Array, agrees: (a, b) => a === b || Object.is(a, b),
    triples: [...REALS, 2049, 2051, -2049, 65519, 65520, 2 ** -25, 3 * 2 ** -25, 6.1e-5, -1e-6].map((a) => [Math.fround(a), 0, 0]),
    rows: Object.entries(MODES).map(([mode, round]) =>
      [`(vstore_half_${mode}(a, 1, (private half*)&n), vload_half(1, (private half*)&n))`, (a) => toHalf(a, round)]),
  });
});
