// Finds the pipelines in a set of files.
import { basename, dirname } from 'node:path';

import { feeds } from './scene.mjs';
import { readModule } from './spirv.mjs';
import { markUses } from './uses.mjs';

export function loadModule(path) {
  const module = readModule(path);
  markUses(module);
  return module;
}

/**
 * Returns [compute] and [vertex, fragment] lists of modules. NAME.vert.spv goes with NAME.frag.spv. A shader
 * that has no such partner takes the first in its folder that fits.
 */
export function findPipelines(paths) {
  const modules = paths.map(loadModule);
  const ofStage = (wanted) => modules.filter(({ stage }) => stage === wanted);
  const stem = ({ path }) => basename(path).split('.')[0];
  const fitting = ofStage('vertex').flatMap((vertex) => ofStage('fragment')
    .filter((fragment) => dirname(vertex.path) === dirname(fragment.path) && feeds(vertex, fragment))
    .map((fragment) => [vertex, fragment]));
  const pairs = fitting.filter(([vertex, fragment]) => stem(vertex) === stem(fragment));
  for (const module of modules) {
    const pair = fitting.find((candidate) => candidate.includes(module));
    if (pair && !pairs.some((taken) => taken.includes(module))) pairs.push(pair);
  }
  return [...ofStage('compute').map((module) => [module]), ...pairs];
}
