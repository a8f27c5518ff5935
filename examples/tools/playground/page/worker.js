// Runs eddy and draws, away from the page's thread. It answers each request with one frame.
import { loadEngine } from './engine.js';
import { drawCurve } from './curve.js';
import { drawFlow } from './flow.js';
import { drawTerrain } from './terrain.js';
import { drawTexture } from './texture.js';

const views = { curve: drawCurve, texture: drawTexture, terrain: drawTerrain, flow: drawFlow };
const hurriedMilliseconds = 30;
let fullMilliseconds = 0; // What the last frame would have taken with every sample.

/** The first entry for a name that is accepted wins. Returns why any were refused. */
function apply(engine, entries) {
    engine.reset();
    const settled = new Set();
    const problems = [];
    for (const [name, text] of entries) {
        if (settled.has(name)) continue;
        const problem = engine.set(name, text);
        if (problem) problems.push(problem);
        else settled.add(name);
    }
    return problems;
}

async function answer(engine, request) {
    const problems = apply(engine, request.entries);
    const report = engine.report(request.view);
    let stride = 1;
    while (request.hurried && stride < 8 && fullMilliseconds > hurriedMilliseconds * stride ** 2) stride *= 2;

    const start = performance.now();
    const { image, ...data } = views[request.view](engine, { ...request, ...report, stride });
    fullMilliseconds = (performance.now() - start) * (data.stride ?? 1) ** 2;
    const bitmap = await createImageBitmap(image);
    postMessage({ view: request.view, problems, ...report, ...data, bitmap }, [bitmap]);
}

const fail = (error) => postMessage({ failure: error.message });
loadEngine().then((engine) => {
    onmessage = (event) => answer(engine, event.data).catch(fail);
    postMessage({ size: engine.size, choices: engine.choices });
}, fail);
