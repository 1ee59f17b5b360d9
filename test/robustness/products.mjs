// Modules of a size linear in n, in which n things each meet n others.
import { repeat, shader } from './shapes.mjs';

const list = (n, word) => repeat(n, word).replaceAll('\n', ' ');

// %Wide has about n members, counting nested ones, in a few lines.
const wide = (n, layout = false) => {
  const levels = Math.ceil(Math.log2(n));
  return {
    annotations: layout ? repeat(levels, (i, next) => `OpMemberDecorate %W${next} 0 Offset 0\nOpMemberDecorate %W${next} 1 Offset ${4 << i}`) : '',
    declarations: `%W0 = OpTypeInt 32 1\n${repeat(levels, (i, next) => `%W${next} = OpTypeStruct %W${i} %W${i}`)}\n%Wide = OpTypeStruct %W${levels}`,
  };
};

const withEntries = (n, text) => text.replace('OpExecutionMode', `${repeat(n, (i) => `OpEntryPoint GLCompute %main "e${i}"`)}\n$&`);
const buffers = (n, type, binding) => ({
  annotations: repeat(n, (i) => `OpDecorate %b${i} DescriptorSet 1\nOpDecorate %b${i} Binding ${binding(i)}`),
  declarations: repeat(n, (i) => `%b${i} = OpVariable ${type} StorageBuffer`),
});
const readEach = (n) => repeat(n, (i) => `%p${i} = OpAccessChain %ptr_word %b${i} %u0\n%v${i} = OpLoad %uint %p${i}`);
const blocks = (n) => repeat(n, (i) => `OpBranch %l${i}\n%l${i} = OpLabel`);

export const PRODUCTS = {
  entryPoints: (n) => withEntries(n, shader({})),
  entryPointsAndCode: (n) => withEntries(n, shader({ body: repeat(n, () => 'OpStore %slot %x') })),
  entryPointsAndModes: (n) => shader({ declarations: repeat(n, (i) => `%f${i} = OpFunction %void None %signature\n%l${i} = OpLabel\nOpReturn\nOpFunctionEnd`) })
    .replace('OpExecutionMode', `${repeat(n, (i) => `OpEntryPoint GLCompute %f${i} "e${i}"`)}\n${repeat(n, (i) => `OpExecutionMode %f${i} LocalSize 1 1 1`)}\n$&`),
  entryPointsAndBuffers: (n) => withEntries(n, shader(buffers(n, '%ptr_Data', () => 0))),
  valuesOfWideType: (n) => shader({ ...wide(n), body: repeat(n, (i) => `%v${i} = OpUndef %Wide`) }),
  pointersToWideType: (n) => shader({
    declarations: `${wide(n).declarations}\n%ptr = OpTypePointer Private %Wide\n${repeat(n, (i) => `%v${i} = OpVariable %ptr Private`)}`,
  }),
  typesAroundWideType: (n) => shader({ declarations: `${wide(n).declarations}\n${repeat(n, (i) => `%S${i} = OpTypeStruct %Wide`)}` }),
  pointersThatFork: (n) => shader({
    declarations: `%S0 = OpTypeStruct %uint\n${repeat(Math.min(Math.round(Math.log2(n) * 2), 30), (i, next) =>
    `%p${i} = OpTypePointer Private %S${i}\n%S${next} = OpTypeStruct %p${i} %p${i}\n%v${i} = OpUndef %S${next}`)}`,
  }),
  buffersOfWideType: (n) => shader({
    annotations: `${wide(n, true).annotations}\nOpDecorate %Wide Block\nOpMemberDecorate %Wide 0 Offset 0\n${buffers(n, '', (i) => i).annotations}`,
    declarations: `${wide(n).declarations}\n%ptr = OpTypePointer StorageBuffer %Wide\n${buffers(n, '%ptr', (i) => i).declarations}`,
  }),
  buffersInOneSlot: (n) => shader({ ...buffers(n, '%ptr_Data', () => 0), body: readEach(n) }),
  buffersInOwnSlots: (n) => shader({ ...buffers(n, '%ptr_Data', (i) => i), body: readEach(n) }),
  usesAfterBlocks: (n) => shader({ body: `${blocks(n)}\n${repeat(n, (i) => `%v${i} = OpIAdd %uint %x %x`)}` }),
  atomicsAfterChains: (n) => shader({
    body: `%p0 = OpAccessChain %ptr_word %slot\n${repeat(n, (i, next) => `%p${next} = OpAccessChain %ptr_word %p${i}`)}
${repeat(n, (i) => `%v${i} = OpAtomicIAdd %uint %p${n} %u1 %u0 %x`)}`,
  }),
  callsOfOneFunction: (n) => shader({
    annotations: buffers(n, '', (i) => i).annotations,
    declarations: `${buffers(n, '%ptr_Data', (i) => i).declarations}\n%f = OpFunction %void None %signature\n%l = OpLabel\n${readEach(n)}\nOpReturn\nOpFunctionEnd`,
    body: repeat(n, (i) => `%call${i} = OpFunctionCall %void %f`),
  }),
  decorationGroups: (n) => shader({
    annotations: `${repeat(n, (i) => `OpDecorate %group Location ${i}`)}\n%group = OpDecorationGroup\nOpGroupDecorate %group ${list(n, (i) => `%v${i}`)}`,
    declarations: `%ptr = OpTypePointer Private %uint\n${repeat(n, (i) => `%v${i} = OpVariable %ptr Private`)}`,
  }),
  decoratedTypeInManyBuffers: (n) => shader({
    ...buffers(n, '%ptr_Data', (i) => i),
    annotations: `${buffers(n, '', (i) => i).annotations}\n${repeat(n, (i) => `OpMemberDecorateString %Data 0 UserSemantic "s${i}"`)}`,
  }).replace('1.3', '1.4').replace('"main"', '$& %data'),
  builtInInManyTypes: (n) => shader({
    annotations: 'OpDecorate %size BuiltIn WorkgroupSize',
    declarations: `%v3 = OpTypeVector %uint 3\n%size = OpConstantComposite %v3 %u1 %u1 %u1\n%k0 = OpSpecConstantOp %uint CompositeExtract %size 0
${repeat(n, (i, next) => `%k${next} = OpSpecConstantOp %uint IAdd %k${i} %k0`)}`,
    body: repeat(n, (i) => `%v_${i} = OpIAdd %uint %k${n} %x`),
  }),
  phisOfManyEdges: (n) => shader({
    body: `OpSelectionMerge %end None\nOpSwitch %x %end ${list(n, (i) => `${i} %l${i}`)}\n${repeat(n, (i) => `%l${i} = OpLabel\nOpBranch %end`)}
%end = OpLabel\n${repeat(8, (k) => `%phi${k} = OpPhi %uint %u0 %entry ${list(n, (i) => `%x %l${i}`)}`)}`,
  }),
  extractsFromLongVector: (n) => shader({
    declarations: `%n = OpConstant %uint ${n}\n%A = OpTypeArray %uint %n`,
    body: `%a0 = OpCompositeConstruct %A ${list(n, () => '%x')}\n${repeat(n, (i) => `%v${i} = OpCompositeExtract %uint %a0 ${i}\nOpStore %slot %v${i}`)}`,
  }),
  fibonacciOfBuiltIn: (n) => shader({
    annotations: 'OpDecorate %size BuiltIn WorkgroupSize',
    declarations: `%v3 = OpTypeVector %uint 3\n%size = OpConstantComposite %v3 %u1 %u1 %u1
%k0 = OpSpecConstantOp %uint CompositeExtract %size 0\n%k1 = OpSpecConstantOp %uint CompositeExtract %size 1
${repeat(Math.round(Math.log2(n) * 2), (i, next) => `%k${i + 2} = OpSpecConstantOp %uint IAdd %k${i} %k${next}`)}`,
  }),
};
