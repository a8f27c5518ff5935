// The field in grey, mapped from its bounds as eddy-bake maps it.

export function drawTexture(engine, { low, high, stride }) {
    const side = engine.size / stride;
    const values = engine.sample(side, side, stride);
    const image = new ImageData(side, side);
    const bytes = image.data.fill(255);
    for (let i = 0; i < values.length; ++i)
        bytes[4 * i] = bytes[4 * i + 1] = bytes[4 * i + 2] = ((values[i] - low) / (high - low)) * 255;
    return { image, values, stride };
}
