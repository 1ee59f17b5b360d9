// Judges what a scene wrote: whether it is worth comparing, and whether two runs agree.
import { FORMATS, SAMPLE_BYTES, SCALARS, channelKind, viewOf } from './formats.mjs';

function imageFields({ format, samples }, bytes) {
  const { scalar, channels } = FORMATS[format];
  const { size, tolerance } = SCALARS[scalar];
  if (samples > 1) {
    const wide = `${channelKind(format)}32`;
    return Array.from({ length: channels * bytes.length / SAMPLE_BYTES }, (_, index) =>
      ({ offset: Math.floor(index / channels) * SAMPLE_BYTES + 4 * (index % channels), scalar: wide, tolerance }));
  }
  return Array.from({ length: bytes.length / size }, (_, index) => ({ offset: index * size, scalar }));
}

// A buffer's own fields, and each byte between them: a store must leave those alone.
function bufferFields(fields, bytes) {
  const covered = new Uint8Array(bytes.length);
  for (const { offset, scalar } of fields) covered.fill(1, offset, offset + SCALARS[scalar].size);
  return [...fields, ...[...covered.keys()].filter((offset) => !covered[offset]).map((offset) => ({ offset, scalar: 'u8' }))];
}

/** Turns a run's bytes into { label, fields, values, before } for each output, in the same order. */
export function decode({ descriptors, draw }, outputs) {
  const parts = descriptors.filter(({ readBack }) => readBack).map((descriptor) =>
    ({ ...descriptor, label: `set ${descriptor.set} binding ${descriptor.binding}[${descriptor.element}]` }));
  if (draw) {
    parts.push(...draw.targets.map(({ location, image }) => ({ label: `target ${location}`, image })),
      { label: 'depth', image: draw.depth });
  }
  return parts.map(({ label, image, fields: declared, bytes: initial }, index) => {
    const fields = image ? imageFields(image, outputs[index]) : bufferFields(declared, outputs[index]);
    const read = (view) => fields.map(({ offset, scalar }) => SCALARS[scalar].read(view, offset));
    return { label, image, fields, values: read(viewOf(outputs[index])), before: initial && read(viewOf(initial)) };
  });
}

const defined = (value) => typeof value === 'bigint' || Number.isFinite(value);

/**
 * How much a run shows. 2: it covered 32 pixels or more and gave them four or more finite colours (or
 * depths, if it has no target), or it stored four or more distinct values. 1: it drew or stored less. 0: nothing.
 */
export function richness({ draw }, parts) {
  const stored = new Set(parts.flatMap(({ values, before }) =>
    (before ? values.filter((value, at) => value !== before[at] && defined(value)) : [])));
  if (stored.size >= 4) return 2;
  if (!draw) return Math.min(stored.size, 1);

  const depth = parts.at(-1);
  const covered = [...depth.values.keys()].filter((pixel) => depth.values[pixel] !== draw.clearDepth);
  const shown = draw.targets.length > 0 ? parts.slice(-1 - draw.targets.length, -1) : [depth];
  const colours = covered.map((pixel) => shown.flatMap(({ image, values }) => {
    const { channels } = FORMATS[image.format];
    return values.slice(pixel * channels, (pixel + 1) * channels);
  })).filter((colour) => colour.every(defined));
  return colours.length >= 32 * draw.depth.samples && new Set(colours.map(String)).size >= 4 ? 2 : Math.min(colours.length, 1);
}

/** Describes the first output that differs, if one does. WGSL promises nothing where the reference is not finite. */
export function difference(reference, translated) {
  for (const [index, { label, image, fields, values }] of reference.entries()) {
    const got = translated[index].values;
    const wrong = [...values.keys()].filter((at) => {
      const { scalar, tolerance = SCALARS[scalar].tolerance } = fields[at];
      if (got[at] === values[at] || !defined(values[at])) return false;
      return !tolerance || !(Math.abs(got[at] - values[at]) <= tolerance * Math.max(1, Math.abs(values[at])));
    });
    if (wrong.length === 0) continue;
    const [at] = wrong;
    let place = `byte ${fields[at].offset}`;
    if (image) {
      const { channels } = FORMATS[image.format];
      const texel = Math.floor(at / channels / image.samples);
      place = `(${texel % image.extent[0]}, ${Math.floor(texel / image.extent[0])}).${'rgba'[at % channels]}`;
      if (image.samples > 1) place += ` of sample ${Math.floor(at / channels) % image.samples}`;
    }
    return `${label}, ${place}: Vulkan ${values[at]}, WGSL ${got[at]} (${wrong.length} of ${values.length} values differ)`;
  }
  return undefined;
}
