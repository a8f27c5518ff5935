// The eddy-bake command for what is on screen.
import type { FieldFacts } from './library';
import type { Model } from './model';
import { gridOf } from './view';
import type { Output, View } from './view';

/** An output that tiles gets no size, so that eddy-bake makes whole periods of it. Any other gets the samples on screen. */
export function bakeCommand(name: string, model: Model, view: View, output: Output, { tiledAxes, components, low, high }: FieldFacts) {
    if (output.dimensions !== 2 && output.dimensions !== 3) throw new Error('eddy-bake takes fields of 2 or 3 dimensions.');
    const { size, first, step } = gridOf(view);
    const axes = view.kind === 'volume' ? 3 : 2;
    const fitsIntegers = low !== null && high !== null && low < high && components !== 2;
    const formats = { curve: 'exr', flow: 'exr', volume: 'dds', texture: fitsIntegers ? 'png' : 'exr', terrain: fitsIntegers ? 'r16' : 'exr' };

    const periods = [...model.upstream(output.name)].flatMap(({ info, slots }) =>
        (info?.name === 'tile' ? slots[1].expression?.numbers.slice(0, axes) ?? [] : []));
    const period = Math.max(0, ...periods);
    const region = tiledAxes % 2 ** axes !== 0 && period > 0 && view.kind !== 'curve'
        ? `--step ${period / size[0]}`
        : `--size ${size.slice(0, axes).join('x')} --step ${step} --first ${first.slice(0, output.dimensions).join(',')}`;
    return `eddy-bake ${name}.eddy --field ${output.name} ${region} -o ${name}.${formats[view.kind]}`;
}
