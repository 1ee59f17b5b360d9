// Seeded random compute shaders with barriers under every kind of control flow, and what they compute.
//
// Each node of a program is made twice at once: as GLSL text, and as a JavaScript function that runs
// it. A statement runs for the list of invocations that reach it, in lock step, and returns those that
// go on to the next. Neighbours exchange values through shared memory between two barriers, so a
// barrier that is lost, or an idle invocation that acts, changes the result.

export const SIZE = 8;
export const GROUPS = 2;
const LOCALS = ['a', 'b', 'c'];

function randomSource(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) % bound;
  };
}

const OPERATORS = { '+': (x, y) => x + y, '^': (x, y) => x ^ y, '*': Math.imul, '-': (x, y) => x - y };
const mix = (hash, value) => (Math.imul(hash, 31) + value) >>> 0;
const node = (text, run) => ({ text, run });
// A statement that each invocation runs by itself.
const simple = (text, act) => node(text, (lanes) => (lanes.forEach(act), lanes));
const literal = (value) => node(`${value}u`, () => value);
const local = (name) => node(name, (lane) => lane.frame[name]);
const without = (lanes, others) => lanes.filter((lane) => !others.includes(lane));

class Generator {
  constructor(seed) {
    this.random = randomSource(seed);
    this.inputs = [0, 1, 2, 3].map(() => this.random(1000));
    // In hundredths. Programs with little of it test the analysis, and the others the repair.
    this.divergence = this.pick([2, 10, 25, 50]);
    this.functions = [];
    this.serial = 0;
  }

  pick(choices) { return choices[this.random(choices.length)]; }
  chance(hundredths) { return this.random(100) < hundredths; }

  operand(scope) {
    if (this.chance(this.divergence)) {
      return this.pick([node('id', (lane) => lane.id), node('hash', (lane) => lane.hash),
        node('agreed', () => this.inputs[1]), node('hidden', () => this.inputs[0])]);
    }
    if (this.chance(50)) return local(this.pick(scope.names));
    const index = this.random(4);
    return this.pick([literal(this.random(9)), node(`inputs[${index}]`, () => this.inputs[index]),
      node('gl_WorkGroupID.x', (lane) => lane.group)]);
  }

  value(scope) {
    const left = this.operand(scope);
    if (this.chance(50)) return left;
    const [right, op] = [this.operand(scope), this.pick(Object.keys(OPERATORS))];
    return node(`(${left.text} ${op} ${right.text})`, (lane) => OPERATORS[op](left.run(lane), right.run(lane)) >>> 0);
  }

  below(scope, bound) {
    const { text, run } = this.value(scope);
    return node(`${text} % ${bound}u`, (lane) => run(lane) % bound);
  }

  condition(scope) {
    const { text, run } = this.below(scope, 3);
    return this.chance(50) ? node(`${text} == 0u`, (lane) => run(lane) === 0) : node(`${text} != 0u`, (lane) => run(lane) !== 0);
  }

  block(scope, { length = 1 + this.random(3), mayJump = true } = {}) {
    const inner = { ...scope, depth: scope.depth + 1 };
    const statements = [];
    for (let i = 0; i < length; ++i) statements.push(this.statement(inner));
    if (mayJump && this.chance(25)) statements.push(this.jump(inner));
    return node(`{\n${statements.map(({ text }) => text).join('\n')}\n}`,
      (lanes, exits) => statements.reduce((going, { run }) => (going.length ? run(going, exits) : going), lanes));
  }

  statement(scope) {
    const kinds = ['assign', 'assign', 'declare', 'record', 'record', 'barrier', 'exchange', 'guardedJump'];
    if (this.functions.length) kinds.push('call');
    if (scope.depth < 4) kinds.push('branch', 'branch', 'choice', ...(scope.loops < 2 ? ['loop', 'loop'] : []));
    return this[this.pick(kinds)](scope);
  }

  assign(scope, name = this.pick(scope.writable), type = '') {
    const value = this.value(scope);
    return simple(`${type}${name} = ${value.text};`, (lane) => { lane.frame[name] = value.run(lane); });
  }

  declare(scope) {
    const name = `v${this.serial++}`;
    const statement = this.assign(scope, name, 'uint ');
    scope.names = [...scope.names, name];
    scope.writable = [...scope.writable, name];
    return statement;
  }

  record(scope) {
    const value = this.value(scope);
    return simple(`hash = hash * 31u + ${value.text};`, (lane) => { lane.hash = mix(lane.hash, value.run(lane)); });
  }

  barrier() { return node('barrier();', (lanes) => lanes); }

  // It restores the cells, so that the order in which diverged invocations run cannot matter.
  exchange() {
    const step = 1 + this.random(SIZE - 1);
    const read = `hash = hash * 31u + cells[(id + ${step}u) % ${SIZE}u];`;
    return node(`cells[id] = hash; barrier(); ${read} barrier(); cells[id] = 0u;`, (lanes) => {
      const cells = Array(SIZE).fill(0);
      for (const lane of lanes) cells[lane.id] = lane.hash;
      for (const lane of lanes) lane.hash = mix(lane.hash, cells[(lane.id + step) % SIZE]);
      return lanes;
    });
  }

  jump(scope) {
    const kind = this.pick(['return', ...scope.jumps, ...scope.jumps]);
    const value = kind === 'return' && scope.returns ? this.value(scope) : undefined;
    return node(value ? `return ${value.text};` : `${kind};`, (lanes, exits) => {
      if (value) for (const lane of lanes) lane.frame.result = value.run(lane);
      exits[kind]?.push(...lanes);
      return [];
    });
  }

  guardedJump(scope) { return this.branch(scope, this.jump(scope), node('{}', (lanes) => lanes)); }

  branch(scope, body = this.block(scope), other = this.block(scope, { length: this.random(2) })) {
    const test = this.condition(scope);
    return node(`if (${test.text}) ${body.text} else ${other.text}`, (lanes, exits) => {
      const taken = lanes.filter(test.run);
      return [...body.run(taken, exits), ...other.run(without(lanes, taken), exits)];
    });
  }

  choice(scope) {
    const selector = this.below(scope, 4);
    const inner = { ...scope, jumps: [...new Set([...scope.jumps, 'break'])] };
    const clauses = [0, 1, 2].map(() => this.block(inner));
    const labels = ['case 0u:', 'case 1u: case 2u:', 'default:'];
    const text = clauses.map((clause, i) => `${labels[i]} ${clause.text} break;`).join('\n');
    return node(`switch (${selector.text}) {\n${text}\n}`, (lanes, exits) => {
      const after = [];
      const parts = clauses.map((_, i) => lanes.filter((lane) => [0, 1, 1, 2][selector.run(lane)] === i));
      clauses.forEach((clause, i) => after.push(...clause.run(parts[i], { ...exits, break: after })));
      return after;
    });
  }

  loop(scope) {
    const counter = `i${this.serial++}`;
    const inner = { ...scope, names: [...scope.names, counter], jumps: ['break', 'continue'], loops: scope.loops + 1 };
    const bound = this.chance(30) ? literal(1 + this.random(3)) : this.below(scope, 4);
    const body = this.block(inner, { length: 2 + this.random(2) });
    const testsFirst = this.chance(70);
    const text = testsFirst ? `for (uint ${counter} = 0u; ${counter} < ${bound.text}; ++${counter}) ${body.text}`
      : `uint ${counter} = 0u; do ${body.text} while (++${counter} < ${bound.text});`;
    return node(text, (lanes) => {
      const after = [];
      for (let count = 0; lanes.length; ++count) {
        for (const lane of lanes) lane.frame[counter] = count;
        const going = count === 0 && !testsFirst ? lanes : lanes.filter((lane) => count < bound.run(lane));
        after.push(...without(lanes, going));
        const continued = [];
        lanes = [...body.run(going, { break: after, continue: continued }), ...continued];
      }
      return after;
    });
  }

  call(scope) {
    const [callee, argument] = [this.pick(this.functions), this.value(scope)];
    const [target, changed] = [this.pick(scope.writable), this.pick(scope.writable)];
    return node(`${target} = 1u + ${callee.name}(${argument.text}, ${changed});`, (lanes) => {
      const frames = lanes.map((lane) => lane.frame);
      for (const lane of lanes) lane.frame = { a: argument.run(lane), b: lane.frame[changed], c: 0 };
      callee.run(lanes, {});
      lanes.forEach((lane, i) => {
        frames[i][changed] = lane.frame.b;
        frames[i][target] = (1 + lane.frame.result) >>> 0;
        lane.frame = frames[i];
      });
      return lanes;
    });
  }

  body(returns, length) {
    const scope = { names: LOCALS, writable: LOCALS, jumps: [], depth: returns ? 1 : 0, loops: returns ? 1 : 0, returns };
    return this.block(scope, { length, mayJump: false });
  }

  define() {
    const [name, body] = [`f${this.functions.length}`, this.body(true, 3)];
    this.functions.push({
      name,
      text: `uint ${name}(uint a, inout uint b) {\nuint c = 0u;\n${body.text}\nreturn a + c;\n}`,
      run(lanes) { for (const { frame } of body.run(lanes, {})) frame.result = (frame.a + frame.c) >>> 0; },
    });
  }
}

/** Returns { glsl, inputs, expected }: the words of binding 1, and those that binding 0 must end with. */
export function generate(seed) {
  const generator = new Generator(seed);
  for (let count = generator.random(3); count > 0; --count) generator.define();
  const main = generator.body(false, 5);
  const glsl = `#version 450
layout(local_size_x = ${SIZE}) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform Inputs { uvec4 inputs; };
#define id gl_LocalInvocationIndex
#define hash results[gl_GlobalInvocationID.x]
shared uint cells[${SIZE}];
shared uint agreed;
uint hidden;
${generator.functions.map(({ text }) => text).join('\n')}
void main() {
uint a = 0u, b = 1u, c = 2u;
hidden = inputs.x;
hash = id;
cells[id] = 0u;
if (id == 0u) agreed = inputs.y;
barrier();
${main.text}
hash = hash * 31u + a + b * 7u + c * 49u;
}
`;
  const expected = [];
  for (let group = 0; group < GROUPS; ++group) {
    const lanes = [...Array(SIZE).keys()].map((id) => ({ id, group, hash: id, frame: { a: 0, b: 1, c: 2 } }));
    for (const lane of main.run(lanes, {})) lane.hash = mix(lane.hash, lane.frame.a + lane.frame.b * 7 + lane.frame.c * 49);
    expected.push(...lanes.map(({ hash }) => hash));
  }
  return { glsl, inputs: generator.inputs, expected };
}
