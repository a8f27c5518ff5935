// Makes one frame of any view.
import type { FieldFacts, Problem } from '../library';
import { gridOf } from '../view';
import type { Output, View } from '../view';
import type { Engine } from './engine';
import { drawFlow } from './flow';
import type { Ball } from './flow';
import { sample, thinned } from './samples';
import type { Samples, Statistics, Work } from './samples';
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
    balls: Ball[];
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
    const facts = problem ? { problem } : engine.choose(output.root, output.dimensions);
    if ('problem' in facts) return facts;
    if (view.kind === 'flow') return drawFlow(engine, view, output.dimensions, scene.balls, scene.pixels, dt);

    const samples = yield* samplesOf(engine, scene, facts, stride);
    const { statistics, values } = samples;
    const range = rangeOf(samples, view.fit);
    const pixels = Math.ceil(scene.pixels / stride);
    if (view.kind === 'curve') return { statistics, values, range, outline: outlineOf(engine, scene) };
    if (view.kind === 'texture') return { statistics, values, range, image: drawTexture(samples, view) };
    return { statistics, image: yield* (view.kind === 'terrain' ? drawTerrain : drawVolume)(samples, view, pixels) };
}
