// The WGSL, the bindings and the diagnostics, as nodes.
import { html, note } from './dom.js';

/** @import { Diagnostic, Reflection } from '../npm/src/spv2wgsl.d.ts' */

const MAX_COLOURED_LENGTH = 200_000;
const MAX_SHOWN_LENGTH = 2_000_000;
const MAX_SHOWN_BINDINGS = 1000;
const TOKEN = new RegExp([
  /(?<comment>\/\/.*)/,
  /(?<attribute>@\w+)/,
  /\b(?<number>\d[\w.]*|true\b|false\b)/,
  /\b(?<keyword>alias|break|case|const|continue|continuing|default|diagnostic|discard|else|enable|fn|for|if|let|loop|override|requires|return|struct|switch|var|while)\b/,
  /\b(?<type>[fiu]32|f16|bool|vec[234][fhiu]?|mat[234]x[234][fh]?|array|atomic|ptr|sampler(?:_comparison)?|texture_\w+)\b/,
].map(({ source }) => source).join('|'), 'g');

/** @param {string} wgsl */
export function wgslView(wgsl) {
  const view = new DocumentFragment();
  let end = 0;
  for (const { 0: text, index, groups = {} } of wgsl.slice(0, MAX_COLOURED_LENGTH).matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]) ?? '';
    view.append(wgsl.slice(end, index), html('span', { class: kind }, text));
    end = index + text.length;
  }
  view.append(wgsl.slice(end, MAX_SHOWN_LENGTH));
  if (wgsl.length > MAX_SHOWN_LENGTH) view.append(note('Too long to show in full. Save has all of it.'));
  return view;
}

/** @param {Reflection} reflection */
export function bindingsView({ resources }) {
  if (resources.length === 0) return note('None.');
  const row = (/** @type {string} */ tag, /** @type {(Node | string)[]} */ cells) =>
    html('tr', {}, ...cells.map((cell) => html(tag, {}, cell)));
  const rows = resources.slice(0, MAX_SHOWN_BINDINGS).map(({ group, binding, name, type, size, original, role, host, layout }) => {
    const kind = layout.buffer?.type ?? layout.sampler?.type ?? layout.texture?.sampleType ?? layout.storageTexture?.access;
    return row('td', [
      `${group}:${binding}`,
      html('code', {}, name),
      html('code', {}, type),
      size === undefined ? `${kind}` : `${kind}, ${size} B`,
      html('span', { title: host ?? '' },
        [original && `${original.set}:${original.binding}`, role !== 'declared' && role].filter(Boolean).join(' ')),
    ]);
  });
  const table = html('table', {}, row('th', ['Slot', 'Name', 'Type', 'Layout', 'In Vulkan']), ...rows);
  return rows.length < resources.length ? html('div', {}, note(`The first ${rows.length} of ${resources.length}.`), table) : table;
}

/** @param {Diagnostic[]} diagnostics */
export function diagnosticsView(diagnostics) {
  if (diagnostics.length === 0) return note('None.');
  return html('div', {}, ...diagnostics.map((diagnostic) => {
    const { severity, code, message, hint, file, line, source, instruction } = diagnostic;
    const place = line ? `${file ?? 'line'}:${line}` : diagnostic.function && `in function ${diagnostic.function}`;
    const quote = source ?? instruction;
    return html('div', { class: `diagnostic ${severity}` },
      html('b', {}, `${severity} [${code}] `), message.trimEnd(),
      place ? note(place) : '',
      quote ? html('code', {}, quote) : '',
      hint ? note(`hint: ${hint}`) : '');
  }));
}
