// First values for a new node's arguments, which show its effect in the picture.
import type { Argument, NodeInfo } from './library';
import type { GraphNode } from './model';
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
export const noiseFor = (place: Place, core = 'perlin()') => `scale(${core}, ${frequencyFor(place)})`;

const sharesOfSpan: Partial<Record<string, number>> = { period: 1 / 2, radius: 1 / 8, ring_radius: 1 / 4, half_size: 1 / 8, cell: 1 / 16, footprint: 1 / 32 };

/** The table says only that these take fields. */
export const takesVectors = ({ name }: NodeInfo) => ['dot', 'length', 'cross', 'advected'].includes(name);

/** The plainest value that an argument accepts. */
export function plainValue(argument: Argument, dimensions: number): string {
    const vector = (first: number) => `[${[first, ...new Array<number>(dimensions - 1).fill(0)].join(', ')}]`;
    if (argument.kind === 'word') return argument.words[argument.fallback ?? 0];
    if (argument.fallback !== null) return digits(argument.fallback);
    if (argument.kind === 'node') return argument.repeats ? argument.words.slice(0, 2).join(', ') : `${argument.words[0]}()`;
    if (argument.kind === 'list') return argument.repeats ? '[-1, -1], [1, 1]' : dimensions === 2 ? '[[1, 0], [0, 1]]' : 'oblique_xy';
    const first = /^(from|low|from_low|to_low)$/.test(argument.name) ? 0 : 1;
    return argument.kind === 'vector' ? vector(first) : String(first);
}

/** Lengths, places and shapes suit the picture. */
export function starter(argument: Argument, place: Place): string {
    const { name, kind } = argument;
    const vector = (part: (middle: number) => string) => `[${place.centre.map(part).join(', ')}]`;
    const beside = (share: number) => vector((middle) => digits(Number((middle + share * place.span).toPrecision(4))));
    const share = sharesOfSpan[name];
    if (share) return kind === 'vector' ? vector(() => rough(share * place.span)) : rough(share * place.span);
    if (kind === 'vector' && /^(centre|point|from|to)$/.test(name)) return beside(name === 'from' ? -0.2 : name === 'to' ? 0.2 : 0);
    if (name === 'obstacle' || name === 'region') return `sphere(${beside(0)}, ${rough(place.span / 8)})`;
    if (name === 'displacement') return `${rough(place.span / 16)} * ${noiseFor(place, 'perlin(seed = 1)')}`;
    return plainValue(argument, place.centre.length);
}
