// A field as a flat picture. A vector's first three components are red, green and blue.
import type { View } from '../view';
import { evenRamp } from './colours';
import type { Engine } from './engine';
import type { Samples } from './samples';

const ramps = {
    fire: evenRamp(0x080608, 0x9c2408, 0xf06810, 0xffb030, 0xffe488, 0xfffce8),
    sky: evenRamp(0x2860b4, 0x5090d4, 0xb0d0ec, 0xfffcf4, 0xe4e8f0),
    marble: evenRamp(0x404450, 0x8c9098, 0xc0c2c6, 0xdcdcdc, 0xf2f0ec),
    water: evenRamp(0x0c3c64, 0x14608c, 0x1884b0, 0x30acc8, 0xe8fcff),
};

/** What the ends of the colours stand for. It follows the field's bounds, or the samples' own extremes. */
export function rangeOf(engine: Engine, { low, high, statistics: { least, most } }: Samples, fit: boolean) {
    return fit || low === null || high === null ? engine.range(least, most, false) : engine.range(low, high, true);
}

export function drawTexture({ size: [columns, rows], values, components }: Samples, [low, high]: number[], palette: View['palette']) {
    const image = new ImageData(columns, rows);
    const bytes = image.data.fill(255);
    const count = columns * rows;
    const colours = components === 1 && palette !== 'grey' ? ramps[palette] : null;
    for (let c = 0; c < 3; ++c) {
        const start = Math.min(c, components - 1) * count;
        for (let i = 0; i < count; ++i) {
            const share = (values[start + i] - low) / (high - low);
            bytes[4 * i + c] = colours ? colours.table[colours.find(share) + c] : share * 255;
        }
    }
    return image;
}
