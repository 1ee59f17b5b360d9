// The package's interface. options.md and reflection.md explain each key.

/** A binary module of either byte order, or assembly text. */
export type Input = ArrayBufferLike | ArrayBufferView | string;

/** Translates a module. `reflect` is on unless the options turn it off. @throws {TranslationError} */
export function translate(input: Input, options?: Options & { reflect?: true }): Translation;
export function translate(input: Input, options?: Options): Omit<Translation, 'reflection'> & Partial<Translation>;

/** Makes a shader module for each translation, and the layouts of a pipeline that uses them all. */
export function createShaders(device: GPUDevice, ...translations: Pick<Translation, 'wgsl' | 'reflection'>[]): Shaders;

/** The release, as "major.minor.patch". */
export const version: string;

/** The module was refused, or the options are wrong. `message` reads as the command's output does. */
export class TranslationError extends Error {
  constructor(message: string, diagnostics: Diagnostic[]);
  diagnostics: Diagnostic[];
}

export interface Translation {
  wgsl: string;
  reflection: Reflection;
  /** The warnings. */
  diagnostics: Diagnostic[];
}

export interface Shaders {
  /** In the order of the translations. */
  modules: GPUShaderModule[];
  /** By group. A group that nothing uses has an empty layout. */
  bindGroupLayouts: GPUBindGroupLayout[];
  pipelineLayout: GPUPipelineLayout;
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  /** A stable name for the kind of problem. */
  code: string;
  message: string;
  hint?: string;
  file?: string;
  line?: number;
  column?: number;
  source?: string;
  function?: string;
  instruction?: string;
}

export interface Slot {
  group: number;
  binding: number;
}

/** The keys of a GPUSamplerDescriptor, so the one that makes the sampler can describe it too. */
export type Sampler = GPUSamplerDescriptor;

export type Approximation = 'array-length' | 'comparison-level' | 'computed-level' | 'early-fragment-tests'
  | 'float-controls' | 'helper-invocation' | 'integer-sampling' | 'interpolate-at' | 'memory-order'
  | 'opencl-accuracy' | 'point-coord' | 'reconvergence' | 'rounding-mode' | 'sample-position'
  | 'storage-access' | 'subgroup-barrier' | 'texel-buffer-size' | 'texel-offset' | 'work-dim';

export interface ResourceOptions {
  from: { set: number; binding: number };
  to?: Slot;
  samplerTo?: Slot;
  format?: GPUTextureFormat;
  sampler?: Sampler;
  /** The texels of a texel buffer, or the elements of a runtime array. */
  length?: number;
}

export interface Options {
  $schema?: string;
  version?: 1;
  entryPoint?: string;
  validate?: boolean;
  strict?: boolean;
  /** Each is accepted with its warning. */
  allow?: (Approximation | 'all')[];
  reflect?: boolean;
  samplerRule?: 'offset' | 'after-texture' | 'before-texture' | 'group';
  samplerOffset?: number;
  samplerGroupOffset?: number;
  resources?: ResourceOptions[];
  keepUnusedResources?: boolean;
  storageFormat?: GPUTextureFormat;
  pushConstants?: 'uniform' | 'storage' | 'immediate';
  pushConstantSlot?: Slot;
  drawParameterSlot?: Slot;
  /** Specialization constants, by `SpecId` or name. */
  constants?: Record<string, boolean | number | bigint | string>;
  /** For the samplers that `resources` does not describe. */
  sampler?: Sampler;
  sampleCount?: 1 | 4;
  workDimensions?: 1 | 2 | 3;
  flipY?: boolean;
  padVaryings?: boolean;
  /** The arguments of `@interpolate`, by location. */
  interpolation?: Record<number, string>;
  extensions?: {
    f16?: boolean;
    subgroups?: boolean;
    clip_distances?: boolean;
    dual_source_blending?: boolean;
    primitive_index?: boolean;
  };
  limits?: {
    module_bytes?: number;
    id_bound?: number;
    control_flow_depth?: number;
    type_depth?: number;
    constant_scalars?: number;
    array_length?: number;
    output_bytes?: number;
  };
}

export interface Reflection {
  version: 1;
  entryPoints: EntryPoint[];
  resources: Resource[];
  immediate?: { name: string; size: number; members: Member[] };
  overrides: Override[];
  fixedConstants: FixedConstant[];
  requiredFeatures: GPUFeatureName[];
  requiredLanguageFeatures: string[];
  /** Only those above WebGPU's defaults. */
  requiredLimits: Record<string, number>;
  warnings: { code: string; message: string }[];
}

export interface EntryPoint {
  name: string;
  originalName: string;
  stage: 'vertex' | 'fragment' | 'compute';
  workgroupSize?: { value: number; override?: string }[];
  inputs: Varying[];
  outputs: Varying[];
  /** Indices into `Reflection.resources`. */
  resources: number[];
  /** Each texture with each sampler that samples it, as such indices. */
  sampledPairs: { texture: number; sampler: number }[];
}

export interface Varying {
  name: string;
  type: string;
  location?: number;
  builtin?: string;
  interpolation?: string;
  blendSrc?: 0 | 1;
  /** Of a vertex shader's input with a location. */
  format?: GPUVertexFormat;
}

export interface Resource extends Slot {
  name: string;
  originalName: string;
  original?: { set: number; binding: number; element?: number };
  role: 'declared' | 'split-sampler' | 'array-element' | 'comparison-sampler' | 'alias' | 'push-constants'
    | 'draw-parameters' | 'input-attachment' | 'texel-buffer' | 'kernel-memory' | 'kernel-arguments';
  /** What to bind, in words. */
  host?: string;
  type: string;
  size?: number;
  members?: Member[];
  /** Of kernel memory: how much to leave unused at its start, so that no pointer equals null. */
  reservedBytes?: number;
  layout: GPUBindGroupLayoutEntry;
}

export interface Member {
  name: string;
  offset: number;
  size: number;
  type: string;
  arrayStride?: number;
  matrixStride?: number;
  rowMajor?: boolean;
  /** Of a kernel's argument. */
  kind?: 'value' | 'pointer';
  addressSpace?: 'global' | 'constant' | 'local' | 'generic';
  members?: Member[];
}

export interface Override {
  name: string;
  originalName: string;
  id?: number;
  type: 'bool' | 'i32' | 'u32' | 'f32' | 'f16';
  default: number | boolean;
}

export interface FixedConstant {
  id: number;
  name: string;
  type: string;
  /** A string for a 64-bit integer, and for a float that is not finite. */
  value: number | boolean | string;
}
