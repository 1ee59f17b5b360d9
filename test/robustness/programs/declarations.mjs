// The module scope of a generated program: its types, their layouts in buffers, and its constants.
//
// A type is { id, kind }, where kind is bool, int, float, vector, matrix, array or struct. A composite
// has `parts`; one with a layout also has `offsets`, a `size` and an `align`.

/** Seeded choices (mulberry32). */
export class Random {
  constructor(seed) { this.state = seed; }

  word() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let t = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return (t ^ (t >>> 14)) >>> 0;
  }

  below(count) { return this.word() % count; }
  oneIn(count) { return this.below(count) === 0; }
  pick(list) { return list[this.below(list.length)]; }

  /** The bits of an integer, often at an edge of its range. */
  integer(bits) {
    const top = 1n << BigInt(bits - 1);
    const edges = [0n, 1n, 2n, 7n, -1n, -2n, top, top - 1n, top + 1n, 1n << 31n, (1n << 32n) - 1n, 1n << 32n];
    return BigInt.asUintN(bits, this.oneIn(2) ? this.pick(edges) : BigInt(this.word()) << 32n | BigInt(this.word()));
  }

  /** Every float is a small whole number, so that sums and products are exact even in 16 bits. */
  float() { return this.below(16) - 8; }
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const scalarOf = (type) => (type.kind === 'vector' ? type.parts[0] : type);
export const widthOf = (type) => (type.kind === 'vector' ? type.parts.length : 1);
const roundUp = (value, step) => Math.ceil(value / step) * step;

export class Declarations {
  annotations = [];
  lines = [];
  #interned = new Map();
  #ids = 0;
  #specIds = 0;

  constructor(random) {
    this.random = random;
    // A program keeps to a few scalar types, so that its values meet.
    this.integerWidths = [32, ...[8, 16, 64].filter(() => random.oneIn(2))];
    this.floatWidths = random.oneIn(4) ? [16, 32] : [32];
    this.bool = this.intern('OpTypeBool', { kind: 'bool' });
    this.uint = this.int(32, false);
  }

  id() { return `%${++this.#ids}`; }

  declare(text, fields) {
    const id = this.id();
    this.lines.push(`${id} = ${text}`);
    return { id, ...fields };
  }

  intern(text, fields) {
    if (!this.#interned.has(text)) this.#interned.set(text, this.declare(text, fields));
    return this.#interned.get(text);
  }

  int(bits, signed) { return this.intern(`OpTypeInt ${bits} ${+signed}`, { kind: 'int', bits, signed }); }
  float(bits) { return this.intern(`OpTypeFloat ${bits}`, { kind: 'float', bits }); }
  pointer(storage, type) { return this.intern(`OpTypePointer ${storage} ${type.id}`); }

  vector(scalar, width) {
    if (width === 1) return scalar;
    return this.intern(`OpTypeVector ${scalar.id} ${width}`, { kind: 'vector', parts: times(width, () => scalar) });
  }

  matrix(column, count) {
    return this.intern(`OpTypeMatrix ${column.id} ${count}`, { kind: 'matrix', parts: times(count, () => column) });
  }

  array(element, count, make = this.intern) {
    return make.call(this, `OpTypeArray ${element.id} ${this.u32(count).id}`, { kind: 'array', parts: times(count, () => element) });
  }

  struct(parts, make = this.intern) {
    return make.call(this, `OpTypeStruct ${parts.map(({ id }) => id).join(' ')}`, { kind: 'struct', parts });
  }

  anyWidth() { return this.random.pick([1, 1, 1, 2, 3, 4]); }
  anyInteger(width = this.anyWidth(), bits = this.random.pick(this.integerWidths)) {
    return this.vector(this.int(bits, this.random.oneIn(2)), width);
  }

  anyFloat(width = this.anyWidth()) { return this.vector(this.float(this.random.pick(this.floatWidths)), width); }

  anyType(depth, { bools = true } = {}) {
    const { random } = this;
    const inner = () => this.anyType(depth - 1, { bools });
    if (depth > 0 && random.oneIn(3)) return this.array(inner(), 1 + random.below(3));
    if (depth > 0 && random.oneIn(3)) return this.struct(times(1 + random.below(3), inner));
    if (random.oneIn(7)) return this.matrix(this.anyFloat(2 + random.below(3)), 2 + random.below(3));
    if (bools && random.oneIn(8)) return this.vector(this.bool, this.anyWidth());
    return random.oneIn(5) ? this.anyFloat() : this.anyInteger();
  }

  /**
   * Lays `logical` out under the rule std140, std430 or scalar, with gaps here and there. Returns
   * { type, size, align, leaves }, where each leaf is a scalar's { type, offset }.
   */
  layOut(logical, rule, matrix = {}) {
    const { random } = this;
    const gap = (align) => (random.oneIn(6) ? align : 0);
    const extended = (align) => (rule === 'std140' ? roundUp(align, 16) : align);
    const shift = ({ leaves }, by) => leaves.map(({ type, offset }) => ({ type, offset: offset + by }));
    const repeat = (part, count, stride) => ({
      size: stride * count, align: extended(part.align), leaves: times(count, (i) => shift(part, i * stride)).flat(),
    });
    const strideOf = (part) => roundUp(part.size, extended(part.align)) + gap(extended(part.align));
    const { kind, parts } = logical;
    if (kind === 'matrix') {
      const [columns, rows] = [parts.length, widthOf(parts[0])];
      matrix.rowMajor = random.oneIn(2);
      const line = this.layOut(this.vector(scalarOf(parts[0]), matrix.rowMajor ? columns : rows), rule);
      matrix.stride = strideOf(line);
      return { type: logical, ...repeat(line, matrix.rowMajor ? rows : columns, matrix.stride) };
    }
    if (kind === 'array') {
      const element = this.layOut(parts[0], rule, matrix);
      const stride = strideOf(element);
      const type = logical.runtime
        ? this.declare(`OpTypeRuntimeArray ${element.type.id}`, { kind, runtime: true, parts: parts.map(() => element.type) })
        : this.array(element.type, parts.length, this.declare);
      this.annotations.push(`OpDecorate ${type.id} ArrayStride ${stride}`);
      return { type: Object.assign(type, { logical }), ...repeat(element, parts.length, stride) };
    }
    if (kind === 'struct') {
      const matrices = parts.map(() => ({}));
      const members = parts.map((part, i) => this.layOut(part, rule, matrices[i]));
      const type = Object.assign(this.struct(members.map((member) => member.type), this.declare), { logical });
      const order = times(parts.length, (i) => i);
      if (random.oneIn(8) && !parts.at(-1).runtime) order.reverse();
      let end = 0;
      const leaves = order.flatMap((i) => {
        const offset = roundUp(end, members[i].align) + gap(members[i].align);
        end = offset + members[i].size;
        const { stride, rowMajor } = matrices[i];
        const decorations = [`Offset ${offset}`, ...(stride ? [`MatrixStride ${stride}`, rowMajor ? 'RowMajor' : 'ColMajor'] : [])];
        this.annotations.push(...decorations.map((text) => `OpMemberDecorate ${type.id} ${i} ${text}`));
        return shift(members[i], offset);
      });
      const align = extended(Math.max(...members.map((member) => member.align)));
      return { type, size: roundUp(end, align), align, leaves };
    }
    const [scalar, width] = [scalarOf(logical), widthOf(logical)];
    const bytes = scalar.bits / 8;
    return {
      type: logical, size: bytes * width, align: rule === 'scalar' ? bytes : bytes * (width === 3 ? 4 : width),
      leaves: times(width, (i) => ({ type: scalar, offset: i * bytes })),
    };
  }

  u32(value) { return this.number(this.uint, value); }

  /** A scalar, or a vector filled with it. */
  number(type, value) {
    if (type.parts) return this.composite(type, type.parts.map((part) => this.number(part, value)));
    return this.intern(`OpConstant ${type.id} ${literal(type, value)}`, { type });
  }

  composite(type, parts) {
    const special = parts.some((part) => part.special);
    return this.intern(`Op${special ? 'Spec' : ''}ConstantComposite ${type.id} ${parts.map(({ id }) => id).join(' ')}`, { type, special });
  }

  anyConstant(type) {
    const { random } = this;
    if (random.oneIn(16)) return this.intern(`OpConstantNull ${type.id}`, { type });
    if (type.parts) return this.composite(type, type.parts.map((part) => this.anyConstant(part)));
    const text = type.kind === 'bool' ? `Constant${random.pick(['True', 'False'])} ${type.id}`
      : `Constant ${type.id} ${literal(type, type.kind === 'int' ? random.integer(type.bits) : random.float())}`;
    if (!random.oneIn(10)) return this.intern(`Op${text}`, { type });
    const special = this.declare(`OpSpec${text}`, { type, special: true });
    this.annotations.push(`OpDecorate ${special.id} SpecId ${this.#specIds++}`);
    if (type.kind !== 'int' || random.oneIn(2)) return special;
    const operation = random.pick(['IAdd', 'ISub', 'IMul', 'BitwiseXor', 'BitwiseAnd']);
    return this.declare(`OpSpecConstantOp ${type.id} ${operation} ${special.id} ${this.anyConstant(type).id}`, { type, special: true });
  }
}

function literal({ kind, bits, signed }, value) {
  return kind === 'float' ? value : (signed ? BigInt.asIntN : BigInt.asUintN)(bits, BigInt(value));
}
