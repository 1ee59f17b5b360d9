// The process that owns Dawn. It speaks the protocol of ../server.mjs.
import { createInterface } from 'node:readline';

import { toJson } from '../server.mjs';
import { compute } from './compute.mjs';
import { checked, openDevice } from './device.mjs';
import { pipelines } from './pipelines.mjs';
import { scene } from './scene.mjs';

const JOBS = {
  validate: (device, { wgsl }) => void device.createShaderModule({ code: wgsl }),
  compute,
  pipelines,
  scene,
};

const device = await openDevice();
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const answer = await checked(device, () => JOBS[request.job](device, request))
    .catch((error) => ({ error: `Dawn: ${error.message}` }));
  console.log(`\n${toJson({ job: request.job, ...answer })}`);
}
process.exit(0);
