// Makes one frame of any view.
import type { FieldFacts, Problem } from '../library';
import { gridOf } from '../view';
import type { Output, View } from '../view';
import type { Engine } from './engine';
import { drawFlow } from './flow';
import { sample, thinned } from './samples';
import type { Samples, Statistics, Work } from './samples';
import { solidsIn } from './solids';
import { drawTerrain } from './terrain';
import { drawTexture, rangeOf } from './texture';
import { drawVolume } from './volume';

export interface Scene {
    text: string;
    /** While it plays, this stands in for the time in the text. */
    time?: number;
    output: Output;
    view: View;
    pixels: number;
    /** For the flow: the expressions of its obstacles. */
    solids: number[];
    /** For the curve: the same graph with only the first octave of each fractal. */
    outline?: { text: string };
}

export interface Frame {
    statistics: Statistics;
    bitmap?: ImageBitmap;
    range?: [number, number];
    /** The samples of a curve or a texture. */
    values?: Float32Array;
    outline?: Float32Array;
    /** The time that a coarser picture would save some of. Reading and measuring the graph are not in it. */
    milliseconds?: number;
}

/** The last samples with the finest detail, so that orbiting or recolouring evaluates nothing. */
let kept: { key: string; samples: Samples } | undefined;

function* samplesOf(engine: Engine, scene: Scene, facts: FieldFacts, stride: number): Work<Samples> {
    const grid = gridOf(scene.view);
    const key = JSON.stringify([grid, scene.time, scene.output, scene.text]);
    if (kept?.key === key && (stride === 1 || scene.view.kind === 'volume')) return kept.samples;
    const samples = yield* sample(engine, thinned(grid, stride), facts);
    if (stride === 1) kept = { key, samples };
    return samples;
}

function outlineOf(engine: Engine, { outline, time, output, view }: Scene) {
    if (!outline || engine.load(outline.text, time)) return undefined;
    const facts = engine.choose(engine.document()?.definitions[output.definition].root ?? 0, output.dimensions);
    return 'problem' in facts ? undefined : engine.sample(gridOf(view), facts.components);
}

export function* makeFrame(engine: Engine, scene: Scene, stride: number, dt: number):
    Work<(Frame & { image?: ImageBitmapSource }) | { problem: Problem }> {
    const { view, output } = scene;
    const problem = engine.load(scene.text, scene.time);
    if (problem) return { problem };
    const solids = view.kind === 'flow' && solidsIn(engine, scene);
    const facts = engine.choose(output.root, output.dimensions);
    if ('problem' in facts) return facts;
    if (solids) return drawFlow(engine, view, output.dimensions, solids, scene.pixels, dt);

    const start = performance.now();
    const samples = yield* samplesOf(engine, scene, facts, stride);
    const { statistics, values } = samples;
    const range = () => rangeOf(engine, samples, view.fit);
    const pixels = Math.ceil(scene.pixels / stride);
    if (view.kind === 'curve') return { statistics, values, range: range(), outline: outlineOf(engine, scene) };
    const isFlat = view.kind === 'texture';
    const image = isFlat ? drawTexture(samples, range(), view.palette) : yield* (view.kind === 'terrain' ? drawTerrain : drawVolume)(samples, view, pixels);
    return { statistics, image, values: isFlat ? values : undefined, milliseconds: performance.now() - start };
}
