// For each file of opencl/: launches it, and checks the result against JavaScript's.
import assert from 'node:assert/strict';

import { byValue, localAt } from './opencl.mjs';

const equal = assert.deepEqual;
const range = (count, make = (i) => i) => Array.from({ length: count }, (_, i) => make(i));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const int = (value) => byValue(Int32Array.of(value));
const ints = (values) => Int32Array.from(values);
const floats = (values) => Float32Array.from(values);
const close = (actual, expected) => expected.forEach((value, i) =>
  assert.ok(Math.abs(actual[i] - value) <= 1e-5 * Math.abs(value), `[${i}] is ${actual[i]}, not ${value}`));

export const KERNELS = {
  async scale(launch) {
    const [out] = await launch([floats(range(12)), byValue(floats([2.5])), int(10)], { groups: [3, 1, 1], size: 4 });
    equal(out, range(12, (i) => (i < 10 ? i * 2.5 + 4 : i)));
  },
  async compound_literal(launch) {
    equal(await launch([ints([5, 0, 0])]), [[5, 616, 4]]);
  },
  async strict_floats(launch) {
    equal(await launch([floats([1e8, 1, Infinity, NaN, -0, -0.5, 1e8, 1])]), [[1, 1, 1, 0, -0, 0, 0, 1]]);
  },
  async vector_library(launch) {
    const values = [1.5, -2.25, 8, 0.75, 3, 6.75, -1, 1.5];
    const [reals, exponents, longs] = await launch([floats([...values, ...range(32)]),
      ints([0, 0, 0, 0, 2 ** 24 + 1, -(2 ** 24) - 1, 5, 0]), BigInt64Array.of(1n << 40n, -(1n << 30n), 0n, 0n)]);
    equal(reals.slice(8), [...values.map((x) => x % 1), ...values.map((x) => Math.max(Math.trunc(x), 0.5)),
      0.75, -0.5625, 0.5, 0.75, 1, 2.25, -0.333251953125, 0.5, 2 ** 24 + 2, -(2 ** 24), 5, 0, -1, -1, 0, -1]);
    equal(exponents.slice(0, 4), [1, 2, 4, 0]);
    equal(longs.slice(2), [-64n + 23n, -64n]);
  },
  async work_items(launch) {
    const [size, groups] = [[2, 3, 1], [2, 1, 2]];
    const [out] = await launch([new Uint32Array(72)], { groups });
    equal(out, range(24).flatMap((item) => [item % 4, (item >> 2) % 3, Math.floor(item / 12)].map((id, axis) =>
      id % size[axis] + 10 * Math.floor(id / size[axis]) + 100 * size[axis] + 1000 * groups[axis])));
  },
  async matrix_multiply(launch) {
    const [a, b] = [range(64, (i) => i % 7 - 3), range(64, (i) => i % 5)];
    const [, , c] = await launch([floats(a), floats(b), new Float32Array(64), int(8)], { groups: [2, 2, 1] });
    equal(c, range(64, (i) => sum(range(8, (k) => a[(i & 56) + k] * b[k * 8 + i % 8]))));
  },
  async prefix_sum(launch) {
    const values = range(16, (i) => i * i - 20);
    const [out] = await launch([ints(values), localAt(0), localAt(64)], { size: 16 });
    equal(out, range(16, (i) => sum(values.slice(0, i + 1))));
  },
  async bitonic_sort(launch) {
    const values = range(16, (i) => (i * 37) % 23 - 11);
    equal(await launch([ints(values)]), [values.toSorted((a, b) => a - b)]);
  },
  async histogram(launch) {
    const bytes = range(64, (i) => (i * i * 7) % 256);
    const [, bins] = await launch([Uint8Array.from(bytes), new Uint32Array(8)], { groups: [8, 1, 1] });
    equal(bins, range(8, (bin) => bytes.filter((byte) => byte >> 5 === bin).length));
  },
  async atomics(launch) {
    const out = await launch([ints([0, 0, 0, 0, 0, -1, 0]), floats([0.5, 7, 0])], { groups: [2, 1, 1] });
    equal(out, [[-120, -16, -5, -1, 0xffff, ~0x1fffe, 0x10001], [120.5, 2.5, 7]]);
  },
  async strings(launch) {
    const [text, length] = await launch([new TextEncoder().encode('ab-cdefg!\0z'), ints([0])]);
    equal([String.fromCharCode(...text), length], ['!gfedC-BA\0z', [9]]);
  },
  async neighbors(launch) {
    const [bytes, shorts] = [range(16, (i) => i * 14 - 101), range(16, (i) => 30000 - i * 4001)];
    const reversed = bytes.toReversed();
    equal(await launch([Int8Array.from(bytes), Int16Array.from(shorts)]),
      [reversed, range(16, (i) => shorts[i] / reversed[i] | 0)]);
  },
  async linked_list(launch) {
    const [out] = await launch([new Int32Array(6), new Uint8Array(96).fill(255), int(4)]);
    equal(out, [12, 6, 2, 0, 0, 3]);
  },
  async tables(launch) {
    const given = [100, 200, 400, 800];
    const [out] = await launch([new Int32Array(32), ints(given)]);
    equal(out, range(8).flatMap((i) => [i * i + (7 - i) ** 2, (i * 2).toString(16).charCodeAt(0),
      i & 1 ? i * 32 : i, sum((i & 1 ? given : [3, 5, 7, 11]).slice(0, (i >> 1) + 1))]));
  },
  async by_value(launch) {
    const settings = new DataView(new ArrayBuffer(48));
    settings.setInt8(0, -3);
    settings.setFloat32(24, 1.5, true);
    settings.setInt16(32, 10, true);
    settings.setInt16(34, -200, true);
    settings.setBigInt64(40, -7n << 32n, true);
    equal(await launch([new Float32Array(7), byValue(Uint8Array.of(201)), byValue(settings, 16),
      byValue(Int16Array.of(-9)), byValue(floats([1, 2]))]), [[201, -3, 1.5, -189, -7, -9, 2]]);
  },
  async bytes_by_value(launch) {
    const counting = (count, first) => Uint8Array.from(range(count, (i) => first + i));
    equal(await launch([new Int32Array(3), byValue(Uint8Array.of(2)), byValue(counting(5, 0x10), 1), byValue(counting(8, 0x20), 4)]),
      [[0x14131211, 0x22, 0x27262524]]);
  },
  async address_tables(launch) {
    equal(await launch([new Int32Array(4)]), [[111, 1, 119, 2]]);
  },
  async structs(launch) {
    const bits = (value) => new Int32Array(floats([value]).buffer)[0];
    equal(await launch([ints([bits(1), 0, 1, 2, 3, bits(2), 0, 4, 5, 6])]),
      [[bits(21), bits(1), 1, 4, 3, bits(22), bits(2), 4, 5, 8]]);
  },
  async packed(launch) {
    const bytes = Uint8Array.from(range(48, (i) => i * 29 + 3));
    const [out] = await launch([bytes]);
    const view = new DataView(bytes.buffer);
    for (const at of [0, 15, 30]) {
      view.setUint32(at + 1, view.getUint32(at + 1, true) + bytes[at], true);
      view.setUint16(at + 5, view.getUint16(at + 5, true) ^ 0x1234, true);
      view.setBigUint64(at + 7, view.getBigUint64(at + 7, true) * 3n + BigInt(view.getUint32(at + 1, true)), true);
    }
    equal(out, Array.from(bytes));
  },
  async private_arrays(launch) {
    equal(await launch([ints([0, 5, 9, 19])]), [[70018, 72005, 15, 2003]]);
  },
  async punning(launch) {
    equal(await launch([new Uint32Array(4).fill(0x11223344)]), [[0x11220000, 0x4044, 0x11400000, 0x3344]]);
  },
  async choose(launch) {
    equal(await launch([new Int32Array(2), new Int32Array(2)]), [[602, 109], [702, 110]]);
  },
  async generic(launch) {
    equal(await launch([ints([1, 2, 3, 4, 0]), Int8Array.of(-1, -2, -3, -4)]),
      [[216, 217, 218, 219, 4 * 1106 - 10], [3, 3, 3, 3]]);
  },
  async wide_vectors(launch) {
    const [reals, bytes, out] = await launch([floats(range(32)), Uint8Array.from(range(32)), new Int32Array(11), int(4)]);
    const v = range(16, (i) => (i & 1 ? Math.max(2 * i - 1, 9) : 2 * i + 1));
    const whole = v.slice(8).with(4, -4);
    equal(reals.slice(16), v.toReversed());
    equal(bytes.slice(16), range(16, (i) => (i ^ 12) + 1));
    equal(out, [whole[5], 10, ...whole.map((x) => (x > 20 ? x : -x)), 0x070605]);
  },
  async geometry(launch) {
    const [points, out] = await launch([floats([3, 4, 12, 0, 6, 8, 0, 0, ...range(8)]), new Float32Array(7)]);
    close([...points.slice(8, 11), ...points.slice(12, 15)], [-96, 72, 0, 3 / 13, 4 / 13, 12 / 13]);
    close(out, [0, 50, 13e30, 5, 1e-29, 17, 0.6]);
  },
  async vector_memory(launch) {
    const halves = [0x3c00, 0xc100, 0x0001, 0x7bff];
    equal(await launch([Uint8Array.from(range(13)), floats(range(9, (i) => i + 10)),
      Uint16Array.from([...halves, ...range(8, () => 9)])]), [
      [0, 1, 2, 3, 4, 5, 6, 7, 8, 6, 5, 4, 12], [10, 11, 12, 11, 12, 1, 4, 7, 2],
      [...halves, 0x4000, 0xc500, 0x0002, 0x7c00, ...halves.slice(0, 3), 9]]);
  },
  async hash(launch) {
    const [bytes, seed] = [[200, 1, 77, 255], 0xcbf29ce484222325n];
    const [, out] = await launch([Uint8Array.from(bytes), new BigUint64Array(4), byValue(BigUint64Array.of(seed))]);
    const wrap = (value) => BigInt.asUintN(64, value);
    equal(out, range(4, (i) => {
      const fnv = bytes.slice(0, i + 1).reduce((h, byte) => wrap((h ^ BigInt(byte)) * 0x100000001b3n), seed);
      const h = wrap((fnv ^ fnv >> 30n) * 0xbf58476d1ce4e5b9n);
      return wrap(h / 1000003n + BigInt.asIntN(64, h) % 77n + (BigInt(i) << 40n));
    }));
  },
  async interpreter(launch) {
    const code = [1, 2, 3, 1, 9, 1, 3, 2, 1, 0];
    const [, out] = await launch([Uint8Array.from(code), new Int32Array(4)]);
    equal(out, range(4, (start) => {
      let value = start;
      for (let at = start; code[at] !== 0; at++) {
        if (code[at] === 3) at += value & 4 ? 0 : 1;
        else value = code[at] > 3 ? value - code[at] : (value + (code[at] === 1 ? 3 : 0)) * 2;
        if (value > 60) return -value;
      }
      return value;
    }));
  },
  async mandelbrot(launch) {
    const [out] = await launch([new Uint8Array(128)], { groups: [2, 1, 1] });
    equal(out, range(32).flatMap((i) => {
      const [cx, cy] = [i % 8 * 96 - 512, (i >> 3) * 96 - 256];
      let [x, y, steps] = [0, 0, 0];
      for (; steps < 30 && x * x + y * y <= 4 << 16; steps++) [x, y] = [(x * x - y * y >> 8) + cx, (2 * x * y >> 8) + cy];
      return Array.from(Uint8ClampedArray.of(steps * 20, cx, cy, 255));
    }));
  },
  async async_copy(launch) {
    equal(await launch([ints(range(12))]), [[10, 12, 14, 16, 8, 10, 6, 7, 8, 9, 10, 11]]);
  },
  async two_kernels(launch) {
    equal(await launch([ints(range(4))], { entryPoint: 'pairs', groups: [2, 1, 1] }), [[1, 0, 3, 2]]);
    equal(await launch([int(10), ints(range(4))], { entryPoint: 'groups', size: 4 }), [[13, 12, 11, 10]]);
  },
  async halves(launch) {
    // 2 * 3 + 1.5 is 7.5, which leaves 1.5 by 3; 2051 rounds up to 2052.
    equal(await launch([Uint16Array.of(0x4000, 0x3e00, 0, 0, 0), byValue(Uint16Array.of(0x4200))]),
      [[0x4000, 0x3e00, 0x4780, 0x3e00, 0x6802]]);
  },
  async unused_features(launch) {
    const [out] = await launch([ints([1, 2, 3, 0, 0, 0, 0, 0]), byValue(new Float64Array(1))]);
    equal(out, [1, 2, 3, 0, 1, 2, 4, 0]);
  },
};
