// The eddy-bake command for what is on screen.
import type { FieldFacts, Triple } from './library';
import { gridOf } from './view';
import type { Output, View } from './view';

/** An output that repeats gets one whole period. Any other gets the samples on screen. */
function regionOf(view: View, output: Output, periods: Triple) {
    const { size, first, step } = gridOf(view);
    const axes = view.kind === 'volume' ? 3 : 2;
    const spanned = view.kind === 'curve' ? [] : periods.slice(0, axes);
    const longest = Math.max(0, ...spanned);
    if (longest === 0) return `--size ${size.slice(0, axes).join('x')} --step ${step} --first ${first.slice(0, output.dimensions).join(',')}`;
    const sides = spanned.map((period) => Math.max(Math.round((size[0] * (period || longest)) / longest), 1));
    const slice = output.dimensions > axes ? ` --first 0,0,${Math.round((view.z * size[0]) / longest)}` : '';
    return `--size ${sides.join('x')} --periods 1${slice}`;
}

export function bakeCommand(name: string, view: View, output: Output, { components, low, high }: FieldFacts, periods: Triple) {
    const fitsIntegers = low !== null && high !== null && low < high && components !== 2;
    const formats = { curve: 'exr', flow: 'exr', volume: 'dds', texture: fitsIntegers ? 'png' : 'exr', terrain: fitsIntegers ? 'r16' : 'exr' };
    const range = view.fit && formats[view.kind] === 'png' ? ' --range samples' : '';
    return `eddy-bake ${name}.eddy --field ${output.name} ${regionOf(view, output, periods)}${range} -o ${name}.${formats[view.kind]}`;
}
