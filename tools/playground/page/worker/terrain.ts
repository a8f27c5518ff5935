// A field as a lit block of land, seen from above one corner.
import { clamp, terrainAngle } from '../view';
import type { View } from '../view';
import { ramp } from './colours';
import type { Samples, Work } from './samples';

// The shore is at 0, and the highest peak at about 1.
const ground = ramp([
    [-0.6, 0x103058], [-0.16, 0x1c5c86], [0, 0x4ca0ac], [0.004, 0xcec08e], [0.06, 0x74964e],
    [0.33, 0x3e6c3e], [0.54, 0x7c725e], [0.72, 0x96908a], [0.84, 0xf4f6fa],
]);
const earth = [84, 66, 54];
const depth = 0.06; // From the sea's surface down to the block's base, as a share of its side.

/** Four numbers for each sample: its lit red, green and blue, and its height above the sea. */
function* surface({ values, size: [side], statistics }: Samples, view: View): Work<Float32Array> {
    // Hills that would be invisible to scale are stretched.
    const fit = view.fit || (statistics.deviation > 0 && statistics.most - statistics.least < 0.005 * view.span);
    const sea = fit ? statistics.mean - 0.65 * statistics.deviation : view.sea;
    const peak = Math.max(fit ? 3.2 * statistics.deviation : Math.max(statistics.most - sea, 0.04 * view.span), 1e-30);
    const rise = fit ? 0.128 / peak : 1 / view.span;
    const land = values.map((value) => clamp((value - sea) * rise, 0, 0.5) || 0);
    const texels = new Float32Array(4 * land.length);
    for (let i = 0; i < land.length; ++i) {
        const x = i % side;
        const dx = ((land[x < side - 1 ? i + 1 : i] - land[x > 0 ? i - 1 : i]) * side) / 2;
        const dy = ((land[i < land.length - side ? i + side : i] - land[i >= side ? i - side : i]) * side) / 2;
        const light = 0.38 + 0.95 * Math.max((0.7 * dx + 0.25 * dy + 0.67) / Math.sqrt(dx * dx + dy * dy + 1), 0);
        const colour = ground.find((values[i] - sea) / peak);
        for (let c = 0; c < 3; ++c) texels[4 * i + c] = ground.table[colour + c] * light;
        texels[4 * i + 3] = land[i];
    }
    yield;
    return texels;
}

/** Walks one column of pixels from front to back, and paints what rises above all that is nearer. */
function paintColumn({ data: bytes, width: pixels }: ImageData, column: number, texels: Float32Array, side: number) {
    const [cos, sin] = [Math.cos(terrainAngle.turn), Math.sin(terrainAngle.turn)];
    const scale = (0.98 * pixels) / (cos + sin);
    const across = (column + 0.5 - pixels / 2) / scale;
    const blend = (i: number, u: number, v: number) =>
        (texels[i] * (1 - u) + texels[i + 4] * u) * (1 - v) + (texels[i + 4 * side] * (1 - u) + texels[i + 4 * side + 4] * u) * v;
    let top = -1;
    for (let near = (cos + sin) / 2; near > -(cos + sin) / 2; near -= 1 / scale) {
        const x = (across * cos + near * sin + 0.5) * (side - 1);
        const y = (near * cos - across * sin + 0.5) * (side - 1);
        if (x < 0 || y < 0 || x >= side - 1 || y >= side - 1) continue;
        const i = 4 * ((y | 0) * side + (x | 0));
        const u = x - (x | 0);
        const v = y - (y | 0);
        const level = 0.53 * pixels + near * terrainAngle.squash * scale;
        const row = Math.max(Math.round(level - blend(i + 3, u, v) * scale), 0);
        const wall = top < 0;
        if (wall) top = Math.round(level + depth * scale);
        while (top > row) {
            const at = 4 * (--top * pixels + column);
            for (let c = 0; c < 3; ++c) bytes[at + c] = wall ? earth[c] * (x > y ? 0.6 : 1) : blend(i + c, u, v);
            bytes[at + 3] = 255;
        }
    }
}

export function* drawTerrain(samples: Samples, view: View, pixels: number): Work<ImageData> {
    const texels = yield* surface(samples, view);
    const image = new ImageData(pixels, pixels);
    for (let column = 0; column < pixels; ++column) {
        paintColumn(image, column, texels, samples.size[0]);
        yield;
    }
    return image;
}
