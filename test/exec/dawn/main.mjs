// The process that owns Dawn. It speaks the protocol of ../server.mjs.
import { createInterface } from 'node:readline';

import { compute } from './compute.mjs';
import { checked, openDevice } from './device.mjs';

const JOBS = {
  validate: (device, { wgsl }) => void device.createShaderModule({ code: wgsl }),
  compute,
};

const device = await openDevice();
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const answer = await checked(device, () => JOBS[request.job](device, request))
    .catch((error) => ({ error: `Dawn: ${error.message}` }));
  console.log(JSON.stringify(answer ?? {}));
}
process.exit(0);
