// Runs of colours.
import { clamp } from '../view';

const steps = 1024;

/** Takes stops as a place and 0xRRGGBB. The result finds a place's red in `table`, where green and blue follow. */
export function ramp(stops: [number, number][]) {
    const [low, high] = [stops[0][0], stops[stops.length - 1][0]];
    const table = Float32Array.from({ length: 3 * (steps + 1) }, (_, i) => {
        const place = low + ((high - low) * Math.floor(i / 3)) / steps;
        const next = stops.findIndex(([at], k) => (k > 0 && at >= place) || k === stops.length - 1);
        const [below, above] = [stops[next - 1], stops[next]];
        const [from, to] = [below, above].map(([, colour]) => (colour >> (16 - 8 * (i % 3))) & 255);
        return from + ((to - from) * (place - below[0])) / (above[0] - below[0]);
    });
    const scale = steps / (high - low);
    return { table, find: (place: number) => 3 * (clamp((place - low) * scale + 0.5, 0, steps) | 0) };
}

export const evenRamp = (...colours: number[]) => ramp(colours.map((colour, i) => [i / (colours.length - 1), colour]));
