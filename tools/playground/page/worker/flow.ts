// Particles that ride a flow, and leave fading trails. A 3D flow is seen along z, in a thin slab.
import { clamp } from '../view';
import type { View } from '../view';
import type { Engine } from './engine';
import { statisticsOf } from './samples';
import type { Solids } from './solids';

const count = 3000;
const lifetime = 5; // Seconds, on average. Fresh particles fill what obstacles or the edges have emptied.
const colours = ['#2f6fb0', '#3aa0c8', '#5fd4c4', '#d5f7e4']; // From slow to fast.

const image = new OffscreenCanvas(1, 1);
let positions = new Float32Array(0);
let region = '';

/** Particles live a little outside the picture too, so that some flow in. */
function respawn({ x, y, z, span }: View, dimensions: number, { width, data }: ImageData, dt: number) {
    const centre = [x, y, z];
    const reach = [0.53 * span, 0.53 * span, 0.12 * span];
    const cell = (at: number, a: number) => clamp(Math.floor(((at - centre[a]) / span + 0.5) * width), 0, width - 1);
    for (let i = 0; i < positions.length; i += dimensions) {
        const p = positions.subarray(i, i + dimensions);
        const free = p.every((at, a) => Math.abs(at - centre[a]) <= reach[a]) && data[4 * (cell(p[1], 1) * width + cell(p[0], 0)) + 3] < 255;
        if (free && Math.random() > dt / lifetime) continue;
        for (let a = 0; a < dimensions; ++a) p[a] = centre[a] + (2 * Math.random() - 1) * reach[a];
    }
}

export function drawFlow(engine: Engine, view: View, dimensions: number, solids: Solids, pixels: number, dt: number) {
    const now = String([view.x, view.y, view.z, view.span, dimensions, pixels]);
    const moved = now !== region;
    region = now;
    if (moved) {
        positions = new Float32Array(dimensions * count).fill(NaN);
        image.width = image.height = pixels;
    }
    respawn(view, dimensions, solids.cover, dt);
    const from = positions.slice();
    engine.advect(positions, dimensions, dt);
    const speeds = Float32Array.from({ length: count }, (_, k) => {
        let squares = 0;
        for (let i = k * dimensions; i < (k + 1) * dimensions; ++i) squares += (positions[i] - from[i]) ** 2;
        return Math.sqrt(squares) / dt;
    });
    const statistics = statisticsOf(speeds);

    const pen = image.getContext('2d', { alpha: false, willReadFrequently: true });
    if (!pen) throw new Error('This browser cannot draw in a worker.');
    pen.globalAlpha = moved ? 1 : 1 - Math.exp(-3 * dt);
    pen.fillStyle = '#0a0e14';
    pen.fillRect(0, 0, pixels, pixels);
    pen.globalAlpha = 1;
    const paths = colours.map(() => new Path2D());
    const place = (all: Float32Array, i: number) =>
        [((all[i] - view.x) / view.span + 0.5) * pixels, ((all[i + 1] - view.y) / view.span + 0.5) * pixels] as const;
    speeds.forEach((speed, k) => {
        const path = paths[Math.min(Math.floor((1.8 * speed) / statistics.mean) || 0, colours.length - 1)];
        path.moveTo(...place(from, k * dimensions));
        path.lineTo(...place(positions, k * dimensions));
    });
    paths.forEach((path, i) => Object.assign(pen, { strokeStyle: colours[i] }).stroke(path));
    pen.drawImage(solids.canvas, 0, 0, pixels, pixels);
    return { image, statistics };
}
