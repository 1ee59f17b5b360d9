// Translations whose reflection has been checked by building its pipelines.
import assert from 'node:assert/strict';

import { compileGlsl, translate } from '../exec/index.mjs';
import { checkReflection } from '../exec/reflection.mjs';

export async function checked(module, options) {
  const translation = await translate(module, { options });
  assert.equal(await checkReflection(translation), undefined);
  return translation;
}

export const compileStage = (stage, source) => compileGlsl(`#version 460\n${source}`, stage);
export const glsl = async (stage, source, options) => translate(await compileStage(stage, source), { options });
export const reflect = async (stage, source, options) =>
  (await checked(await compileStage(stage, source), options)).reflection;

export const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join(' ');
export const EXPLICIT_TYPES = '#extension GL_EXT_shader_explicit_arithmetic_types : require\n';
