// A density as a cube of lit voxels, with y up. Each pixel's ray walks from cell to cell until one is solid.
import { clamp } from '../view';
import type { View } from '../view';
import { ramp } from './colours';
import type { Samples, Work } from './samples';

const sun = [0.48, 0.8, 0.36];
const rock = ramp([[0, 0x5c6478], [0.45, 0x8c8478], [1, 0xb8a890]]);
const turf = ramp([[0, 0x3c7848], [0.55, 0x78a450], [0.8, 0xa0a878], [0.95, 0xf0f4f8]]);

export function* drawVolume({ values, size: [side] }: Samples, view: View, pixels: number): Work<ImageData> {
    const sign = view.solidBelow ? -1 : 1;
    const strides = [1, side, side * side];
    const solid = new Uint8Array(side ** 3);
    const roof = new Int16Array(side * side).fill(-1); // The highest solid cell of each column.
    for (let z = 0, i = 0; z < side; ++z) {
        for (let y = 0; y < side; ++y) {
            for (let x = 0; x < side; ++x, ++i) {
                if (!(sign * (values[i] - view.level) > 0)) continue;
                solid[i] = 1;
                roof[z * side + x] = y;
            }
        }
    }

    const [cos, sin, level, steep] = [Math.cos(view.turn), Math.sin(view.turn), Math.cos(view.tilt), Math.sin(view.tilt)];
    const ahead = [-sin * level, -steep, -cos * level].map((part) => part || 1e-9);
    const right = [cos, 0, -sin];
    const up = [-sin * steep, level, -cos * steep];
    const ways = ahead.map(Math.sign);
    const gaps = ahead.map((part) => 1 / Math.abs(part));
    const image = new ImageData(pixels, pixels);
    const start = new Float64Array(3);
    const next = new Float64Array(3); // How far along the ray the next wall on each axis is.
    const cell = new Int32Array(3);

    /** A cell at the cube's own side is a cut through the solid, so it is lit as a flat face. */
    function shade(pixel: number, i: number, face: number, cut: boolean) {
        let [facing, squares, upward] = [0, 0, 0];
        for (let a = 0; a < 3; ++a) {
            const slope = sign * (values[cell[a] > 0 ? i - strides[a] : i] - values[cell[a] < side - 1 ? i + strides[a] : i]);
            facing += slope * sun[a];
            squares += slope * slope;
            if (a === 1) upward = slope;
        }
        const flat = 0.62 - 0.42 * ways[face] * sun[face];
        const length = Math.sqrt(squares) || 1;
        const open = roof[cell[2] * side + cell[0]] === cell[1];
        const light = cut ? flat : (0.45 * flat + 0.2 + 0.5 * Math.max(facing / length, 0)) * (open ? 1 : 0.62);
        const paint = open && !cut && upward > 0.55 * length ? turf : rock;
        const colour = paint.find(cell[1] / side);
        for (let c = 0; c < 3; ++c) image.data[4 * pixel + c] = paint.table[colour + c] * light;
        image.data[4 * pixel + 3] = 255;
    }

    function trace(column: number, row: number) {
        const across = ((column + 0.5) / pixels - 0.5) * 1.7 * side;
        const above = (0.5 - (row + 0.5) / pixels) * 1.7 * side;
        let enter = -Infinity;
        let leave = Infinity;
        let face = 0;
        for (let a = 0; a < 3; ++a) {
            start[a] = side / 2 + across * right[a] + above * up[a];
            const near = ((ways[a] > 0 ? 0 : side) - start[a]) / ahead[a];
            if (near > enter) face = a;
            enter = Math.max(enter, near);
            leave = Math.min(leave, near + side * gaps[a]);
        }
        if (enter >= leave) return;
        for (let a = 0; a < 3; ++a) {
            cell[a] = clamp(Math.floor(start[a] + enter * ahead[a]), 0, side - 1);
            next[a] = (cell[a] + (ways[a] > 0 ? 1 : 0) - start[a]) / ahead[a];
        }
        let i = cell[0] + side * (cell[1] + side * cell[2]);
        const cut = solid[i] === 1;
        while (solid[i] === 0) {
            face = next[0] < next[1] ? (next[0] < next[2] ? 0 : 2) : next[1] < next[2] ? 1 : 2;
            cell[face] += ways[face];
            if (cell[face] < 0 || cell[face] >= side) return;
            i += ways[face] * strides[face];
            next[face] += gaps[face];
        }
        shade(row * pixels + column, i, face, cut);
    }

    for (let row = 0; row < pixels; ++row) {
        for (let column = 0; column < pixels; ++column) trace(column, row);
        yield;
    }
    return image;
}
