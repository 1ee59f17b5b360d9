// Instructions that compute a value. Each takes a function's `Code` (code.mjs), and keeps its operands
// where the result is defined and exact.
import { scalarOf, times, widthOf } from './declarations.mjs';

/** The integer type of the same shape, with either signedness. */
const eitherSign = (c, type) => c.d.anyInteger(widthOf(type), scalarOf(type).bits);
const unsigned = (c, type) => c.d.vector(c.d.int(scalarOf(type).bits, false), widthOf(type));
const boolsLike = (c, type) => c.d.vector(c.d.bool, widthOf(type));
const operands = (c, type, count) => times(count, () => c.value(eitherSign(c, type)));
const extended = (c, type, name, ...values) => c.op('ExtInst', type, '%glsl', name, ...values);

function below(c, type, limit) {
  if (c.random.oneIn(2)) return c.d.number(type, c.random.pick([0, 1, limit - 1, c.random.below(limit)]));
  return c.op('BitwiseAnd', type, c.value(type), c.d.number(type, limit - 1));
}

// Neither 0 nor -1.
function divisor(c, type) {
  const value = c.random.integer(scalarOf(type).bits);
  if (c.random.oneIn(2)) return c.d.number(type, BigInt.asUintN(scalarOf(type).bits, value + 1n) < 2n ? 3 : value);
  const any = c.value(type);
  const bad = c.op('ULessThan', boolsLike(c, type), c.op('IAdd', type, any, c.d.number(type, 1)), c.d.number(type, 2));
  return c.op('Select', type, bad, c.d.number(type, c.random.pick([1, -5])), any);
}

// Float results leave as integers: the sign of a zero is not defined, and they may not stay small.
function asInteger(c, value) {
  const vector = value.type.kind === 'matrix' ? c.extract(value, c.random.below(value.type.parts.length)) : value;
  return c.op('ConvertFToS', c.d.anyInteger(widthOf(vector.type), c.random.pick(c.d.integerWidths.filter((bits) => bits > 8))), vector);
}

const INTEGER = [
  (c, t) => c.op(c.random.pick(['IAdd', 'ISub', 'IMul', 'BitwiseAnd', 'BitwiseOr', 'BitwiseXor']), t, ...operands(c, t, 2)),
  (c, t) => c.op(c.random.pick(['SNegate', 'Not']), t, ...operands(c, t, 1)),
  (c, t) => c.op(c.random.pick(['SDiv', 'SRem', 'SMod']), t, ...operands(c, t, 1), divisor(c, eitherSign(c, t))),
  (c, t) => c.op(c.random.pick(['UDiv', 'UMod']), unsigned(c, t), c.value(unsigned(c, t)), divisor(c, unsigned(c, t))),
  (c, t) => c.op(`Shift${c.random.pick(['LeftLogical', 'RightLogical', 'RightArithmetic'])}`, t, ...operands(c, t, 1),
    below(c, c.d.anyInteger(widthOf(t)), scalarOf(t).bits)),
  (c, t) => c.op(c.random.pick(['IEqual', 'INotEqual', ...['U', 'S'].flatMap((sign) =>
    ['LessThan', 'LessThanEqual', 'GreaterThan', 'GreaterThanEqual'].map((name) => sign + name))]), boolsLike(c, t), ...operands(c, t, 2)),
  (c, t) => extended(c, t, c.random.pick(['SAbs', 'SSign']), ...operands(c, t, 1)),
  (c, t) => extended(c, t, c.random.pick(['UMin', 'UMax', 'SMin', 'SMax']), ...operands(c, t, 2)),
  function clamp(c, t) {
    const [sign, [x, low, other]] = [c.random.pick(['U', 'S']), operands(c, t, 3)];
    return extended(c, t, `${sign}Clamp`, x, low, extended(c, t, `${sign}Max`, low, other));
  },
  function convert(c, t) {
    const from = c.d.anyInteger(widthOf(t));
    if (scalarOf(from).bits === scalarOf(t).bits) return c.op('Bitcast', t, c.value(from));
    return c.op(scalarOf(t).signed || c.random.oneIn(2) ? 'SConvert' : 'UConvert', t, c.value(from));
  },
  function regroup(c, t) {
    const total = scalarOf(t).bits * widthOf(t);
    const bits = c.random.pick(c.d.integerWidths.filter((each) => [1, 2, 3, 4].includes(total / each)));
    return c.op('Bitcast', t, c.value(c.d.anyInteger(total / bits, bits)));
  },
  function twoResults(c, t) {
    const name = c.random.pick(['IAddCarry', 'ISubBorrow', 'UMulExtended', 'SMulExtended']);
    const type = name === 'SMulExtended' ? t : unsigned(c, t);
    return c.op(name, c.d.struct([type, type]), c.value(type), c.value(type));
  },
  function bits(c, any) {
    const t = c.d.anyInteger(widthOf(any), 32);
    const field = () => (c.random.oneIn(6) ? [c.d.u32(0), c.d.u32(32)] : times(2, () => below(c, c.d.anyInteger(1), 16)));
    return c.random.pick([
      () => c.op('BitReverse', t, c.value(t)),
      () => c.op('BitCount', any, c.value(t)),
      () => extended(c, t, c.random.pick(['FindILsb', 'FindUMsb', 'FindSMsb']), ...operands(c, t, 1)),
      () => c.op(c.random.pick(['BitFieldSExtract', 'BitFieldUExtract']), t, c.value(t), ...field()),
      () => c.op('BitFieldInsert', t, c.value(t), c.value(t), ...field()),
    ])();
  },
];

const FLOAT = [
  (c, t) => asInteger(c, c.op(c.random.pick(['FAdd', 'FSub', 'FMul']), t, c.value(t), c.value(t))),
  (c, t) => asInteger(c, c.op(c.random.pick(['FRem', 'FMod']), t, c.value(t), c.d.number(t, c.random.pick([4, -4])))),
  (c, t) => asInteger(c, extended(c, t, c.random.pick(['FMin', 'FMax', 'NMin', 'NMax', 'Step']), c.value(t), c.value(t))),
  (c, t) => asInteger(c, extended(c, t, c.random.pick(['FAbs', 'FSign', 'Floor', 'Ceil', 'Trunc', 'RoundEven']),
    c.op('FMul', t, c.value(t), c.d.number(t, -0.25)))),
  (c, t) => c.op(`F${c.random.pick(['Ord', 'Unord'])}${c.random.pick(['Equal', 'NotEqual', 'LessThan', 'GreaterThanEqual'])}`,
    boolsLike(c, t), c.value(t), c.value(t)),
  function fromInteger(c, t) {
    const from = c.d.anyInteger(widthOf(t));
    if (c.random.oneIn(2)) return c.op('ConvertUToF', t, below(c, from, 8));
    return c.op('ConvertSToF', t, c.op('ISub', from, below(c, from, 16), c.d.number(from, 8)));
  },
  function product(c, t) {
    const vector = (width) => c.d.vector(scalarOf(t), width);
    const known = c.visible((value) => value.type.kind === 'matrix' && scalarOf(value.type.parts[0]) === scalarOf(t));
    const m = known ?? c.value(c.d.matrix(vector(2 + c.random.below(3)), 2 + c.random.below(3)));
    const [columns, rows, other] = [m.type.parts.length, widthOf(m.type.parts[0]), 2 + c.random.below(3)];
    return c.random.pick([
      () => c.op('Transpose', c.d.matrix(vector(columns), rows), m),
      () => asInteger(c, c.op('MatrixTimesVector', vector(rows), m, c.value(vector(columns)))),
      () => asInteger(c, c.op('VectorTimesMatrix', vector(columns), c.value(vector(rows)), m)),
      () => asInteger(c, c.op('MatrixTimesScalar', m.type, m, c.value(scalarOf(t)))),
      () => asInteger(c, c.op('MatrixTimesMatrix', c.d.matrix(vector(rows), other), m, c.value(c.d.matrix(vector(columns), other)))),
      () => asInteger(c, c.op('OuterProduct', m.type, c.value(vector(rows)), c.value(vector(columns)))),
    ])();
  },
];

function logical(c) {
  const t = c.d.vector(c.d.bool, c.d.anyWidth());
  if (t.parts && c.random.oneIn(3)) return c.op(c.random.pick(['Any', 'All']), c.d.bool, c.value(t));
  if (c.random.oneIn(4)) return c.op('LogicalNot', t, c.value(t));
  return c.op(`Logical${c.random.pick(['And', 'Or', 'Equal', 'NotEqual'])}`, t, c.value(t), c.value(t));
}

// Literal indices to some part of a composite, and that part's type.
function path(c, type) {
  const index = c.random.below(type.parts.length);
  const [rest, part] = type.parts[index].parts && c.random.oneIn(2) ? path(c, type.parts[index]) : [[], type.parts[index]];
  return [[index, ...rest], part];
}

const COMPOSITE = [
  (c, v) => c.op('CompositeConstruct', v.type, ...v.type.parts.map((part) => c.value(part))),
  (c, v) => c.op('Select', v.type, c.value(v.type.kind === 'vector' && c.random.oneIn(2) ? boolsLike(c, v.type) : c.d.bool), v, c.value(v.type)),
  (c, v) => (v.type.logical ? c.op('CopyLogical', v.type.logical, v) : c.op('CopyObject', v.type, v)),
  function extract(c, v) {
    const [indices, part] = path(c, v.type);
    return c.op('CompositeExtract', part, v, ...indices);
  },
  function insert(c, v) {
    const [indices, part] = path(c, v.type);
    return c.op('CompositeInsert', v.type, c.value(part), v, ...indices);
  },
  function onVector(c, any) {
    const v = any.type.kind === 'vector' ? any : c.value(c.d.anyInteger(2 + c.random.below(3)));
    const [scalar, width] = [scalarOf(v.type), widthOf(v.type)];
    const other = c.d.vector(scalar, 2 + c.random.below(3));
    const count = 2 + c.random.below(3);
    return c.random.pick([
      () => c.op('VectorShuffle', c.d.vector(scalar, count), v, c.value(other), ...times(count, () => c.random.below(width + widthOf(other)))),
      () => c.op('VectorExtractDynamic', scalar, v, c.index(width)),
      () => c.op('VectorInsertDynamic', v.type, v, c.value(scalar), c.index(width)),
      () => c.op('CompositeConstruct', c.d.vector(scalar, 4), ...(width < 4 ? [...times(4 - width, () => c.value(scalar)), v] : times(2, () => c.value(c.d.vector(scalar, 2))))),
    ])();
  },
];

/** Adds a random instruction, after any that its operands need, and returns its result. */
export function compute(c) {
  const { random, d } = c;
  const known = (kind) => (random.oneIn(4) ? undefined : c.visible(({ type }) => scalarOf(type).kind === kind)?.type);
  const choice = random.below(12);
  if (choice < 6) return random.pick(INTEGER)(c, known('int') ?? d.anyInteger());
  if (choice < 8) return random.pick(FLOAT)(c, known('float') ?? d.anyFloat());
  if (choice < 9) return logical(c);
  return random.pick(COMPOSITE)(c, c.visible(({ type }) => type.parts) ?? c.value(d.array(d.anyType(1), 2)));
}
