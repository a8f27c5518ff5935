// Samples a field a slab at a time, and sums the samples up.
import type { FieldFacts, Grid, Triple } from '../library';
import type { Engine } from './engine';

/** Long work is a generator, which yields wherever it may be abandoned. */
export type Work<Result> = Generator<void, Result, void>;

/** These cover the finite values. `bins` counts them from `least` to `most`. */
export interface Statistics {
    least: number;
    most: number;
    mean: number;
    deviation: number;
    bins: number[];
    notFinite: number;
}

export interface Samples extends FieldFacts {
    size: Triple;
    /** One whole grid for each component. */
    values: Float32Array;
    statistics: Statistics;
}

export function statisticsOf(values: Float32Array): Statistics {
    let [least, most, sum, count, squares] = [Infinity, -Infinity, 0, 0, 0];
    const stride = values.length > 1 << 20 ? 7 : 1;
    for (let i = 0; i < values.length; i += stride) {
        const value = values[i];
        if (!Number.isFinite(value)) continue;
        if (value < least) least = value;
        if (value > most) most = value;
        sum += value;
        ++count;
    }
    if (count === 0) least = most = 0;
    const mean = sum / (count || 1);
    const bins = new Array<number>(64).fill(0);
    const scale = (bins.length - 1e-6) / (most - least || 1);
    for (let i = 0; i < values.length; i += stride) {
        if (!Number.isFinite(values[i])) continue;
        ++bins[Math.floor((values[i] - least) * scale)];
        squares += (values[i] - mean) ** 2;
    }
    return { least, most, mean, deviation: Math.sqrt(squares / (count || 1)), bins, notFinite: 1 - count / Math.ceil(values.length / stride) };
}

/** The same region with every `stride`th sample. */
export function thinned(grid: Grid, stride: number): Grid {
    if (stride === 1) return grid;
    const size = grid.size.map((side) => Math.ceil(side / stride)) as Triple;
    return { size, first: [0, 0, 0], origin: grid.first.map((first) => first * grid.step) as Triple, step: grid.step * stride };
}

export function* sample(engine: Engine, grid: Grid, facts: FieldFacts): Work<Samples> {
    const count = grid.size[0] * grid.size[1] * grid.size[2];
    const values = new Float32Array(count * facts.components);
    const axis = grid.size[2] > 1 ? 2 : 1;
    const layer = count / grid.size[axis];
    const thickness = Math.ceil(16384 / layer);
    for (let done = 0; done < grid.size[axis]; done += thickness) {
        const size = grid.size.with(axis, Math.min(thickness, grid.size[axis] - done)) as Triple;
        const slab = engine.sample({ ...grid, size, first: grid.first.with(axis, grid.first[axis] + done) as Triple }, facts.components);
        const each = layer * size[axis];
        for (let k = 0; k < facts.components; ++k) values.set(slab.subarray(k * each, (k + 1) * each), k * count + done * layer);
        yield;
    }
    return { ...facts, size: grid.size, values, statistics: statisticsOf(values) };
}
