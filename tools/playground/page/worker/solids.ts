// Where a flow's obstacles lie in its picture. For a 3D flow, that is their slice at the view's z.
import { gridOf } from '../view';
import type { Engine } from './engine';
import type { Scene } from './frame';
import { thinned } from './samples';

export interface Solids {
    /** It is opaque inside them. */
    cover: ImageData;
    canvas: OffscreenCanvas;
}

const stride = 2;
let kept: (Solids & { key: string }) | undefined;

/** This leaves another field chosen. */
export function solidsIn(engine: Engine, { solids, text, time, view, output }: Scene): Solids {
    const grid = thinned(gridOf(view), stride);
    const key = JSON.stringify([grid, solids, time, text]);
    if (kept?.key === key) return kept;
    const cover = new ImageData(grid.size[0], grid.size[1]);
    new Uint32Array(cover.data.buffer).fill(0x382f2a);
    for (const expression of solids) {
        if ('problem' in engine.choose(expression, output.dimensions)) continue;
        engine.sample(grid, 1).forEach((distance, i) => {
            cover.data[4 * i + 3] = Math.max(cover.data[4 * i + 3], 255 * (0.5 - distance / grid.step));
        });
    }
    const canvas = kept?.canvas ?? new OffscreenCanvas(cover.width, cover.height);
    canvas.getContext('2d')?.putImageData(cover, 0, 0);
    kept = { key, cover, canvas };
    return kept;
}
