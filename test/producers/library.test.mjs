// OpenCL's integer functions and conversions on many operands, against JavaScript's BigInts and doubles.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { BUILDS, build } from './opencl.mjs';
import { rint, toHalf } from './reals.mjs';

const UNOPTIMIZED = BUILDS.find(({ name }) => name === 'spir -O0');

// Evaluates each row's expression on each triple (a, b, c), and lists the results that differ.
async function check({ type, Input, result = type, Output = Input, triples, rows }) {
  const launch = await build(`// -cl-std=CL2.0
    kernel void evaluate(global ${type}* in, global ${result}* out) {
      in += get_global_id(0) * 3;
      out += get_global_id(0) * ${rows.length};
      ${type} a = in[0], b = in[1], c = in[2];
      int n;
      ${rows.map(([expression], i) => `out[${i}] = ${expression};`).join('\n')}
    }`, UNOPTIMIZED);
  const [, out] = await launch([Input.from(triples.flat()), new Output(triples.length * rows.length)],
    { groups: [triples.length, 1, 1] });
  const faults = rows.flatMap(([expression, reference], i) => triples.flatMap((triple, k) => {
    const [actual, expected] = [out[k * rows.length + i], reference(...triple)];
    if (Object.is(actual, Output.of(expected)[0])) return [];
    return [`${expression} of ${triple} is ${actual}, not ${expected}`];
  }).slice(0, 3));
  assert.deepEqual(faults, []);
}

const triplesOf = (values) => values.flatMap((a, i) => values.map((b, k) => [a, b, values[(i * 3 + k * 5) % values.length]]));

const REALS = [0, -0, 1, -1, 0.5, -2.5, 3, -3, 2, 0.3, -0.75, 1e-4, 0.49999997, 7.25, 1.5, 12345.678, -1e20, 1e-20,
  Infinity, -Infinity, NaN].map(Math.fround);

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

test('floats to halves', () => check({
  type: 'float', Input: Float32Array,
  triples: [...REALS, 2049, 2051, -2049, 65519, 65520, -65520, 2 ** -25, 3 * 2 ** -25, 6.1e-5, -1e-6].map((a) => [Math.fround(a), 0, 0]),
  rows: Object.entries(MODES).map(([mode, round]) =>
    [`(vstore_half_${mode}(a, 1, (private half*)&n), vload_half(1, (private half*)&n))`, (a) => toHalf(a, round)]),
}));
