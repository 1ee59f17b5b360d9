// What the tests of the passes on numbers share.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { runOnVulkan } from '../exec/differential/vulkan.mjs';
import { assemble, run, runCompute, translate, validate } from '../exec/index.mjs';
import { TRANSLATOR } from '../exec/toolchain.mjs';

const toWords = (bytes) => Array.from(new Uint32Array(Uint8Array.from(bytes).buffer));
const MOVES = /^(Load|Store|Phi|Variable|Function\w*|ReturnValue|Composite\w+|Copy\w+|VectorShuffle|Select|Undef)$/;

/** The instructions, outside the library's functions, that do more than move a value whose type's name matches. */
export function operationsOn(text, types) {
  const typeOf = new Map([...text.matchAll(/(%\w+) = Op\w+ (%\w+)/g)].map(([, id, type]) => [id, type]));
  const functions = text.split(/(?=^ *%\w+ = OpFunction )/m).slice(1).filter((code) => !/^ *%[iu]64_/.test(code));
  return functions.flatMap((code) => code.split('\n')).flatMap((line) => {
    const [, op, rest] = /^ *(?:%\w+ = )?Op(\w+)(.*)/.exec(line) ?? [];
    if (!op || MOVES.test(op)) return [];
    const ids = rest.match(/%\w+/g) ?? [];
    // Only the index of these is read.
    const read = /^Vector\w+Dynamic$/.test(op) ? ids.slice(-1) : ids;
    const named = read.map((id) => typeOf.get(id)?.startsWith('%') && !types.test(id) ? typeOf.get(id) : id);
    return named.some((type) => types.test(type)) ? { op, types: named, line: line.trim() } : [];
  });
}

async function onVulkan(module, buffers, constants) {
  const outputs = await runOnVulkan([{ stage: 'compute', bytes: readFileSync(module), entryPoint: 'main' }], {
    constants: Object.entries(constants).map(([id, bits]) => ({ id: Number(id), bits })),
    dispatch: [1, 1, 1],
    descriptors: buffers.map(({ binding, kind, bytes }) => ({ set: 0, binding, element: 0, kind: `${kind}-buffer`, bytes, readBack: true })),
  });
  return outputs.map(toWords);
}

/**
 * Checks that `pass` leaves valid SPIR-V that computes on Vulkan what the input does, and returns its text and the words.
 * With `inDawn`, the WGSL must compute the same.
 */
export async function checkPass(pass, { text, buffers }, { inDawn = false, constants = {}, environment = 'vulkan1.2' } = {}) {
  const before = await assemble(text);
  const dumped = await run(TRANSLATOR, [before, '--dump-after', pass]);
  const after = await assemble(`; Version: 1.5\n${dumped}`);
  await run('spirv-val', ['--target-env', environment, '--scalar-block-layout', after]);
  const words = await onVulkan(before, buffers, constants);
  assert.deepEqual(await onVulkan(after, buffers, constants), words);
  if (inDawn) {
    const { wgsl } = await translate(before);
    await validate(wgsl);
    const computed = await runCompute({ wgsl, constants, buffers: buffers.map((buffer) => ({ ...buffer, init: toWords(buffer.bytes) })) });
    assert.deepEqual(computed.map((each) => Array.from(each)), words);
  }
  return { dumped, words };
}

const INTEGERS = { char: 8, short: 16, int: 32, long: 64 };

/**
 * A compute shader of `size` invocations. Each has its four words of `input` in %in0 to %in3, and writes `results`,
 * which are ids of type %uint, one after another.
 */
export function program({ capabilities = [], imports = '', annotations = '', globals = '', code, results, input, size = 1, functions = '' }) {
  const types = Object.entries(INTEGERS).flatMap(([name, bits]) => [[name, 1], [`u${name}`, 0]].map(([type, signed]) =>
    `%${type} = OpTypeInt ${bits} ${signed}\n%v2${type} = OpTypeVector %${type} 2`));
  const word = (name, base, offset) => `%${name}_offset = OpIAdd %uint ${base} %u${offset}
    %${name}_pointer = OpAccessChain %word_pointer %data %u0 %${name}_offset`;
  const text = `; Version: 1.5
    ${['Shader', 'Int8', 'Int16', 'Int64', ...capabilities].map((name) => `OpCapability ${name}`).join('\n')}
    ${capabilities.includes('DotProduct') ? 'OpExtension "SPV_KHR_integer_dot_product"' : ''}
    OpExtension "SPV_KHR_no_integer_wrap_decoration"
    ${imports}
    %glsl = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %data %index
    OpExecutionMode %main LocalSize ${size} 1 1
    OpDecorate %index BuiltIn LocalInvocationIndex
    OpDecorate %words ArrayStride 4
    OpDecorate %Data Block
    OpMemberDecorate %Data 0 Offset 0
    OpDecorate %data DescriptorSet 0
    OpDecorate %data Binding 0
    ${annotations}
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %bool = OpTypeBool
    %float = OpTypeFloat 32
    ${types.join('\n')}
    ${Array.from({ length: 33 }, (_, i) => `%u${i} = OpConstant %uint ${i}`).join('\n')}
    %input_size = OpConstant %uint ${4 * size}
    %words = OpTypeRuntimeArray %uint
    %Data = OpTypeStruct %words
    %data_pointer = OpTypePointer StorageBuffer %Data
    %word_pointer = OpTypePointer StorageBuffer %uint
    %index_pointer = OpTypePointer Input %uint
    %data = OpVariable %data_pointer StorageBuffer
    %index = OpVariable %index_pointer Input
    ${globals}
    %main = OpFunction %void None %signature
    %start = OpLabel
    %lane = OpLoad %uint %index
    %first_input = OpIMul %uint %lane %u4
    %earlier_results = OpIMul %uint %lane %u${results.length}
    %first_result = OpIAdd %uint %earlier_results %input_size
    ${[0, 1, 2, 3].map((i) => `${word(`in${i}`, '%first_input', i)}\n%in${i} = OpLoad %uint %in${i}_pointer`).join('\n')}
    ${code}
    ${results.map((id, i) => `${word(`out${i}`, '%first_result', i)}\nOpStore %out${i}_pointer ${id}`).join('\n')}
    OpReturn
    OpFunctionEnd
    ${functions}`;
  const words = new Uint32Array((4 + results.length) * size);
  words.set(input);
  return { text, buffers: [{ binding: 0, kind: 'storage', bytes: Buffer.from(words.buffer) }] };
}
