// Keeps the picture up to date. One frame is in the making at a time: coarse at once, and in full detail at rest.
import { changed, firstOctaves } from './edits';
import { Helper, Stopped } from './helper';
import { causeOf, unplaced } from './library';
import { solidsOf } from './obstacles';
import { now, update, watch } from './state';
import { outputOf } from './view';
import type { Kind } from './view';
import type { Scene } from './worker/frame';

const hurriedMilliseconds = 13;
const restMilliseconds = 120;
const longestStep = 0.05; // Seconds. After a stall, things slow down and do not jump.

const painter = new Helper();
const hurriedStride: Record<Kind, number> = { curve: 1, flow: 1, texture: 4, terrain: 4, volume: 4 };
let stale = true;
let refining = false;
let lastChange = 0;
let wake: () => void = () => undefined;

function sceneNow(): Scene | undefined {
    const { good, view, pixels, playing } = now();
    const output = good && outputOf(view, good.document);
    if (!output) return undefined;
    const outline = view.kind === 'curve' ? { text: changed(good.text, firstOctaves(good)) } : undefined;
    return { text: good.text, time: playing, output, view, pixels, outline, solids: view.kind === 'flow' ? solidsOf(good, output.name) : [] };
}

/** Resolves to whether a frame was shown. */
async function paint(scene: Scene, stride: number, dt: number) {
    try {
        const frame = await painter.ask(async (eddy) => eddy.paint(scene, stride, dt));
        if (!frame) return false;
        if ('problem' in frame) update({ drawingProblem: frame.problem });
        else update({ drawingProblem: null, shown: { scene, frame, stride } });
        return !('problem' in frame);
    } catch (error) {
        if (error instanceof Stopped) stale = true;
        else update({ drawingProblem: unplaced(causeOf(error)) });
        return false;
    }
}

/** Resolves to the stride that it was shown with, or to 0. The next one is finer or coarser, by how long this took. */
async function paintQuickly(scene: Scene, dt: number) {
    const { kind } = scene.view;
    const stride = hurriedStride[kind];
    const shown = await paint(scene, stride, dt);
    const spent = shown ? now().shown?.frame.milliseconds : undefined;
    if (spent !== undefined) {
        const load = spent / hurriedMilliseconds;
        if (load > 2) hurriedStride[kind] = Math.min(stride * 2, kind === 'volume' ? 4 : 8);
        else if (load < 0.4) hurriedStride[kind] = Math.max(stride / 2, 1);
    }
    return shown ? stride : 0;
}

function outdate() {
    stale = true;
    if (refining) painter.tell((eddy) => eddy.abandon());
    wake();
}

export async function keepPainting() {
    watch(['good', 'view', 'pixels'], () => {
        lastChange = performance.now();
        painter.hurry();
        outdate();
    });
    watch(['playing'], outdate);
    for (let stride = 0, before = 0; ;) {
        const moment = await new Promise(requestAnimationFrame);
        const dt = Math.min((moment - before) / 1000, longestStep) || longestStep;
        before = moment;
        const { playing, view, drawingProblem } = now();
        if (playing !== undefined && !drawingProblem) update({ playing: playing + view.rate * dt });
        const scene = sceneNow();
        if (scene && (stale || (view.kind === 'flow' && stride > 0))) {
            if (stale) update({ drawing: true });
            stale = false;
            stride = await paintQuickly(scene, dt);
            if (stride <= 1 && !stale) update({ drawing: false });
        } else if (scene && stride > 1) {
            if (performance.now() - lastChange < restMilliseconds) continue;
            refining = true;
            stride = stride > 4 ? 4 : 1;
            if (!await paint(scene, stride, dt)) stride = 0;
            refining = false;
        } else {
            update({ drawing: false, ...(scene ? {} : { drawingProblem: null }) });
            await new Promise<void>((resume) => (wake = resume));
        }
    }
}
