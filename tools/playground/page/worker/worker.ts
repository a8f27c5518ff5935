// All that the page asks of the library. It runs in workers, so that no graph can freeze the page.
import { expose, transfer } from 'comlink';
import { inWords } from '../library';
import type { Grid, Language, Reading } from '../library';
import type { Output } from '../view';
import { Engine } from './engine';
import { makeFrame } from './frame';
import type { Scene } from './frame';
import { statisticsOf } from './samples';
import { drawTexture, rangeOf } from './texture';

let engine: Engine;
let abandoned = false;

/** Lets waiting messages in. A timer would add several milliseconds each time. */
const breathe = () => new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(null);
});

function chosen(text: string, output: Output) {
    const problem = engine.load(text);
    const facts = problem ? { problem } : engine.choose(output.root, output.dimensions);
    if ('problem' in facts) throw new Error(inWords(facts.problem));
    return facts;
}

const service = {
    start(module: WebAssembly.Module) {
        engine = new Engine(module);
    },
    nodes: () => engine.nodes(),
    oldGraph: (settings: [string, string][]) => engine.oldGraph(settings),
    read: (text: string): Reading => ({ problem: engine.load(text), document: engine.document() }),
    facts: chosen,
    factsAndPeriods: (text: string, output: Output) => [chosen(text, output), engine.periods()] as const,

    write(text: string, output: Output, language: Language) {
        chosen(text, output);
        return engine.write(output.definition, language);
    },

    /** The last definition of a text, from `low` to `high` along x. It is empty if the text is refused. */
    trace(text: string, low: number, high: number) {
        const root = engine.load(text) ? undefined : engine.document()?.definitions.at(-1)?.root;
        if (root === undefined || 'problem' in engine.choose(root, 1)) return [];
        return [...engine.sample({ size: [101, 1, 1], first: [0, 0, 0], origin: [low, 0, 0], step: (high - low) / 100 }, 1)];
    },

    /** It is null for an expression that is no field, such as a matrix. */
    thumbnail(text: string, expression: number, grid: Grid) {
        if (engine.load(text)) return null;
        for (const dimensions of [2, 3, 4]) {
            const facts = engine.choose(expression, dimensions);
            if ('problem' in facts) continue;
            const values = engine.sample(grid, facts.components);
            const samples = { ...facts, size: grid.size, values, statistics: statisticsOf(values) };
            return drawTexture(samples, rangeOf(engine, samples, true), 'grey');
        }
        return null;
    },

    /** It is null if `abandon` was called meanwhile. */
    async paint(scene: Scene, stride: number, dt: number) {
        abandoned = false;
        const work = makeFrame(engine, scene, stride, dt);
        for (let rested = performance.now(); !abandoned;) {
            const { done, value } = work.next();
            if (done) {
                if ('problem' in value) return value;
                const { image, ...frame } = value;
                const bitmap = image && await createImageBitmap(image);
                return transfer({ ...frame, bitmap }, bitmap ? [bitmap] : []);
            }
            if (performance.now() - rested < 10) continue;
            await breathe();
            rested = performance.now();
        }
        return null;
    },

    abandon() {
        abandoned = true;
    },
};

export type Service = typeof service;
expose(service);
