// Finds which variables a module's code uses, and how it samples its images.

const [FUNCTION, PARAMETER, CALL, LOAD, STORE] = [54, 55, 57, 61, 62];
// Operand positions whose variables flow to the result: load, access chains, copy, OpSampledImage, OpImage.
const FLOWS = { [LOAD]: [2], 65: [2], 66: [2], 83: [2], 86: [2, 3], 100: [2] };
// Other positions that may name a variable: store, copy memory, array length, extended instructions, atomics.
const MENTIONS = { [STORE]: [0], 63: [0, 1], 68: [2], 12: [4, 5], 228: [0] };
for (const atomic of [227, 229, 230, 232, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242]) MENTIONS[atomic] = [2];
const SAMPLING = {
  compared: [89, 90, 93, 94, 97],
  sampled: [87, 88, 91, 92, 96],
};

/**
 * Sets `used` on the variables that the code touches, and `compared` and `sampled` (without comparison)
 * on the images and samplers that it uses so. `partners` holds what each is sampled with.
 */
export function markUses({ variables, code }) {
  const roots = new Map(variables.map((variable) => [variable.id, new Set([variable])]));
  const rootsOf = (id) => roots.get(id) ?? [];
  const parameters = new Map();
  let current;
  for (const { opcode, operands } of code) {
    if (opcode === FUNCTION) parameters.set(operands[1], (current = []));
    if (opcode === PARAMETER) current.push(operands[1]);
  }

  for (let changed = true; changed;) {
    changed = false;
    const flow = (from, to) => {
      for (const variable of rootsOf(from)) {
        variable.used = true;
        if (!roots.has(to)) roots.set(to, new Set());
        changed ||= !roots.get(to).has(variable);
        roots.get(to).add(variable);
      }
    };
    for (const { opcode, operands } of code) {
      for (const at of FLOWS[opcode] ?? []) flow(operands[at], operands[1]);
      if (opcode === CALL) parameters.get(operands[2]).forEach((id, index) => flow(operands[3 + index], id));
      if (opcode === STORE) flow(operands[1], operands[0]);
    }
  }

  for (const { opcode, operands } of code) {
    for (const at of MENTIONS[opcode] ?? []) for (const variable of rootsOf(operands[at])) variable.used = true;
    for (const [use, opcodes] of Object.entries(SAMPLING)) {
      if (!opcodes.includes(opcode)) continue;
      for (const variable of rootsOf(operands[2])) {
        variable[use] = true;
        variable.partners = [...variable.partners ?? [], ...rootsOf(operands[2])];
      }
    }
  }
}
