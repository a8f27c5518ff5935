// How a graph is looked at, and which samples that takes.
import type { Definition, GraphDocument, Grid, Shape, Triple } from './library';

export const kinds = ['curve', 'texture', 'terrain', 'flow', 'volume'] as const;
export const palettes = ['grey', 'fire', 'sky', 'marble', 'water'] as const;
export type Kind = (typeof kinds)[number];

export interface View {
    kind: Kind;
    output: string;
    /** The centre of the picture, and its side, in the graph's units. */
    x: number;
    y: number;
    z: number;
    span: number;
    /** The orbit of the 3D view, in radians. */
    turn: number;
    tilt: number;
    /** Whether greys or heights are stretched to suit the samples on screen. */
    fit: boolean;
    sea: number;
    /** The value at the 3D view's surface. */
    level: number;
    solidBelow: boolean;
    palette: (typeof palettes)[number];
    /** How much `time` passes in a second of playing. */
    rate: number;
}

export const usualView: View = {
    kind: 'terrain', output: '', x: 256, y: 256, z: 0, span: 512, turn: 0.6, tilt: 0.55,
    fit: false, sea: 0, level: 0, solidBelow: false, palette: 'grey', rate: 1,
};

/** Radians by which the terrain is turned about the vertical, and how much its ground is foreshortened. */
export const terrainAngle = { turn: 0.45, squash: 0.7 };

export const clamp = (x: number, low: number, high: number) => Math.min(Math.max(x, low), high);

/** Keeps the samples' numbers within 32 bits, and the camera off the poles. */
export function withinLimits(view: View): View {
    const span = clamp(view.span, 1e-3, 1e9);
    const [x, y, z] = [view.x, view.y, view.z].map((centre) => clamp(centre, -1e6 * span, 1e6 * span));
    return { ...view, x, y, z, span, tilt: clamp(view.tilt, -1.5, 1.5) };
}

export function gridOf({ kind, x, y, z, span }: View): Grid {
    const side = kind === 'volume' ? 128 : 512;
    const size: Triple = [side, kind === 'curve' ? 1 : side, kind === 'volume' ? side : 1];
    const step = span / side;
    // The curve is the texture's top row.
    const first = [x - span / 2, y - span / 2, kind === 'volume' ? z - span / 2 : z].map((low) => Math.round(low / step));
    return { size, first: first as Triple, origin: [0, 0, 0], step };
}

export interface Output extends Shape {
    name: string;
    definition: number;
    root: number;
}

function shapeFor(kind: Kind, { shapes }: Definition) {
    return shapes.find(({ dimensions, width }) => {
        if (kind === 'flow') return width === dimensions && (width === 2 || width === 3);
        if (kind === 'volume') return dimensions >= 3;
        return kind === 'curve' || (dimensions >= 2 && (kind === 'texture' || width === 0));
    });
}

/** The definitions that a view can show. */
export function outputsFor(kind: Kind, { definitions }: GraphDocument): Output[] {
    return definitions.flatMap((named, definition) => {
        const shape = shapeFor(kind, named);
        return shape ? [{ ...shape, name: named.name, definition, root: named.root }] : [];
    });
}

/** The output that was asked for, or else the one that suits the view best. */
export function outputOf({ kind, output }: View, document: GraphDocument): Output | undefined {
    const all = outputsFor(kind, document);
    const named = (name: string) => all.find((each) => each.name === name);
    return named(output) ?? named(kind === 'volume' ? 'density' : 'height') ?? all.findLast(({ width }) => width === 0) ?? all.at(-1);
}
