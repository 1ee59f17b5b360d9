// Reads types, constants and variables from a SPIR-V binary. This shares nothing with the translator,
// so that a fault in how that reads a module cannot hide on both sides of the comparison.
import { readFileSync } from 'node:fs';

const OP = {
  EntryPoint: 15, ExecutionMode: 16, TypeInt: 21, TypeFloat: 22, TypeVector: 23, TypeMatrix: 24, TypeImage: 25,
  TypeSampler: 26, TypeSampledImage: 27, TypeArray: 28, TypeRuntimeArray: 29, TypeStruct: 30, TypePointer: 32,
  Constant: 43, ConstantComposite: 44, SpecConstantTrue: 48, SpecConstantFalse: 49, SpecConstant: 50,
  SpecConstantComposite: 51, SpecConstantOp: 52, Function: 54, Variable: 59, Decorate: 71, MemberDecorate: 72,
  ExecutionModeId: 331,
};
const DECORATIONS = {
  1: 'specId', 3: 'bufferBlock', 4: 'rowMajor', 6: 'arrayStride', 7: 'matrixStride', 11: 'builtIn', 30: 'location',
  31: 'component', 32: 'index', 33: 'binding', 34: 'set', 35: 'offset', 43: 'attachmentIndex',
};
const STORAGE = { 0: 'handle', 1: 'input', 2: 'uniform', 3: 'output', 9: 'push', 12: 'storage' };
const STAGES = { 0: 'vertex', 4: 'fragment', 5: 'compute' };
const DIMS = ['1d', '2d', '3d', 'cube', 'rect', 'buffer', 'subpass'];
const FOLDS = { 128: (a, b) => a + b, 130: (a, b) => a - b, 132: (a, b) => a * b };
const [LOCAL_SIZE, LOCAL_SIZE_ID] = [17, 38];

export const BUILT_IN = {
  PointSize: 1, PointCoord: 16, WorkgroupSize: 25, InstanceIndex: 43, BaseVertex: 4424, BaseInstance: 4425, DrawIndex: 4426,
};

function* instructions(words) {
  for (let at = 5; at < words.length; at += words[at] >>> 16) {
    yield { opcode: words[at] & 0xffff, operands: words.subarray(at + 1, at + (words[at] >>> 16)) };
  }
}

const text = (words) => Buffer.from(words.slice().buffer).toString().split('\0')[0];

/**
 * Returns the first entry point's { stage, entryPoint, entryFunction, workgroupSize }, the module's `variables`
 * and `specConstants`, its declarations as `ids`, and the instructions of its functions as `code`. A type is
 * { kind, ... }, and decorations are properties of what they decorate.
 */
export function readModule(path) {
  const bytes = readFileSync(path);
  const ids = [];
  const module = { path, bytes, ids, variables: [], specConstants: [], code: [] };
  const decorations = new Map();
  const decorate = (key, [decoration, value = true]) => {
    if (decoration in DECORATIONS) decorations.set(key, { ...decorations.get(key), [DECORATIONS[decoration]]: value });
  };
  const define = (id, fields) => (ids[id] = { ...fields, ...decorations.get(id), id });
  const specConstant = (id, scalar, value) => {
    if ('specId' in define(id, { scalar, value })) module.specConstants.push(ids[id]);
  };
  const composite = (_, id, ...parts) => define(id, { value: parts.map((part) => ids[part]?.value) });
  let localSize = () => undefined;

  const readers = {
    [OP.EntryPoint](model, id, ...name) {
      module.entryFunction ??= id;
      module.stage ??= STAGES[model];
      module.entryPoint ??= text(new Uint32Array(name));
    },
    [OP.ExecutionMode](_, mode, ...sizes) { if (mode === LOCAL_SIZE) localSize = () => sizes; },
    [OP.ExecutionModeId](_, mode, ...sizes) {
      if (mode === LOCAL_SIZE_ID) localSize = () => sizes.map((id) => ids[id].value);
    },
    [OP.Decorate]: (id, ...rest) => decorate(id, rest),
    [OP.MemberDecorate]: (id, member, ...rest) => decorate(`${id}.${member}`, rest),
    [OP.TypeInt]: (id, bits, signed) => define(id, { kind: 'scalar', scalar: `${signed ? 'i' : 'u'}${bits}` }),
    [OP.TypeFloat]: (id, bits) => define(id, { kind: 'scalar', scalar: `f${bits}` }),
    [OP.TypeVector]: (id, part, length) => define(id, { kind: 'vector', scalar: ids[part]?.scalar, length }),
    [OP.TypeMatrix]: (id, column, length) => define(id, { kind: 'matrix', element: ids[column], length }),
    [OP.TypeImage]: (id, texel, dim, _, arrayed, multisampled, sampled, format) => define(id, {
      kind: 'image', scalar: ids[texel].scalar, dim: DIMS[dim], arrayed, multisampled, storage: sampled === 2, format,
    }),
    [OP.TypeSampler]: (id) => define(id, { kind: 'sampler' }),
    [OP.TypeSampledImage]: (id, image) => define(id, { ...ids[image], kind: 'combined' }),
    [OP.TypeArray]: (id, element, length) => define(id, { kind: 'array', element: ids[element], length: ids[length].value }),
    [OP.TypeRuntimeArray]: (id, element) => define(id, { kind: 'array', element: ids[element], runtime: true }),
    [OP.TypeStruct]: (id, ...members) => define(id, {
      kind: 'struct', members: members.map((type, index) => ({ type: ids[type], ...decorations.get(`${id}.${index}`) })),
    }),
    [OP.TypePointer]: (id, _, pointee) => define(id, { kind: 'pointer', pointee: ids[pointee] }),
    [OP.Constant]: (_, id, value) => define(id, { value }),
    [OP.ConstantComposite]: composite,
    [OP.SpecConstantComposite]: composite,
    [OP.SpecConstantTrue]: (_, id) => specConstant(id, 'bool', 1),
    [OP.SpecConstantFalse]: (_, id) => specConstant(id, 'bool', 0),
    [OP.SpecConstant]: (type, id, value) => specConstant(id, ids[type].scalar, value),
    [OP.SpecConstantOp]: (_, id, opcode, a, b) => define(id, { value: FOLDS[opcode]?.(ids[a]?.value, ids[b]?.value) }),
    [OP.Variable](type, id, storage) {
      module.variables.push(define(id, { storage: STORAGE[storage], type: ids[type].pointee }));
    },
  };
  for (const instruction of instructions(new Uint32Array(new Uint8Array(bytes).buffer))) {
    if (module.code.length > 0 || instruction.opcode === OP.Function) module.code.push(instruction);
    else readers[instruction.opcode]?.(...instruction.operands);
  }
  module.workgroupSize = ids.find((value) => value?.builtIn === BUILT_IN.WorkgroupSize)?.value ?? localSize();
  return module;
}

/** The locations that a stage's inputs or outputs fill, as { location, index, scalar, components }. */
export function locations(variables) {
  const found = new Map();
  let next;
  const visit = ({ type, location = next, component = 0, index = 0, builtIn }) => {
    if (builtIn !== undefined) return;
    next = location;
    if (type.kind === 'struct') {
      type.members.forEach(visit);
    } else if (type.element) {
      for (let i = 0; i < type.length; i++) visit({ type: type.element, component, index });
    } else {
      const key = `${location}/${index}`;
      const components = Math.max(component + (type.length ?? 1), found.get(key)?.components ?? 0);
      found.set(key, { location, index, scalar: type.scalar, components });
      next++;
    }
  };
  variables.forEach(visit);
  return [...found.values()].sort((a, b) => a.location - b.location);
}
