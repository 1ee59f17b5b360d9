// The body of one generated function: the values in scope, memory, calls and control flow.
//
// A value is { id, type }. A place is { id, type, storage, writable }, a pointer to `type`.
import { scalarOf, times } from './declarations.mjs';
import { compute } from './operations.mjs';

const MAX_DEPTH = 3;
const spell = (operand) => operand.id ?? operand;
const isSized = (type) => !type.runtime && (type.parts ?? []).every(isSized);

export class Code {
  lines = [];
  variables = [];
  values = [];
  #depth = 0;
  // Each way out of the current block, as a function that emits the branch.
  #exits = [];

  /** `program` has the declarations `d`, the global `places`, the `functions` so far, and `observe`. */
  constructor(program, result) {
    Object.assign(this, { program, result, d: program.d, random: program.d.random, places: [...program.places] });
    this.entry = this.block = this.d.id();
    this.#exits.push(() => this.leave());
  }

  emit(name, ...operands) {
    for (const operand of operands) if (operand.id) operand.used = true;
    this.lines.push(`Op${name} ${operands.map(spell).join(' ')}`);
  }

  op(name, type, ...operands) {
    const id = this.d.id();
    this.emit(name, type, ...operands);
    this.lines.push(`${id} = ${this.lines.pop()}`);
    return { id, type };
  }

  extract(value, index) { return this.op('CompositeExtract', value.type.parts[index], value, index); }
  label(id) { this.lines.push(`${(this.block = id)} = OpLabel`); }

  visible(accept) {
    const candidates = this.values.filter(accept);
    return candidates.length > 0 ? this.random.pick(this.random.oneIn(2) ? candidates : candidates.slice(-2)) : undefined;
  }

  value(type) {
    const { d, random } = this;
    if (random.oneIn(5)) return d.anyConstant(type);
    const known = this.visible((value) => value.type === type);
    if (known && !random.oneIn(4)) return known;
    if (type.logical && random.oneIn(2)) return this.op('CopyLogical', type, this.value(type.logical));
    if (type.parts) return this.op('CompositeConstruct', type, ...type.parts.map((part) => this.value(part)));
    const word = () => this.op('Load', d.uint, this.program.input(this));
    if (type.kind === 'bool') return this.op('ULessThan', type, word(), this.value(d.uint));
    if (type.kind === 'float') return this.op('ConvertUToF', type, this.op('BitwiseAnd', d.uint, word(), d.u32(7)));
    if (type.bits === 64) return this.op('Bitcast', type, this.op('CompositeConstruct', d.vector(d.uint, 2), word(), word()));
    return this.op(type.bits === 32 ? 'Bitcast' : 'SConvert', type, word());
  }

  index(count) {
    const type = this.d.anyInteger(1);
    if (this.random.oneIn(2)) return this.d.number(type, this.random.below(count));
    const unsigned = this.d.int(type.bits, false);
    const index = this.op('UMod', unsigned, this.value(unsigned), this.d.number(unsigned, count));
    return type.signed ? this.op('Bitcast', type, index) : index;
  }

  variable(type) {
    const place = { id: this.d.id(), type, storage: 'Function', writable: true, whole: true };
    const initializer = this.random.oneIn(2) ? this.d.anyConstant(type).id : '';
    this.variables.push(`${place.id} = OpVariable ${this.d.pointer('Function', type).id} Function ${initializer}`);
    if (!initializer) this.emit('Store', place, this.value(type));
    this.places.push(place);
    return place;
  }

  // A pointer to a random part of a random place. It stays in scope, with the indices it had here.
  #place(accept = () => true, toScalar = false) {
    const base = this.random.pick(this.places.filter(accept));
    const indices = [];
    let { type } = base;
    while (type.parts && (toScalar || !isSized(type) || !this.random.oneIn(4))) {
      const member = type.kind === 'struct' ? this.random.below(type.parts.length) : 0;
      indices.push(type.kind === 'struct' ? this.d.u32(member) : this.index(type.parts.length));
      type = type.parts[member];
    }
    if (indices.length === 0) return base;
    const { id } = this.op('AccessChain', this.d.pointer(base.storage, type), base, ...indices);
    const place = { ...base, id, type, whole: false };
    if (this.random.oneIn(3)) this.places.push(place);
    return place;
  }

  #load() {
    const place = this.#place();
    this.values.push(this.op('Load', place.type, place));
  }

  #store() {
    const place = this.#place(({ writable }) => writable);
    // A copy between overlapping memory is not defined.
    const source = this.places.find(({ type, storage }) => type === place.type && storage !== place.storage);
    if (source && this.random.oneIn(3)) this.emit('CopyMemory', place, source);
    else this.emit('Store', place, this.value(place.type));
  }

  #atomic() {
    const place = this.#place(({ storage }) => storage === 'StorageBuffer' || storage === 'Workgroup', true);
    const { type } = place;
    if (type.kind !== 'int' || type.bits !== 32 || !place.writable) return;
    const [scope, relaxed] = [this.d.u32(2), this.d.u32(0)];
    const name = this.random.pick(['IAdd', 'ISub', 'SMin', 'UMin', 'SMax', 'UMax', 'And', 'Xor', 'Exchange', 'CompareExchange']);
    const operands = name === 'CompareExchange' ? [relaxed, this.value(type), this.value(type)] : [this.value(type)];
    this.values.push(this.op(`Atomic${name}`, type, place, scope, relaxed, ...operands));
  }

  #call() {
    if (this.program.functions.length === 0) return;
    const callee = this.random.pick(this.program.functions);
    const operands = callee.parameters.map(({ type, storage }) => {
      if (!storage) return this.value(type);
      const fitting = this.places.filter((place) => place.whole && place.type === type && place.storage === storage);
      return storage === 'Function' && (fitting.length === 0 || this.random.oneIn(3)) ? this.variable(type) : this.random.pick(fitting);
    });
    this.values.push(this.op('FunctionCall', callee.result, callee, ...operands));
  }

  // Emits statements in a scope of their own. Returns the operands of phis of `types` at its end.
  #scope(count, types = [], exits = this.#exits) {
    const outer = [this.values.length, this.places.length, this.#exits];
    this.#exits = exits;
    this.#depth++;
    this.statements(count);
    const results = types.map((type) => Object.assign(this.value(type), { used: true }));
    this.#observe(this.values.splice(outer[0]));
    this.#depth--;
    [, this.places.length, this.#exits] = outer;
    return results.map((value) => [value, this.block]);
  }

  #phiTypes() { return times(this.random.below(3), () => this.visible(() => true)?.type ?? this.d.uint); }

  #phis(types, edges) {
    this.values.push(...types.map((type, i) => this.op('Phi', type, ...edges.flatMap((edge) => edge[i]))));
  }

  #if() {
    const [types, merge, yes] = [this.#phiTypes(), this.d.id(), this.d.id()];
    const no = this.random.oneIn(2) ? merge : this.d.id();
    const condition = this.value(this.d.bool);
    const edges = no === merge ? [this.#scope(0, types)] : [];
    this.emit('SelectionMerge', merge, 'None');
    this.emit('BranchConditional', condition, yes, no);
    for (const arm of no === merge ? [yes] : [yes, no]) {
      this.label(arm);
      const edge = this.#scope(this.random.below(4), types);
      if (arm === yes && this.#exits.length > 0 && this.random.oneIn(4)) {
        this.random.pick([this.#exits.at(-1), ...this.#exits])();
      } else {
        edges.push(edge);
        this.emit('Branch', merge);
      }
    }
    this.label(merge);
    this.#phis(types, edges);
  }

  // `a && b` or `a || b`, whose right side may have effects.
  #shortCircuit() {
    const [right, merge, left] = [this.d.id(), this.d.id(), this.value(this.d.bool)];
    const skipped = [[left, this.block]];
    this.emit('SelectionMerge', merge, 'None');
    this.emit('BranchConditional', left, ...(this.random.oneIn(2) ? [right, merge] : [merge, right]));
    this.label(right);
    const taken = this.#scope(this.random.below(2), [this.d.bool]);
    this.emit('Branch', merge);
    this.label(merge);
    this.#phis([this.d.bool], [skipped, taken]);
  }

  #switch() {
    const [types, merge] = [this.#phiTypes(), this.d.id()];
    const cases = times(2 + this.random.below(3), () => this.d.id());
    const type = this.d.anyInteger(1);
    const selector = this.op('BitwiseOr', type, this.value(type), this.d.number(type, -4));
    const literal = (i) => (type.signed ? -1 - i : BigInt.asUintN(type.bits, BigInt(-1 - i)));
    this.emit('SelectionMerge', merge, 'None');
    this.emit('Switch', selector, cases.at(-1), ...cases.slice(0, -1).flatMap((id, i) => [`${literal(i)}`, id]));
    const edges = [];
    cases.forEach((id, i) => {
      this.label(id);
      const edge = this.#scope(this.random.below(3), types);
      const next = this.random.oneIn(3) ? cases[i + 1] : undefined;
      if (!next) edges.push(edge);
      this.emit('Branch', next ?? merge);
    });
    this.label(merge);
    this.#phis(types, edges);
  }

  // The header's values stay in scope after the loop, with what they held in its last iteration.
  #loop() {
    const { d, random } = this;
    const [header, body, next, merge] = times(4, () => d.id());
    const types = this.#phiTypes();
    const [first, before] = [this.#scope(0, types), this.block];
    this.emit('Branch', header);
    this.label(header);
    const [counter, ...phis] = [d.uint, ...types].map((type) => ({ id: d.id(), type }));
    const at = this.lines.length;
    this.values.push(counter, ...phis);
    const more = this.op('ULessThan', d.bool, counter, d.u32(1 + random.below(3)));
    const testsFirst = random.oneIn(2);
    this.emit('LoopMerge', merge, next, 'None');
    if (testsFirst) this.emit('BranchConditional', more, body, merge);
    else this.emit('Branch', body);
    this.label(body);
    const returns = this.#exits.filter(({ target }) => !target);
    const jumps = [merge, next].map((target) => Object.assign(() => this.emit('Branch', target), { target }));
    this.#scope(1 + random.below(4), [], [...returns, ...jumps]);
    this.emit('Branch', next);
    this.label(next);
    const again = this.#scope(random.below(3), types, []);
    const step = this.op('IAdd', d.uint, counter, d.u32(1));
    const edges = [[[d.u32(0), before], ...first], [[step, this.block], ...again]];
    this.lines.splice(at, 0, ...[counter, ...phis].map(({ id, type }, i) =>
      `${id} = OpPhi ${type.id} ${edges.flatMap((edge) => edge[i]).map(spell).join(' ')}`));
    if (testsFirst) this.emit('Branch', header);
    else this.emit('BranchConditional', more, header, merge);
    this.label(merge);
  }

  statements(count) {
    const simple = [this.#load, this.#load, this.#load, this.#store, this.#store, this.#store, this.#atomic, this.#call,
      () => this.variable(this.d.anyType(2)), ...times(8, () => () => this.values.push(compute(this)))];
    const kinds = this.#depth < MAX_DEPTH ? [...simple, this.#if, this.#if, this.#shortCircuit, this.#loop, this.#switch] : simple;
    for (let i = 0; i < count; i++) this.random.pick(kinds).call(this);
  }

  // Values that nothing else has read reach the output, late, so that stores lie in between.
  #observe(values) {
    const { d } = this;
    for (const value of values.filter(({ used }) => !used)) {
      let part = value;
      while (part.type.parts) part = this.extract(part, this.random.below(part.type.parts.length));
      const { kind, bits } = scalarOf(part.type);
      if (kind === 'bool') part = this.op('Select', d.uint, part, d.u32(1), d.u32(2));
      else if (kind === 'float') part = this.op('ConvertFToS', d.uint, part);
      else if (bits < 32) part = this.op(this.random.pick(['SConvert', 'UConvert']), d.uint, part);
      else if (bits === 64) part = this.op('Bitcast', d.vector(d.uint, 2), part);
      for (const word of part.type.parts ? [this.extract(part, 0), this.extract(part, 1)] : [part]) {
        this.program.observe(this, word, value);
      }
    }
  }

  leave() {
    if (this.result) this.emit('ReturnValue', this.value(this.result));
    else this.emit('Return');
  }

  /** The function's blocks. */
  finish() {
    const written = this.places.filter(({ whole, storage }) => whole && storage !== 'Function' && !this.result);
    this.#observe([...this.values, ...written.map((place) => this.op('Load', place.type, place))]);
    this.leave();
    return [`${this.entry} = OpLabel`, ...this.variables, ...this.lines];
  }
}
