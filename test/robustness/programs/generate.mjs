// A random compute program for one invocation, whose every result is defined and exact.
import { Code } from './code.mjs';
import { Declarations, Random, times } from './declarations.mjs';

const INPUT_WORDS = 16;
const HALF_BITS = [0, 0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600, 0x4700, 0x4800];

function writeLeaf(bytes, { type: { kind, bits }, offset }, random) {
  if (kind === 'int') {
    const value = random.integer(bits);
    for (let i = 0; i < bits / 8; i++) bytes[offset + i] = Number(value >> BigInt(8 * i) & 255n);
    return;
  }
  const value = random.float();
  if (bits === 32) bytes.writeFloatLE(value, offset);
  else bytes.writeUInt16LE(HALF_BITS[Math.abs(value)] | (value < 0 ? 0x8000 : 0), offset);
}

class Program {
  places = [];
  functions = [];
  buffers = [];
  observed = [];
  #globals = [];

  constructor(seed) {
    const d = (this.d = new Declarations(new Random(seed)));
    const { random } = d;
    this.words = this.#buffer('StorageBuffer', this.#wordsLayout());
    for (const storage of ['StorageBuffer', random.pick(['StorageBuffer', 'Uniform'])]) {
      const members = times(1 + random.below(4), () => d.anyType(2, { bools: false }));
      const hasTail = storage === 'StorageBuffer' && random.oneIn(2);
      if (hasTail) members.push({ ...d.array(d.anyType(1, { bools: false }), 2), runtime: true });
      const rule = random.pick(['std140', 'std430', 'scalar']);
      this.places.push(this.#buffer(storage, d.layOut({ kind: 'struct', parts: members }, rule)));
    }
    for (const storage of ['Private', 'Workgroup']) {
      const type = d.anyType(2);
      const initializer = storage === 'Private' ? d.anyConstant(type).id : '';
      this.places.push({ ...this.#variable(storage, type, initializer), whole: true });
    }
  }

  #variable(storage, type, initializer = '') {
    const fields = { type, storage, writable: storage !== 'Uniform' };
    this.#globals.push(this.d.declare(`OpVariable ${this.d.pointer(storage, type).id} ${storage} ${initializer}`, fields));
    return this.#globals.at(-1);
  }

  // The inputs, followed by room for what `observe` writes.
  #wordsLayout() {
    const { d } = this;
    const array = d.declare(`OpTypeRuntimeArray ${d.uint.id}`);
    const type = d.struct([array], d.declare);
    d.annotations.push(`OpDecorate ${array.id} ArrayStride 4`, `OpMemberDecorate ${type.id} 0 Offset 0`);
    return { type, size: 4096, leaves: times(INPUT_WORDS, (i) => ({ type: d.uint, offset: 4 * i })) };
  }

  #buffer(storage, { type, size, leaves }) {
    const { d } = this;
    // A block has no counterpart to be copied from.
    delete type.logical;
    const place = this.#variable(storage, type);
    const binding = this.buffers.length;
    d.annotations.push(`OpDecorate ${type.id} Block`, `OpDecorate ${place.id} DescriptorSet 0`, `OpDecorate ${place.id} Binding ${binding}`);
    // Padding has a pattern too, which no store may disturb.
    const bytes = Buffer.alloc(Math.ceil(size / 16) * 16, 0x3a);
    for (const leaf of leaves) writeLeaf(bytes, leaf, d.random);
    this.buffers.push({ binding, kind: storage === 'Uniform' ? 'uniform' : 'storage', bytes });
    return place;
  }

  #word(code, index) {
    return code.op('AccessChain', this.d.pointer('StorageBuffer', this.d.uint), this.words, this.d.u32(0), this.d.u32(index));
  }

  input(code) { return this.#word(code, this.d.random.below(INPUT_WORDS)); }

  /** Mixes `word`, a part of `value`, into an output of its own. */
  observe(code, word, value) {
    const { d } = this;
    const index = INPUT_WORDS + this.observed.length;
    this.observed.push(value.id);
    const slot = this.#word(code, index);
    code.emit('Store', slot, code.op('IAdd', d.uint, code.op('IMul', d.uint, code.op('Load', d.uint, slot), d.u32(31)), word));
  }

  #helper(size) {
    const { d } = this;
    const { random } = d;
    const shared = d.anyType(1);
    const parameters = times(1 + random.below(3), () => ({
      ...random.pick([
        { type: d.anyType(1) }, { type: shared, storage: 'Function' }, { type: shared, storage: 'Function' },
        this.places.find(({ storage }) => storage === 'Private'),
      ]),
      id: d.id(), writable: true, whole: true,
    }));
    const types = parameters.map(({ type, storage }) => (storage ? d.pointer(storage, type) : type).id);
    const [id, result] = [d.id(), d.anyType(1)];
    const code = new Code(this, result);
    for (const parameter of parameters) {
      (parameter.storage ? code.places : code.values).push({ ...parameter });
      if (parameter.storage) d.annotations.push(`OpDecorate ${parameter.id} Aliased`);
    }
    code.statements(size);
    this.functions.push({ id, result, parameters });
    return [`${id} = OpFunction ${result.id} None ${d.intern(`OpTypeFunction ${result.id} ${types.join(' ')}`).id}`,
      ...parameters.map((parameter, i) => `${parameter.id} = OpFunctionParameter ${types[i]}`), ...code.finish(), 'OpFunctionEnd'];
  }

  text(size) {
    const { d } = this;
    const helpers = times(d.random.below(3), () => this.#helper(Math.ceil(size / 4))).flat();
    const main = new Code(this);
    const workgroup = this.places.at(-1);
    main.emit('Store', workgroup, main.value(workgroup.type));
    main.statements(size);
    const body = main.finish();
    // A named value is treated differently, and these names collide.
    const names = [...helpers, ...body].flatMap((line) => /^(%\d+) = /.exec(line)?.[1] ?? [])
      .filter(() => d.random.oneIn(4)).map((id) => `OpName ${id} "${d.random.pick(['a', 'i', 'min', 'a_1', 'param'])}"`);
    const capabilities = ['Shader', 'Int8', 'Int16', 'Int64', 'Float16', 'StorageBuffer8BitAccess', 'StorageBuffer16BitAccess',
      'UniformAndStorageBuffer8BitAccess', 'UniformAndStorageBuffer16BitAccess'];
    return ['; Version: 1.5', ...capabilities.map((name) => `OpCapability ${name}`),
      '%glsl = OpExtInstImport "GLSL.std.450"', 'OpMemoryModel Logical GLSL450',
      `OpEntryPoint GLCompute %main "main" ${this.#globals.map(({ id }) => id).join(' ')}`, 'OpExecutionMode %main LocalSize 1 1 1',
      ...names, ...d.annotations, '%void = OpTypeVoid', '%signature = OpTypeFunction %void', ...d.lines, ...helpers,
      '%main = OpFunction %void None %signature', ...body, 'OpFunctionEnd', ''].join('\n');
  }
}

/**
 * Returns the assembly `text` and the `buffers` of a program of about `size` statements.
 * `describe(binding, word)` says what a word of the output stands for.
 */
export function generate(seed, size) {
  const program = new Program(seed);
  const text = program.text(size);
  const describe = (binding, word) => (binding === 0
    ? text.match(new RegExp(`^${program.observed[word - INPUT_WORDS]} = .*`, 'm'))?.[0]
    : `byte ${4 * word} of binding ${binding}`);
  return { text, buffers: program.buffers, describe };
}
