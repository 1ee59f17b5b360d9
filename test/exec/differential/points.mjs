// Vulkan clamps PointSize to the device's range, which may hold only 1, as WebGPU's does. lavapipe draws wide points
// even without the feature largePoints, so the vertex shader is given that clamp as its last step.
import { BUILT_IN } from './spirv.mjs';

const OP = { Constant: 43, Function: 54, Store: 62, AccessChain: 65, Return: 253 };
const BOUND = 3;
const ONE = 0x3f800000;

const encode = (opcode, ...operands) => [(operands.length + 1) << 16 | opcode, ...operands];

/** If the module's code names PointSize: { variable, type }, with the access `chain` to it if it is a block's member. */
export function pointSizeOf({ variables, code, ids }) {
  const isPointSize = (declared) => declared?.builtIn === BUILT_IN.PointSize;
  const variable = variables.find((candidate) => isPointSize(candidate) && candidate.used);
  if (variable) return { variable, type: variable.type };
  for (const { opcode, operands } of code) {
    const [, , base, index] = operands;
    const member = opcode === OP.AccessChain && ids[base]?.type?.members?.[ids[index]?.value];
    if (isPointSize(member)) return { variable: ids[base], type: member.type, chain: operands };
  }
  return undefined;
}

/** The module's bytes, with a store of 1 to PointSize before each return from its entry point. */
export function withUnitPoints(module) {
  const found = pointSizeOf(module);
  if (!found) return module.bytes;
  const { variable, type, chain } = found;
  const all = new Uint32Array(new Uint8Array(module.bytes).buffer);
  const codeLength = module.code.reduce((sum, { operands }) => sum + 1 + operands.length, 0);
  const words = [...all.subarray(0, all.length - codeLength)];
  const one = words[BOUND]++;
  words.push(...encode(OP.Constant, type.id, one, ONE));
  let inEntryPoint = false;
  for (const { opcode, operands } of module.code) {
    if (opcode === OP.Function) inEntryPoint = operands[1] === module.entryFunction;
    if (opcode === OP.Return && inEntryPoint) {
      const pointer = chain ? words[BOUND]++ : variable.id;
      if (chain) words.push(...encode(OP.AccessChain, chain[0], pointer, ...chain.subarray(2)));
      words.push(...encode(OP.Store, pointer, one));
    }
    words.push(...encode(opcode, ...operands));
  }
  return Buffer.from(new Uint32Array(words).buffer);
}
