// A child process that answers each line of JSON with a line that holds an object with at least one key.
// GPU work runs in one, so that a shader that hangs or crashes the driver costs one job, while
// start-up is paid once for many.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const TIME_LIMIT_MS = 60_000;

/** JSON in which a Buffer is a base64 string. */
export const toJson = (message) => JSON.stringify(message, function replace(key, value) {
  return Buffer.isBuffer(this[key]) ? this[key].toString('base64') : value;
});

export class Server {
  #command;
  #child;
  #queue = Promise.resolve();

  constructor(program, args = [], environment = {}) {
    this.#command = [program, args, { env: { ...process.env, ...environment } }];
    process.on('exit', () => this.#child?.kill('SIGKILL'));
  }

  /** Resolves to the answer, or rejects if that is { error } or the process ends first. */
  ask(job, timeLimit = TIME_LIMIT_MS) {
    const answer = this.#queue.then(() => this.#exchange(job, timeLimit));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  // Nothing here keeps Node running: only the timer of a pending job does.
  #start() {
    const child = spawn(...this.#command);
    let log = '';
    child.stderr.on('data', (text) => { log = (log + text).slice(-2000); });
    child.stdin.on('error', () => {});
    createInterface({ input: child.stdout }).on('line', (line) => {
      // Dawn prints its warnings on the same stream.
      if (line.startsWith('{"')) child.emit('answer', JSON.parse(line));
    });
    const ended = (why) => {
      if (this.#child === child) this.#child = undefined;
      child.emit('answer', { error: `${this.#command[0]} ended with ${why}\n${log}` });
    };
    child.on('error', ended).on('close', (code, signal) => ended(signal ?? code));
    for (const handle of [child, child.stdin, child.stdout, child.stderr]) handle.unref();
    return child;
  }

  async #exchange(job, timeLimit) {
    const child = (this.#child ??= this.#start());
    child.stdin.write(`${toJson(job)}\n`);
    const timer = setTimeout(() => {
      this.#child = undefined;
      child.kill('SIGKILL');
      child.emit('answer', { error: `still running after ${timeLimit / 1000} s` });
    }, timeLimit);
    const answer = await new Promise((resolve) => child.once('answer', resolve));
    clearTimeout(timer);
    if (answer.error) throw new Error(answer.error);
    return answer;
  }
}
