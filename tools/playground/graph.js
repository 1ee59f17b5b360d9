// Draws one function of `--dump-cfg=json`.
//
// Blocks come in structured order, and a construct is an interval of that order. So the blocks go in
// one column, and constructs are nested boxes around them. An edge to the next block is a straight
// arrow. The others run in lanes beside the column, forward on the right and backward on the left.
import { html, note, svg } from './dom.js';

/** @typedef {{ name: string, reachable: boolean, terminator: string }} Block */
/** @typedef {{ kind: string, begin: number, end: number, parent: number }} Construct */
/** @typedef {{ from: number, to: number, kind: string }} Edge */
/** @typedef {{ name: string, blocks: Block[], constructs: Construct[], edges: Edge[] }} Graph */

const EDGE_KINDS = ['forward', 'if-break', 'switch-break', 'fallthrough', 'loop-break', 'loop-continue', 'back'];
const MAX_BLOCKS = 2000;
const MAX_NAME_LENGTH = 19;
// In pixels. x = 0 is the middle of the column.
const HALF_WIDTH = 76;
const BLOCK_HEIGHT = 32;
const BLOCK_GAP = 18;
const CONSTRUCT_TITLE = 16;
const CONSTRUCT_INSET = 6;
const LANE_WIDTH = 11;
const LABEL_ROOM = 86;

/** Where each block and each construct that has blocks goes. @param {Graph} graph */
function place({ blocks, constructs }) {
  // A parent comes before its children, and the first is the function itself.
  const depths = [0];
  for (const { parent } of constructs.slice(1)) depths.push(depths[parent] + 1);
  const boxes = constructs.map((construct, i) => ({ ...construct, depth: depths[i], top: 0, bottom: 0 }))
    .filter(({ begin, end, depth }) => depth > 0 && begin < end)
    .sort((a, b) => a.begin - b.begin || a.depth - b.depth);

  const open = [];
  const tops = [];
  let y = 0;
  let next = 0;
  for (let at = 0; at < blocks.length; ++at) {
    for (; boxes[next]?.begin === at; y += CONSTRUCT_TITLE) {
      boxes[next].top = y;
      open.push(boxes[next++]);
    }
    tops.push(y);
    y += BLOCK_HEIGHT;
    for (; open.at(-1)?.end === at + 1; open.pop()) open[open.length - 1].bottom = y += CONSTRUCT_INSET;
    y += BLOCK_GAP;
  }
  return { boxes, tops, height: y - BLOCK_GAP, depth: Math.max(0, ...depths) };
}

/**
 * Gives each edge the innermost lane that is free along it, short edges first so that few cross.
 * Edges of one kind to one block share a lane.
 * @param {Edge[]} edges
 */
function assignLanes(edges) {
  /** @type {Map<string, { first: number, last: number, edges: Edge[] }>} */
  const bundles = new Map();
  for (const edge of edges) {
    const key = `${edge.kind} ${edge.to}`;
    const bundle = bundles.get(key) ?? { first: edge.to, last: edge.to, edges: [] };
    bundle.first = Math.min(bundle.first, edge.from);
    bundle.last = Math.max(bundle.last, edge.from);
    bundle.edges.push(edge);
    bundles.set(key, bundle);
  }
  /** @type {{ first: number, last: number }[][]} */
  const lanes = [];
  const routed = [...bundles.values()].sort((a, b) => (a.last - a.first) - (b.last - b.first)).flatMap((bundle) => {
    let lane = lanes.findIndex((taken) => taken.every(({ first, last }) => last <= bundle.first || bundle.last <= first));
    if (lane < 0) lane = lanes.push([]) - 1;
    lanes[lane].push(bundle);
    return bundle.edges.map((edge) => ({ edge, lane }));
  });
  return { routed, count: lanes.length };
}

/** @param {Block} block @param {number} y */
function drawBlock({ name, reachable, terminator }, y) {
  const shown = name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH - 1)}…` : name;
  return svg('g', { class: reachable ? 'block' : 'block unreachable' },
    svg('title', {}, reachable ? name : `${name} (unreachable)`),
    svg('rect', { x: -HALF_WIDTH, y, width: 2 * HALF_WIDTH, height: BLOCK_HEIGHT, rx: 4 }),
    svg('text', { y: y + 14 }, shown),
    svg('text', { y: y + 26, class: 'terminator' }, terminator));
}

/** @param {Graph} graph */
export function graphView(graph) {
  const { blocks, edges } = graph;
  if (blocks.length > MAX_BLOCKS) return note(`This function has ${blocks.length} blocks; at most ${MAX_BLOCKS} are drawn.`);
  const { boxes, tops, height, depth } = place(graph);
  const reach = (/** @type {number} */ level) => HALF_WIDTH + (depth + 1 - level) * CONSTRUCT_INSET;
  const right = assignLanes(edges.filter(({ from, to }) => to > from + 1));
  const left = assignLanes(edges.filter(({ from, to }) => to <= from));
  const margins = [reach(0) + 30 + left.count * LANE_WIDTH, HALF_WIDTH + LABEL_ROOM + depth * CONSTRUCT_INSET + right.count * LANE_WIDTH];

  /** @param {Edge} edge @param {string} d @param {string} arrow @param {Record<string, string | number>} labelAt */
  const drawEdge = ({ from, to, kind }, d, arrow, labelAt) => svg('g', { 'class': 'edge', 'data-kind': kind },
    svg('title', {}, `${blocks[from].name} → ${blocks[to].name}: ${kind}`),
    svg('path', { d }), svg('polygon', { points: arrow }), kind === 'forward' ? '' : svg('text', labelAt, kind));

  /** @param {Edge} edge */
  const drawStraight = (edge) => {
    const [y1, y2] = [tops[edge.from] + BLOCK_HEIGHT, tops[edge.to]];
    return drawEdge(edge, `M0,${y1} V${y2 - 6}`, `0,${y2} -4,${y2 - 7} 4,${y2 - 7}`, { x: 8, y: y1 + 15 });
  };

  // An edge leaves low and arrives high. A block has at most a few labelled edges to one side, and
  // they leave one above the other.
  const labelled = new Map();
  /** @param {{ edge: Edge, lane: number }} route @param {1 | -1} side */
  const drawInLane = ({ edge, lane }, side) => {
    const key = `${side} ${edge.from}`;
    const earlier = labelled.get(key) ?? 0;
    if (edge.kind !== 'forward') labelled.set(key, earlier + 1);
    const y1 = tops[edge.from] + BLOCK_HEIGHT - 2 - (edge.kind === 'forward' ? 0 : 4 + 11 * (earlier % 2));
    const y2 = tops[edge.to] + 5;
    const x = side * HALF_WIDTH;
    const far = side * (margins[side > 0 ? 1 : 0] - ((side > 0 ? right : left).count - lane) * LANE_WIDTH + 6);
    const turn = 5 * side;
    const d = `M${x},${y1} H${far - turn} q${turn},0 ${turn},${turn} V${y2 - turn} q0,${turn} ${-turn},${turn} H${x + turn}`;
    return drawEdge(edge, d, `${x},${y2} ${x + 7 * side},${y2 - 4} ${x + 7 * side},${y2 + 4}`,
      { 'x': x + 4 * side, 'y': y1 - 3, 'text-anchor': side > 0 ? 'start' : 'end' });
  };

  const width = margins[0] + margins[1];
  return svg('svg', { width, 'height': height + 4, 'viewBox': `${-margins[0]} -2 ${width} ${height + 4}`, 'aria-label': graph.name },
    ...boxes.map(({ kind, top, bottom, depth: level }) => svg('g', { 'class': 'construct', 'data-kind': kind },
      svg('rect', { x: -reach(level), y: top, width: 2 * reach(level), height: bottom - top, rx: 6 }),
      svg('text', { x: 5 - reach(level), y: top + 11 }, kind))),
    ...blocks.map((block, at) => drawBlock(block, tops[at])),
    ...edges.filter(({ from, to }) => to === from + 1).map(drawStraight),
    ...right.routed.map((route) => drawInLane(route, 1)),
    ...left.routed.map((route) => drawInLane(route, -1)));
}

export const legendView = () => EDGE_KINDS.map((kind) => html('li', { 'data-kind': kind }, kind));
