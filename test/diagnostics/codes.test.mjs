// Every diagnostic code has an input that gives it, and each way out that a hint names works.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { filesUnder, tryTranslate, validate } from '../exec/index.mjs';
import { assemble, comp, computeText, file, frag, kernel, vert } from './inputs.mjs';

const WORDS = 'layout(binding = 0) buffer B { uint n[]; };';
const FLOATS = 'layout(binding = 0) buffer B { float f[]; };';
const IMAGE = 'layout(binding = 1) uniform sampler2D image;';
const SHADOW = 'layout(binding = 1) uniform sampler2DShadow shadow;';
const mode = (capability, number) =>
  `spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [${capability}], ${number}, 32);`;

const kernelAssembly = (capability, decoration, body) => assemble(`; Version: 1.2
  OpCapability Addresses
  OpCapability Kernel
  ${capability}
  OpMemoryModel Physical32 OpenCL
  OpEntryPoint Kernel %main "k"
  ${decoration}
  %void = OpTypeVoid
  %float = OpTypeFloat 32
  %pointer = OpTypePointer CrossWorkgroup %float
  %fn = OpTypeFunction %void %pointer
  %main = OpFunction %void None %fn
  %p = OpFunctionParameter %pointer
  %entry = OpLabel
  %x = OpLoad %float %p
  ${body}
  OpStore %p %y
  OpReturn
  OpFunctionEnd`);

// [code, module, whether the hint has a flag that makes it exact]
const APPROXIMATIONS = [
  ['array-length', () => comp('layout(binding = 0) buffer B { uint count; uint8_t bytes[]; }; void main() { count = bytes.length(); }'), true],
  ['comparison-level', () => frag(`${SHADOW} void main() { color = vec4(textureLod(shadow, vec3(uv, .5), 1.)); }`), true],
  ['comparison-level', () => frag(`${SHADOW} void main() { color = vec4(texture(shadow, vec3(uv, .5), 1.)); }`), true],
  ['computed-level', () => frag(`${IMAGE} void main() { color = textureQueryLod(image, uv).xyxy; }`), true],
  ['computed-level', () => frag(`${IMAGE} void main() { color = textureClampARB(image, uv, uv.x); }`), true],
  ['early-fragment-tests', () => frag(`layout(early_fragment_tests) in; ${WORDS} void main() { n[0] = 1u; }`)],
  ['early-fragment-tests', () => frag('layout(early_fragment_tests) in; void main() { if (uv.x < 0.) discard; }')],
  ['early-fragment-tests', () => frag('layout(early_fragment_tests) in; void main() { gl_SampleMask[0] = 1; }')],
  ['float-controls', () => comp(`${mode(4464, 4459)} ${FLOATS} void main() { f[0] *= f[1]; }`)],
  ['float-controls', () => comp(`${mode(4468, 4463)} ${FLOATS} void main() { f[0] += f[1]; }`)],
  ['helper-invocation', () => frag('void main() { color = vec4(fwidth(float(gl_HelperInvocation))); }')],
  ['helper-invocation', () => frag('void main() { color = vec4(subgroupBallot(helperInvocationEXT())); }')],
  ['integer-sampling', () => frag('layout(binding = 1) uniform usampler2D image; void main() { color = vec4(texture(image, uv)); }'), true],
  ['interpolate-at', () => frag('void main() { color = interpolateAtSample(uv, 2).xyxy; }'), true],
  ['interpolate-at', () => frag('void main() { color = interpolateAtCentroid(uv).xyxy; }'), true],
  ['interpolate-at', () => frag('layout(location = 1) centroid in vec4 v; void main() { color = interpolateAtOffset(v, uv); }'), true],
  ['memory-order', () => comp(`layout(binding = 0) coherent buffer B { uint done; uint parts[]; };
    void main() { parts[gl_WorkGroupID.x] = 1u; memoryBarrierBuffer(); barrier(); if (atomicAdd(done, 1u) == 9u) done = parts[0]; }`)],
  ['memory-order', () => comp(`layout(binding = 1, r32f) coherent uniform image2D parts; ${WORDS}
    void main() { imageStore(parts, ivec2(gl_WorkGroupID), vec4(1)); if (atomicAdd(n[0], 1u) == 9u) n[1] = uint(imageLoad(parts, ivec2(0)).x); }`)],
  ['memory-order', () => comp(`${WORDS} shared uint data, ready;
    void main() { barrier(); data = 1u; memoryBarrierShared(); if (atomicAdd(ready, 1u) == 3u) n[0] = data; }`)],
  ['memory-order', () => comp(`${WORDS} void main() {
    if (atomicAdd(n[0], 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease) == 3u) n[1] = n[2]; }`)],
  ['opencl-accuracy', () => kernel(`#pragma OPENCL EXTENSION cl_khr_fp16 : enable
    kernel void k(global half* p) { p[0] = fma(p[1], p[2], p[3]); }`)],
  ['point-coord', () => frag('void main() { color = gl_PointCoord.xyxy; }')],
  ['reconvergence', () => comp(`${WORDS} void main() [[maximally_reconverges]] { if (n[1] > 0u) n[0] = subgroupBallot(true).x; }`)],
  ['rounding-mode', () => kernelAssembly('OpCapability RoundingModeRTZ\nOpExtension "SPV_KHR_float_controls"',
    'OpExecutionMode %main RoundingModeRTZ 32', '%y = OpFAdd %float %x %x')],
  ['sample-position', () => frag('void main() { color = gl_SamplePosition.xyxy; }'), true],
  ['storage-access', () => comp('layout(binding = 0, rg32f) uniform image2D t; void main() { imageStore(t, ivec2(0), imageLoad(t, ivec2(1))); }')],
  ['subgroup-barrier', () => frag(`${WORDS} void main() { n[gl_SubgroupInvocationID] = 1u; subgroupBarrier(); color = vec4(n[0]); }`)],
  ['texel-buffer-size', () => frag('layout(binding = 1) uniform samplerBuffer texels; void main() { color = vec4(textureSize(texels)); }'), true],
  ['texel-offset', () => frag(`${IMAGE} spirv_instruction(id = 88) vec4 at(sampler2D, vec2, spirv_literal int, float, ivec2);
    void main() { color = at(image, uv, 10, uv.x, ivec2(12, 0)); }`), true],
  ['work-dim', () => kernel('kernel void k(global uint* p) { p[0] = get_work_dim(); }'), true],
];

const WARNINGS = [
  ['binding-moved', () => frag(`${IMAGE} layout(binding = 501) uniform U { vec4 tint; }; void main() { color = texture(image, uv) * tint; }`)],
  ['depth-filtering', () => frag(`layout(binding = 1) uniform texture2D t; layout(binding = 2) uniform sampler s; layout(binding = 3) uniform samplerShadow c;
    void main() { color = texture(sampler2D(t, s), uv) * texture(sampler2DShadow(t, c), vec3(uv, .5)); }`)],
  ['fixed-specialization-constant', () => comp(`layout(constant_id = 0) const uint N = 2; ${WORDS} void main() { uint t[N]; t[n[1]] = 1u; n[0] = t[0]; }`)],
  ['point-size', () => vert('void main() { gl_PointSize = 4.; gl_Position = vec4(1); }')],
  ['printf', () => kernel('kernel void k(global int* p) { printf("%d", p[0]); }')],
  ['specialization-id', () => assemble(computeText({ decorations: 'OpDecorate %k SpecId 70000', globals: '%k = OpSpecConstant %uint 1' }))],
  ['storage-format', () => comp('layout(binding = 0) writeonly uniform image2D t; void main() { imageStore(t, ivec2(0), vec4(1)); }')],
  ['workgroup-size', () => assemble(computeText({ modes: '' }))],
];

const TWO_BUFFERS = `${WORDS} layout(binding = 1) buffer C { uint m; }; void main() { m = n[0]; }`;
const ERRORS = [
  ['assembly', () => file('.spvasm', computeText({ body: 'OpRetrun' }))],
  ['binding-clash', () => comp(TWO_BUFFERS), ['--bind', '0:1=0:0']],
  ['control-flow', () => assemble(computeText({ body: 'OpBranch %uint' })), ['--no-validate']],
  ['entry-point', () => comp(TWO_BUFFERS), ['--entry-point', 'other']],
  ['invalid', () => assemble(computeText({ body: '%x = OpIAdd %uint %uint %uint\nOpReturn' }))],
  ['io', () => file('.spv')],
  ['limit', () => comp(TWO_BUFFERS), ['--limit', 'id_bound=3']],
  ['missing-extension', () => comp(`${WORDS} void main() { n[0] = subgroupBallot(true).x; }`), ['--disable-extension', 'subgroups']],
  ['not-spirv', () => file('.spv', '#version 450\nvoid main() {}\n')],
  ['option', () => comp(`layout(constant_id = 0) const uint N = 2; ${WORDS} void main() { n[0] = N; }`), ['--constant', 'N=two']],
  ['options', () => comp(TWO_BUFFERS), ['--options', await file('.json', '{"allow": ["everything"]}')]],
  ['truncated', async () => file('.spv', readFileSync(await comp(TWO_BUFFERS)).subarray(0, 26))],
  ['unmatched-flag', () => comp(TWO_BUFFERS), ['--constant', 'N=1', '--strict']],
  ['unsupported', () => comp(`layout(binding = 0) buffer B { double d; }; void main() { d *= d; }`)],
  ['usage', () => comp(TWO_BUFFERS), ['--sample-count', '3']],
  ['zero-length', () => comp(`layout(constant_id = 0) const uint N = 1; ${WORDS} void main() { uint t[N / 2 + (N > 9 ? 1 : 0)]; t[n[1]] = 1u; n[0] = t[0]; }`)],
];

// Codes that the translation of one file does not give, and the test that has each.
const ELSEWHERE = {
  argument: 'api/c_api_test.cc', internal: 'allocation/failures_test.cc', memory: 'allocation/failures_test.cc',
  skipped: 'cli/losses.test.mjs',
};

// Modules that have the ingredients of an approximation, but cannot see it.
const EXACT = [
  ['early tests with nothing to hide', () => frag('layout(early_fragment_tests) in; void main() { color = vec4(1); gl_FragDepth = .5; }')],
  ['a helper that nobody hears of', () => frag('void main() { color = vec4(gl_HelperInvocation); }')],
  ['reconvergence without subgroups', () => comp(`${WORDS} void main() [[maximally_reconverges]] { if (n[1] > 0u) n[0] = 1u; }`)],
  ['a rounding mode without arithmetic', () => comp(`${mode(4468, 4463)} ${FLOATS} void main() { f[0] = -f[1]; }`)],
  ['an ordered atomic whose result is unused', () => comp(`${WORDS} void main() {
    atomicAdd(n[n[1]], 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease); }`)],
  ['a list that is only appended to', () => comp(`layout(binding = 0) coherent buffer B { uint count, limit, items[]; };
    void main() { uint i = atomicAdd(count, 1u); memoryBarrierBuffer(); if (i < limit) items[i] = 1u; }`)],
  ['fences that a barrier follows', () => comp(`${WORDS} shared uint count, items[4];
    void main() { if (n[1] > 0u) { items[atomicAdd(count, 1u)] = 1u; memoryBarrierShared(); } barrier(); memoryBarrierShared(); n[0] = items[0]; }`)],
  ['a subgroup barrier with nothing to order', () => frag('void main() { subgroupBarrier(); color = vec4(1); }')],
  ['a minimum level of 0', () => frag(`${IMAGE} void main() { color = textureClampARB(image, uv, 0.); }`)],
  ['a flat input at a sample', () => frag('layout(location = 1) flat in vec4 v; void main() { color = interpolateAtSample(v, 1); }')],
];

async function diagnose(module, flags = []) {
  const result = await tryTranslate(module, { flags: ['--diagnostics', 'json', ...flags] });
  const diagnostics = result.stderr.trim().split('\n').flatMap((line) => JSON.parse(line).diagnostics);
  return { ...result, diagnostics, kinds: [...new Set(diagnostics.map(({ severity, code }) => `${severity} ${code}`))] };
}

async function expectTranslation(module, flags, kinds) {
  const result = await diagnose(module, flags);
  assert.deepEqual(result.kinds, kinds, result.stderr);
  assert.equal(result.status, 0);
  await validate(result.wgsl);
}

async function expectRefusal(module, flags, code) {
  const { status, kinds, diagnostics, stderr } = await diagnose(module, flags);
  assert.deepEqual(kinds.filter((kind) => kind.startsWith('error')), [`error ${code}`], stderr);
  assert.ok(status === 1 || status === 2);
  return diagnostics.find((diagnostic) => diagnostic.code === code).hint;
}

const flagsIn = (hint, value) => /(--(?!allow)[a-z-]+) ([^\s;]+)/.exec(hint)?.slice(1).map((word) => word.replace(/(^|=)N$/, `$1${value}`));

for (const [index, [code, make, hasFact = false]] of APPROXIMATIONS.entries()) {
  test(`approximation ${index}: ${code}`, async () => {
    const module = await make();
    const hint = await expectRefusal(module, [], code);
    assert.ok(hint.endsWith(`--allow ${code}`), hint);
    await expectTranslation(module, ['--allow', code], [`warning ${code}`]);
    assert.equal((await diagnose(module, ['--allow', 'all'])).status, 0);
    await expectRefusal(module, ['--allow', code === 'work-dim' ? 'point-coord' : 'work-dim'], code);
    await expectRefusal(module, ['--allow', code, '--strict'], code);
    if (hasFact) await expectTranslation(module, [...flagsIn(hint, 2), '--strict'], []);
  });
}

for (const [code, make] of WARNINGS) {
  test(`warning: ${code}`, async () => {
    const module = await make();
    await expectTranslation(module, [], [`warning ${code}`]);
    await expectRefusal(module, ['--strict'], code);
  });
}

for (const [code, make, flags] of ERRORS) test(`error: ${code}`, async () => expectRefusal(await make(), flags, code));

for (const [name, make] of EXACT) test(`exact: ${name}`, async () => expectTranslation(await make(), ['--strict'], []));

test('an array of no elements names the constants that would give it some', async () => {
  const module = await ERRORS.find(([code]) => code === 'zero-length')[1]();
  const flags = flagsIn(await expectRefusal(module, [], 'zero-length'), 8);
  assert.deepEqual(flags, ['--constant', 'N=8']);
  await expectTranslation(module, flags, []);
});

test('every code in the source has a test, and each that a translation may bear is in the docs', () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
  const sources = ['src', 'tools/spv2wgsl'].flatMap((folder) =>
    filesUnder(fileURLToPath(new URL(`../../${folder}`, import.meta.url)), /\.(cc|h)$/));
  const inSource = sources.flatMap((path) => [...readFileSync(path, 'utf8')
    .matchAll(/(?:(?:Error|Warn\w*|Approximat\w+|InvalidArgument)\(\s*|\.code = )"([a-z-]+)"/g)].map((match) => match[1]));
  const codesOf = (...tables) => [...new Set(tables.flat().map(([code]) => code))].sort();
  assert.deepEqual([...new Set(inSource)].sort(), codesOf(APPROXIMATIONS, WARNINGS, ERRORS, Object.entries(ELSEWHERE)));
  for (const [code, path] of Object.entries(ELSEWHERE)) assert.ok(read(`../${path}`).includes(code), code);

  const allowable = JSON.parse(read('../../docs/options.schema.json')).properties.allow.items.enum;
  assert.deepEqual(allowable, ['all', ...codesOf(APPROXIMATIONS)]);
  const docs = read('../../docs/translation.md') + read('../../docs/producers.md');
  for (const code of codesOf(APPROXIMATIONS, WARNINGS)) assert.ok(docs.includes(`\`${code}\``), code);
});
