// Seeded contents for buffers, images and vertices, chosen so that an unknown shader does real work:
// matrices are near the identity, so triangles stay on screen, and lone integers are small, so they
// serve as counts and indices.
import { FORMATS, SAMPLE_BYTES, SCALARS, texelCount, viewOf } from './formats.mjs';

export class Dice {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x2545f491);
  }

  // A Weyl sequence through MurmurHash3's finalizer.
  word() {
    let x = (this.#state = (this.#state + 0x9e3779b9) | 0);
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (x ^ (x >>> 16)) >>> 0;
  }

  between(low, high) { return low + (high - low) * this.word() / 2 ** 32; }
  pick(choices) { return choices[this.word() % choices.length]; }
  bytes(count) { return Buffer.from(Array.from({ length: count }, () => this.word() & 255)); }
}

// Slang can wrap a matrix as a structure that holds only an array of its rows.
const wrapsMatrix = ({ members: [{ type }, ...rest] }) =>
  rest.length === 0 && type.kind === 'array' && type.element.scalar === 'f32' && type.length === (type.element.length ?? 0);

/**
 * The scalars of a block as { offset, scalar }. Those of a matrix have their value in the `identity`,
 * and those inside a runtime array are `bulk`.
 */
export function blockFields(block, runtimeLength) {
  const fields = [];
  const visit = (type, offset, member, bulk) => {
    if (type.kind === 'struct' && wrapsMatrix(type)) {
      const [{ type: rows, offset: start }] = type.members;
      visit({ ...rows, kind: 'matrix' }, offset + start, { matrixStride: rows.arrayStride });
    } else if (type.kind === 'struct') {
      for (const inner of type.members) visit(inner.type, offset + inner.offset, inner, bulk);
    } else if (type.kind === 'array') {
      for (let i = 0; i < (type.runtime ? runtimeLength : type.length); i++) {
        visit(type.element, offset + i * type.arrayStride, member, bulk || type.runtime);
      }
    } else if (type.kind === 'matrix') {
      const { scalar, length: rows } = type.element;
      const steps = [member.matrixStride, SCALARS[scalar].size];
      const [across, down] = member.rowMajor ? steps.reverse() : steps;
      for (let column = 0; column < type.length; column++) {
        for (let row = 0; row < rows; row++) {
          fields.push({ offset: offset + column * across + row * down, scalar, identity: Number(row === column) });
        }
      }
    } else {
      const { scalar, length = 1 } = type;
      for (let i = 0; i < length; i++) fields.push({ offset: offset + i * SCALARS[scalar].size, scalar, bulk });
    }
  };
  visit(block, 0);
  return fields;
}

/**
 * Bytes for these fields, padded to 16. Padding and integers that are not of 32 bits are random bits. So
 * are bulk integers if the style is `fullRange`, which only a shader that never loops on them can bear.
 */
export function fillBlock(fields, dice, style) {
  const end = fields.reduce((most, { offset, scalar }) => Math.max(most, offset + SCALARS[scalar].size), 1);
  const bytes = dice.bytes(Math.ceil(end / 16) * 16);
  const view = viewOf(bytes);
  for (const { offset, scalar, identity, bulk } of fields) {
    const { write, size, tolerance } = SCALARS[scalar];
    if (identity !== undefined) write(view, offset, identity + dice.between(-0.08, 0.08));
    else if (tolerance) write(view, offset, dice.between(...(bulk ? [-1, 1] : style.floats)));
    else if (size === 4 && !bulk) write(view, offset, dice.pick(style.integers));
    else if (size === 4 && !style.fullRange) write(view, offset, dice.word() % 32);
  }
  return bytes;
}

/** The texels of every level, or every sample of a multisampled image. */
export function fillImage(image, dice) {
  const { scalar, channels } = FORMATS[image.format];
  const { size, write, tolerance } = SCALARS[scalar];
  if (image.samples > 1) {
    // An 8-bit channel holds these without rounding.
    const channel = () => (tolerance ? (dice.word() % 256) / 255 : dice.word() % 100);
    const length = texelCount(image, 0) * image.samples * SAMPLE_BYTES / 4;
    return Buffer.from((tolerance ? Float32Array : Uint32Array).from({ length }, channel).buffer);
  }
  let texels = 0;
  for (let level = 0; level < image.levels; level++) texels += texelCount(image, level);
  const bytes = dice.bytes(texels * channels * size);
  const view = viewOf(bytes);
  if (tolerance) for (let at = 0; at < bytes.length; at += size) write(view, at, dice.between(0, 1));
  return bytes;
}

/** Four 32-bit components for each attribute of each vertex. The fourth may be a position's w, so it is near 1. */
export function fillVertices(attributes, count, dice, style) {
  const bytes = Buffer.alloc(16 * attributes.length * count);
  for (let word = 0; word < bytes.length / 4; word++) {
    const float = attributes[(word >> 2) % attributes.length].format === 'rgba32float';
    if (float) bytes.writeFloatLE(dice.between(...(word % 4 === 3 ? [0.8, 1.2] : style.vertices)), 4 * word);
    else bytes.writeUInt32LE(dice.pick([0, 1]), 4 * word);
  }
  return bytes;
}
