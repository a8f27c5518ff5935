// First values for a new node's arguments, which show its effect in the picture.
import type { Argument } from './library';
import type { GraphNode, Model } from './model';
import type { View } from './view';

/** The part of space that is on screen, in a node's own units. */
export interface Place {
    centre: number[];
    span: number;
}

export const digits = (x: number) => String(Number(x.toPrecision(6)));
const rough = (x: number) => String(Number(x.toPrecision(2)));

/** A node under a frequency is seen in its own units, with no fewer than a few cells. */
export function placeOf({ x, y, z, span }: View, dimensions: number, node?: GraphNode): Place {
    const zoom = node?.zoom ?? 1;
    return { centre: [x, y, z, 0].slice(0, dimensions).map((part) => part * zoom), span: zoom === 1 ? span : Math.max(span * zoom, 4) };
}

/** A frequency that puts a few cells in the picture. */
export const frequencyFor = ({ span }: Place) => (span > 8 ? `1/${rough(span / 4)}` : rough(4 / span));
export const noiseFor = (model: Model, place: Place, core = model.call('noise')) => model.call('scale', core, frequencyFor(place));

/** The plainest value that an argument accepts. */
export function plainValue(argument: Argument, dimensions: number): string {
    const vector = (first: number) => `[${[first, ...new Array<number>(dimensions - 1).fill(0)].join(', ')}]`;
    if (argument.kind === 'word') return argument.words[argument.fallback ?? 0];
    if (argument.fallback !== null) return digits(argument.fallback);
    if (argument.kind === 'node') return argument.repeats ? argument.words.slice(0, 2).join(', ') : `${argument.words[0]}()`;
    if (argument.kind === 'list') return argument.repeats ? '[-1, -1], [1, 1]' : dimensions === 2 ? '[[1, 0], [0, 1]]' : argument.words[0];
    return argument.kind === 'vector' ? vector(argument.first) : String(argument.first);
}

/** Lengths, places and shapes suit the picture. */
export function starter(model: Model, argument: Argument, place: Place): string {
    const { role, kind, share } = argument;
    const vector = (part: (middle: number) => string) => `[${place.centre.map(part).join(', ')}]`;
    const size = rough(share * place.span);
    const beside = (by: number) => vector((middle) => digits(Number((middle + by * place.span).toPrecision(4))));
    if (role === 'length' || role === 'period') return kind === 'vector' ? vector(() => size) : size;
    if (role === 'place') return beside(share);
    if (role === 'shape' || role === 'solid') return model.call('ball', beside(0), size);
    if (role === 'displacement') return `${size} * ${noiseFor(model, place, model.call('noise', 'seed = 1'))}`;
    return plainValue(role === 'vectors' ? { ...argument, kind: 'vector' } : argument, place.centre.length);
}
