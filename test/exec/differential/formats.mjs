// Scalars and texel formats, as bytes.

function readHalf(view, at) {
  const bits = view.getUint16(at, true);
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}

// Truncates, and is only for values of ordinary size.
function writeHalf(view, at, value) {
  const [bits] = new Uint32Array(new Float32Array([value]).buffer);
  const magnitude = Math.max(0, ((bits & 0x7fffffff) >>> 13) - (112 << 10));
  view.setUint16(at, ((bits >>> 16) & 0x8000) | magnitude, true);
}

const plain = (type, size, tolerance) => ({
  size, tolerance,
  read: (view, at) => view[`get${type}`](at, true),
  write: (view, at, value) => view[`set${type}`](at, value, true),
});
const normalized = (type, size, one) => ({
  size, tolerance: 1.5 / one,
  read: (view, at) => view[`get${type}`](at, true) / one,
  write: (view, at, value) => view[`set${type}`](at, Math.round(value * one), true),
});

/** Two values agree if they differ by `tolerance` times the larger of 1 and the reference. Integers have none. */
export const SCALARS = {
  f32: plain('Float32', 4, 1e-4), f16: { size: 2, tolerance: 4e-3, read: readHalf, write: writeHalf },
  u8: plain('Uint8', 1), u16: plain('Uint16', 2), u32: plain('Uint32', 4), u64: plain('BigUint64', 8),
  i8: plain('Int8', 1), i16: plain('Int16', 2), i32: plain('Int32', 4), i64: plain('BigInt64', 8),
  unorm8: normalized('Uint8', 1, 255), snorm8: normalized('Int8', 1, 127), unorm16: normalized('Uint16', 2, 65535),
};

/** By WebGPU name. `spirv` is the Image Format, and `vulkan` the VkFormat. */
export const FORMATS = Object.fromEntries([
  ['rgba32float', 'f32', 4, 109, 1], ['rgba32sint', 'i32', 4, 108, 21], ['rgba32uint', 'u32', 4, 107, 30],
  ['rg32float', 'f32', 2, 103, 6], ['rg32sint', 'i32', 2, 102, 25], ['rg32uint', 'u32', 2, 101, 35],
  ['r32float', 'f32', 1, 100, 3], ['r32sint', 'i32', 1, 99, 24], ['r32uint', 'u32', 1, 98, 33],
  ['rgba16float', 'f16', 4, 97, 2], ['rgba16sint', 'i16', 4, 96, 22], ['rgba16uint', 'u16', 4, 95, 31],
  ['rg16float', 'f16', 2, 83], ['rg16sint', 'i16', 2, 82], ['rg16uint', 'u16', 2, 81],
  ['r16float', 'f16', 1, 76], ['r16sint', 'i16', 1, 75], ['r16uint', 'u16', 1, 74],
  ['rgba8sint', 'i8', 4, 42, 23], ['rgba8uint', 'u8', 4, 41, 32],
  ['rgba8unorm', 'unorm8', 4, 37, 4], ['rgba8snorm', 'snorm8', 4, 38, 5],
  ['depth16unorm', 'unorm16', 1, 124], ['depth32float', 'f32', 1, 126],
].map(([name, scalar, channels, vulkan, spirv]) =>
  [name, { name, scalar, channels, vulkan, spirv, texelBytes: channels * SCALARS[scalar].size }]));

/** The format with room for `components` of a shader's scalar type. */
export const wideFormat = (scalar, components = 4, bits = 32) =>
  `${['r', 'rg', 'rgba', 'rgba'][components - 1]}${bits}${{ f: 'float', i: 'sint', u: 'uint' }[scalar[0]]}`;

/** What a shader sees of a format's channels: f, i or u. */
export const channelKind = (format) => (SCALARS[FORMATS[format].scalar].tolerance ? 'f' : FORMATS[format].scalar[0]);

/** A multisampled image travels as four 32-bit channels for each sample of each texel, whatever its format. */
export const SAMPLE_BYTES = 16;

/** The width, height and depth of one level. */
export const levelExtent = ({ extent }, level) => extent.map((side) => Math.max(1, side >> level));

export const texelCount = (image, level) => levelExtent(image, level).reduce((a, b) => a * b, image.layers);

export const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
