// Connects the page's inputs to the worker, and its answers to the views.
import { html, note } from './dom.js';
import { graphView, legendView } from './graph.js';
import { bindingsView, diagnosticsView, wgslView } from './views.js';

/** @import { Answer } from './worker.js' */

const TYPING_PAUSE_MS = 250;
const MAX_EDITABLE_BYTES = 1 << 20;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const source = /** @type {HTMLTextAreaElement} */ (byId('source'));
const options = /** @type {HTMLTextAreaElement} */ (byId('options'));
const picker = /** @type {HTMLInputElement} */ (byId('file'));
const functions = /** @type {HTMLSelectElement} */ (byId('function'));

/** The opened file, until the user types over it. @type {{ name: string, bytes: ArrayBuffer } | undefined} */
let opened;
/** @type {Answer} */
let shown = { ok: false, wgsl: '', reflection: undefined, diagnostics: [], graphs: [] };
/** A worker that has no request in hand. @type {Worker | undefined} */
let idle;
/** @type {Worker | undefined} */
let busy;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {'busy' | 'ok' | 'failed'} state @param {string} text */
function setStatus(state, text) {
  byId('status').dataset.state = state;
  byId('status').textContent = text;
}

function showGraph() {
  const graph = shown.graphs[functions.selectedIndex];
  byId('graph').replaceChildren(graph ? graphView(graph) : note('No graph.'));
}

/** @param {Answer} answer */
function show(answer) {
  shown = answer;
  const { ok, wgsl, reflection, diagnostics, graphs } = answer;
  byId('wgsl').replaceChildren(wgslView(wgsl));
  byId('save').toggleAttribute('disabled', !ok);
  byId('bindings').replaceChildren(reflection ? bindingsView(reflection) : note('No translation.'));
  byId('diagnostics').replaceChildren(diagnosticsView(diagnostics));

  const selected = functions.value;
  functions.replaceChildren();
  for (const { name } of graphs) functions.append(html('option', {}, name));
  functions.selectedIndex = Math.max(0, graphs.findIndex(({ name }) => name === selected));
  functions.hidden = graphs.length === 0;
  showGraph();

  const count = diagnostics.length;
  if (!ok) setStatus('failed', 'Not translated');
  else setStatus('ok', count > 0 ? `Translated, with ${count} warning${count > 1 ? 's' : ''}` : 'Translated');
}

/** Translates after `delay`. An earlier request is out of date, however far it has got. */
function request(delay = 0) {
  clearTimeout(timer);
  busy?.terminate();
  busy = undefined;
  setStatus('busy', 'Translating…');
  timer = setTimeout(() => {
    const worker = idle ?? new Worker('worker.js', { type: 'module' });
    [idle, busy] = [undefined, worker];
    worker.onerror = () => setStatus('failed', 'The translator did not load');
    worker.onmessage = ({ data }) => {
      if (worker !== busy) return;
      [idle, busy] = [worker, undefined];
      show(data);
    };
    worker.postMessage({ input: opened?.bytes ?? source.value, options: options.value });
  }, delay);
}

/** @param {File} file */
async function open(file) {
  try {
    opened = { name: file.name, bytes: await file.arrayBuffer() };
  } catch {
    setStatus('failed', `Cannot read ${file.name}`);
    return;
  }
  const isText = file.size <= MAX_EDITABLE_BYTES && !new Uint8Array(opened.bytes).includes(0);
  source.value = isText ? new TextDecoder().decode(opened.bytes) : '';
  byId('file-name').textContent = `${file.name}, ${file.size.toLocaleString('en')} bytes`;
  request();
}

source.addEventListener('input', () => {
  opened = undefined;
  byId('file-name').textContent = '';
  request(TYPING_PAUSE_MS);
});
options.addEventListener('input', () => request(TYPING_PAUSE_MS));
functions.addEventListener('change', showGraph);
byId('open').addEventListener('click', () => picker.click());
picker.addEventListener('change', () => {
  if (picker.files?.[0]) open(picker.files[0]);
  // Otherwise the same file, rebuilt, could not be chosen again.
  picker.value = '';
});
byId('save').addEventListener('click', () => {
  const href = URL.createObjectURL(new Blob([shown.wgsl], { type: 'text/wgsl' }));
  const download = `${opened?.name.replace(/\.spv(asm)?$/, '') ?? 'shader'}.wgsl`;
  /** @type {HTMLElement} */ (html('a', { href, download })).click();
  URL.revokeObjectURL(href);
});

addEventListener('dragover', (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  document.body.classList.add('dragging');
});
addEventListener('dragleave', () => document.body.classList.remove('dragging'));
addEventListener('drop', (event) => {
  document.body.classList.remove('dragging');
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  open(file);
});

byId('legend').append(...legendView());
const example = await (await fetch('example.spvasm')).text();
if (!opened && !source.value) source.value = example;
request();
