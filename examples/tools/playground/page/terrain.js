// The field as a lit block of land, seen from above one corner.

// Heights are in standard deviations from the patch's mean, so that every fractal gets sea, hills and snow.
const seaLevel = -0.65;
const palette = [
    [-2.4, 16, 48, 88], [-1.1, 28, 92, 134], [seaLevel, 76, 160, 172], [seaLevel + 0.01, 206, 192, 142],
    [-0.45, 116, 150, 78], [0.45, 62, 108, 62], [1.1, 124, 114, 94], [1.65, 150, 144, 138], [2, 244, 246, 250],
];
const earth = [84, 66, 54];
const rise = 0.04; // Of the block's side, for each standard deviation.
const depth = 0.07; // From the sea's surface down to the block's base.
const turn = 0.45; // Radians about the vertical.
const tilt = 0.7; // How much the ground is foreshortened.

function standardised(values) {
    let sum = 0;
    let squares = 0;
    for (let i = 0; i < values.length; ++i) {
        sum += values[i];
        squares += values[i] ** 2;
    }
    const mean = sum / values.length;
    const deviation = Math.sqrt(Math.max(squares / values.length - mean ** 2, 1e-12));
    return values.map((value) => Math.min((value - mean) / deviation, 6));
}

/** Four numbers for each sample: its lit red, green and blue, and its height above the sea. */
function surface(values, side) {
    const levels = standardised(values);
    const land = levels.map((level) => Math.max(level - seaLevel, 0) * rise);
    const texels = new Float32Array(4 * land.length);
    for (let i = 0; i < land.length; ++i) {
        const x = i % side;
        const dx = (land[x < side - 1 ? i + 1 : i] - land[x > 0 ? i - 1 : i]) * side / 2;
        const dy = (land[i < land.length - side ? i + side : i] - land[i >= side ? i - side : i]) * side / 2;
        const light = 0.38 + 0.95 * Math.max((0.7 * dx + 0.25 * dy + 0.67) / Math.sqrt(dx * dx + dy * dy + 1), 0);
        let stop = 1;
        while (stop < palette.length - 1 && palette[stop][0] < levels[i]) ++stop;
        const below = palette[stop - 1];
        const above = palette[stop];
        const t = Math.min(Math.max((levels[i] - below[0]) / (above[0] - below[0]), 0), 1);
        for (let c = 1; c <= 3; ++c) texels[4 * i + c - 1] = (below[c] + (above[c] - below[c]) * t) * light;
        texels[4 * i + 3] = land[i];
    }
    return texels;
}

/** Walks each column of pixels from front to back, and paints what rises above all that is nearer. */
function project(texels, side, pixels) {
    const image = new ImageData(pixels, pixels);
    const bytes = image.data;
    const cos = Math.cos(turn);
    const sin = Math.sin(turn);
    const scale = (0.96 * pixels) / (cos + sin);
    const colour = new Float32Array(4);
    for (let column = 0; column < pixels; ++column) {
        const across = (column + 0.5 - pixels / 2) / scale;
        let top = -1;
        for (let near = (cos + sin) / 2; near > -(cos + sin) / 2; near -= 1 / scale) {
            const x = (across * cos + near * sin + 0.5) * (side - 1);
            const y = (near * cos - across * sin + 0.5) * (side - 1);
            if (x < 0 || y < 0 || x >= side - 1 || y >= side - 1) continue;
            const i = 4 * ((y | 0) * side + (x | 0));
            const u = x - (x | 0);
            const v = y - (y | 0);
            for (let c = 0; c < 4; ++c) {
                const j = i + c + 4 * side;
                colour[c] = (texels[i + c] * (1 - u) + texels[i + c + 4] * u) * (1 - v) + (texels[j] * (1 - u) + texels[j + 4] * u) * v;
            }
            const ground = 0.51 * pixels + near * tilt * scale;
            const row = Math.max(Math.round(ground - colour[3] * scale), 0);
            if (top < 0) {
                top = Math.round(ground + depth * scale);
                for (let c = 0; c < 3; ++c) colour[c] = earth[c] * (x > y ? 0.6 : 1);
            }
            while (top > row) {
                const at = 4 * (--top * pixels + column);
                for (let c = 0; c < 3; ++c) bytes[at + c] = colour[c];
                bytes[at + 3] = 255;
            }
        }
    }
    return image;
}

export function drawTerrain(engine, { pixels, stride }) {
    const side = engine.size / stride;
    const values = engine.sample(side, side, stride);
    return { image: project(surface(values, side), side, Math.ceil(pixels / stride)), values, stride };
}
