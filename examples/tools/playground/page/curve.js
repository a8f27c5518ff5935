// One row of the field, with its first octave faint behind it.

export function drawCurve(engine, { low, high, pixels }) {
    const values = engine.sample(engine.size, 1, 1);
    const image = new OffscreenCanvas(pixels, pixels);
    const pen = image.getContext('2d');
    pen.scale(pixels / engine.size, pixels / engine.size);
    const level = (value) => engine.size * (0.93 - (0.86 * (value - low)) / (high - low));

    pen.font = '11px sans-serif';
    for (let i = 0; i <= 4; ++i) {
        const value = low + ((high - low) * i) / 4;
        pen.fillStyle = '#1f2833';
        pen.fillRect(0, level(value), engine.size, 1);
        pen.fillStyle = '#93a1b3';
        pen.fillText(value.toFixed(2), 8, level(value) - 5);
    }

    function trace(row, colour) {
        pen.beginPath();
        row.forEach((value, x) => pen.lineTo(x + 0.5, level(value)));
        Object.assign(pen, { strokeStyle: colour, lineWidth: 1.8, lineJoin: 'round' }).stroke();
    }
    trace(engine.sample(engine.size, 1, 1, true), '#93a1b355');
    trace(values, '#5fd4c4');
    return { image, values };
}
