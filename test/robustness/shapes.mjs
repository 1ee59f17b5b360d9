// Modules that are as deep, as long or as wide as asked.
export const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i, i + 1)).join('\n');
const backwards = (count, line) => repeat(count, (i) => line(count - 1 - i));

/** A compute shader whose `body` starts in an open block, with the word %x loaded from %slot. */
export const shader = ({ annotations = '', declarations = '', variables = '', body = '' }) => `; Version: 1.3
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
${annotations}
OpDecorate %Data Block
OpMemberDecorate %Data 0 Offset 0
OpDecorate %data DescriptorSet 0
OpDecorate %data Binding 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%u0 = OpConstant %uint 0
%u1 = OpConstant %uint 1
%u2 = OpConstant %uint 2
%Data = OpTypeStruct %uint
%ptr_Data = OpTypePointer StorageBuffer %Data
%ptr_word = OpTypePointer StorageBuffer %uint
%data = OpVariable %ptr_Data StorageBuffer
${declarations}
%main = OpFunction %void None %signature
%entry = OpLabel
${variables}
%slot = OpAccessChain %ptr_word %data %u0
%x = OpLoad %uint %slot
%c = OpULessThan %bool %x %u2
${body}
OpReturn
OpFunctionEnd`;

const step = (i) => `%old${i} = OpLoad %uint %slot\n%new${i} = OpIAdd %uint %old${i} %x\nOpStore %slot %new${i}`;
const closeAll = (n) => backwards(n, (i) => `OpBranch %merge${i}\n%merge${i} = OpLabel`);
const nested = (open) => (n) => shader({ body: `${repeat(n, (i) => `${open(i)}\n%in${i} = OpLabel\n${step(i)}`)}\n${closeAll(n)}` });

// A buffer that holds %T<n>, copied to itself.
const tower = (level, decorate) => (n) => shader({
  annotations: `${repeat(n - 1, (i, next) => decorate(`%T${next}`))}
    OpDecorate %Top Block\nOpMemberDecorate %Top 0 Offset 0\nOpDecorate %top DescriptorSet 0\nOpDecorate %top Binding 1`,
  declarations: `%T0 = OpTypeInt 32 1\n${repeat(n - 1, (i, next) => `%T${next} = ${level(`%T${i}`)}`)}
    %Top = OpTypeStruct %T${n - 1}\n%ptr_Top = OpTypePointer StorageBuffer %Top\n%top = OpVariable %ptr_Top StorageBuffer`,
  body: '%whole = OpLoad %Top %top\nOpStore %top %whole',
});

const variable = (storage, type) => ({
  declarations: `${type}\n%ptr = OpTypePointer ${storage} %T\n%ptr_part = OpTypePointer ${storage} %uint
    ${storage === 'Function' ? '' : `%v = OpVariable %ptr ${storage}`}`,
  variables: storage === 'Function' ? '%v = OpVariable %ptr Function' : '',
  body: '%part = OpAccessChain %ptr_part %v %u0\n%y = OpLoad %uint %part\nOpStore %slot %y\nOpStore %part %x',
});
const array = (storage) => (n) => shader(variable(storage, `%n = OpConstant %uint ${n}\n%T = OpTypeArray %uint %n`));

export const SHAPES = {
  ifs: nested((i) => `OpSelectionMerge %merge${i} None\nOpBranchConditional %c %in${i} %merge${i}`),
  switches: nested((i) => `OpSelectionMerge %merge${i} None\nOpSwitch %x %merge${i} 1 %in${i}`),
  elseIfs: (n) => shader({
    body: `${repeat(n, (i) => `OpSelectionMerge %merge${i} None\nOpBranchConditional %c %then${i} %else${i}
      %then${i} = OpLabel\n${step(i)}\nOpBranch %merge${i}\n%else${i} = OpLabel`)}\n${closeAll(n)}`,
  }),
  loops: (n) => shader({
    body: `${repeat(n, (i) => `OpBranch %loop${i}\n%loop${i} = OpLabel\n${step(i)}\nOpLoopMerge %merge${i} %next${i} None
      OpBranchConditional %c %in${i} %merge${i}\n%in${i} = OpLabel`)}
      ${backwards(n, (i) => `OpBranch %next${i}\n%next${i} = OpLabel\nOpBranch %loop${i}\n%merge${i} = OpLabel`)}`,
  }),
  barrierInIfs: (n) => SHAPES.ifs(n).replace(`%old${n - 1} =`, 'OpControlBarrier %u2 %u2 %u0\n$&').replace('LocalSize 1', 'LocalSize 2'),
  gotos: (n) => shader({
    body: `${repeat(n, (i) => `OpBranchConditional %c %in${i} %out${i}\n%in${i} = OpLabel\n${step(i)}`)}
      ${backwards(n, (i) => `OpBranch %out${i}\n%out${i} = OpLabel\nOpStore %slot %u1`)}`,
  }),
  conjunctions: (n) => shader({
    body: `%and0 = OpLogicalNot %bool %c\nOpBranch %b0\n%b0 = OpLabel\n${repeat(n, (i, next) => `OpSelectionMerge %b${next} None
      OpBranchConditional %and${i} %right${i} %b${next}\n%right${i} = OpLabel\n%test${i} = OpINotEqual %bool %x %u1\nOpBranch %b${next}
      %b${next} = OpLabel\n%and${next} = OpPhi %bool %and${i} %b${i} %test${i} %right${i}`)}
      %y = OpSelect %uint %and${n} %u1 %u2\nOpStore %slot %y`,
  }),
  arrays: tower((inner) => `OpTypeArray ${inner} %u1`, (type) => `OpDecorate ${type} ArrayStride 16`),
  structs: tower((inner) => `OpTypeStruct ${inner}`, (type) => `OpMemberDecorate ${type} 0 Offset 4`),
  sums: (n) => shader({ body: `%v0 = OpNot %uint %x\n${repeat(n, (i, next) => `%v${next} = OpISub %uint %x %v${i}`)}\nOpStore %slot %v${n}` }),
  pointerCopies: (n) => shader({
    body: `%p0 = OpCopyObject %ptr_word %slot\n${repeat(n, (i, next) => `%p${next} = OpAccessChain %ptr_word %p${i}`)}\nOpStore %p${n} %u1`,
  }),
  specializations: (n) => shader({
    annotations: 'OpDecorate %s0 SpecId 0',
    declarations: `%s0 = OpSpecConstant %uint 1\n${repeat(n, (i, next) => `%s${next} = OpSpecConstantOp %uint IAdd %s${i} %u1`)}`,
    body: `OpStore %slot %s${n}`,
  }),
  vectorSpecializations: (n) => shader({
    annotations: 'OpDecorate %s SpecId 0',
    declarations: `%pair = OpTypeVector %uint 2\n%s = OpSpecConstant %uint 1\n%s0 = OpSpecConstantComposite %pair %s %u1
      ${repeat(n, (i, next) => `%e${i} = OpSpecConstantOp %uint CompositeExtract %s${i} 0
        %s${next} = OpSpecConstantComposite %pair %e${i} %u1`)}`,
    body: `%y = OpCompositeExtract %uint %s${n} 0\nOpStore %slot %y`,
  }),
  calls: (n) => shader({
    declarations: `%unary = OpTypeFunction %uint %uint\n${repeat(n, (i, next) => `%f${i} = OpFunction %uint None %unary
      %a${i} = OpFunctionParameter %uint\n%start${i} = OpLabel
      %r${i} = ${next < n ? `OpFunctionCall %uint %f${next}` : 'OpNot %uint'} %a${i}\nOpReturnValue %r${i}\nOpFunctionEnd`)}`,
    body: '%y = OpFunctionCall %uint %f0 %x\nOpStore %slot %y',
  }),
  parameters: (n) => shader({
    declarations: `%many = OpTypeFunction %uint${' %uint'.repeat(n)}\n%f = OpFunction %uint None %many
      ${repeat(n, (i) => `%a${i} = OpFunctionParameter %uint`)}\n%start = OpLabel\nOpReturnValue %a0\nOpFunctionEnd`,
    body: `%y = OpFunctionCall %uint %f${' %x'.repeat(n)}\nOpStore %slot %y`,
  }),
  cases: (n) => shader({
    body: `OpSelectionMerge %merge0 None\nOpSwitch %x %merge0 ${repeat(n, (i) => `${i} %in0`)}\n%in0 = OpLabel\n${step(0)}\n${closeAll(1)}`,
  }),
  members: (n) => shader(variable('Private', `%T = OpTypeStruct${' %uint'.repeat(n)}`)),
  functionArray: array('Function'),
  privateArray: array('Private'),
  workgroupArray: array('Workgroup'),
  privateGrid: (n) => shader(variable('Private', `%n = OpConstant %uint ${n}\n%Row = OpTypeArray %uint %n\n%T = OpTypeArray %Row %n`))
    .replace('%v %u0', '%v %u0 %x'),
  constructedArray: (n) => shader({
    ...variable('Function', `%n = OpConstant %uint ${n}\n%T = OpTypeArray %uint %n`),
    body: `%all = OpCompositeConstruct %T${' %x'.repeat(n)}\nOpStore %v %all
      %part = OpAccessChain %ptr_part %v %x\n%y = OpLoad %uint %part\nOpStore %slot %y`,
  }),
  workgroupCube: (n) => shader({}).replace('LocalSize 1 1 1', `LocalSize ${n} ${n} ${n}`),
  workgroupSize: (n) => shader({}).replace('LocalSize 1', `LocalSize ${n}`),
};
