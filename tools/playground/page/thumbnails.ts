// Draws the thumbnails of the nodes that are on screen, one at a time, in a worker of their own.
import { Helper } from './helper';
import type { Grid } from './library';
import type { GraphNode } from './model';
import { placeOf } from './starters';
import { now, watch } from './state';
import type { View } from './view';

export const thumbnailSide = 64;

const helper = new Helper();
const canvases = new Map<HTMLCanvasElement, string>();
const stale = new Set<HTMLCanvasElement>();
let working = false;

function gridFor(node: GraphNode, view: View): Grid {
    const { centre: [x, y, z], span } = placeOf(view, 3, node);
    const origin: Grid['origin'] = [x - span / 2, y - span / 2, z];
    return { size: [thumbnailSide, thumbnailSide, 1], first: [0, 0, 0], origin, step: span / thumbnailSide };
}

async function work() {
    if (working) return;
    working = true;
    for (const canvas of stale) {
        // The main picture goes first, so while that changes these come slowly.
        await new Promise((resume) => setTimeout(resume, now().drawing && now().playing === undefined ? 100 : 0));
        stale.delete(canvas);
        const { good, view } = now();
        const node = good?.nodes.get(canvases.get(canvas) ?? '');
        if (!good || !node) continue;
        // The main picture reports a graph that stops the library.
        const image = await helper.ask((eddy) => eddy.thumbnail(good.text, node.index, gridFor(node, view))).catch(() => null);
        if (image) canvas.getContext('2d')?.putImageData(image, 0, 0);
        else canvas.getContext('2d')?.clearRect(0, 0, thumbnailSide, thumbnailSide);
    }
    working = false;
}

watch(['good', 'view'], () => {
    for (const canvas of canvases.keys()) stale.add(canvas);
    helper.hurry();
    void work();
});

/** Keeps a canvas up to date until the result is called. */
export function showThumbnail(canvas: HTMLCanvasElement, id: string) {
    canvases.set(canvas, id);
    stale.add(canvas);
    void work();
    return () => {
        canvases.delete(canvas);
        stale.delete(canvas);
    };
}
