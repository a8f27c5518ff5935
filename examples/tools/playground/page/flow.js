// Particles that ride the field's curl, and leave fading trails.

const count = 3000;
const lifetime = 5; // Seconds, on average. Fresh particles fill what the obstacle or the edges have emptied.
const margin = 16; // Particles live this far outside the picture, so that some flow in.
const colours = ['#2f6fb0', '#3aa0c8', '#5fd4c4', '#d5f7e4']; // From slow to fast.

const image = new OffscreenCanvas(1, 1);
const pen = image.getContext('2d', { alpha: false, willReadFrequently: true });
let positions = new Float32Array(2 * count).fill(NaN);

function respawn(size, ball, dt) {
    const free = (x, y) =>
        Math.min(x, y) >= -margin && Math.max(x, y) <= size + margin && Math.hypot(x - ball.x, y - ball.y) >= ball.radius;
    for (let i = 0; i < positions.length; i += 2) {
        if (free(positions[i], positions[i + 1]) && Math.random() > dt / lifetime) continue;
        positions[i] = Math.random() * (size + 2 * margin) - margin;
        positions[i + 1] = Math.random() * (size + 2 * margin) - margin;
    }
}

export function drawFlow(engine, { states, pixels, dt }) {
    const setting = (name) => Number(states[engine.choices.findIndex((choice) => choice.name === name)].text);
    respawn(engine.size, { x: setting('obstacle-x'), y: setting('obstacle-y'), radius: setting('obstacle') }, dt);
    const from = positions;
    const to = (positions = engine.advected(from, dt));

    const resized = image.width !== pixels;
    if (resized) image.width = image.height = pixels;
    pen.setTransform(pixels / engine.size, 0, 0, pixels / engine.size, 0, 0);
    pen.globalAlpha = resized ? 1 : 1 - Math.exp(-3 * dt);
    pen.fillStyle = '#0a0e14';
    pen.fillRect(0, 0, engine.size, engine.size);
    pen.globalAlpha = 1;

    const paths = colours.map(() => new Path2D());
    const typicalStep = setting('speed') * dt || 1;
    for (let i = 0; i < to.length; i += 2) {
        const pace = Math.hypot(to[i] - from[i], to[i + 1] - from[i + 1]) / typicalStep;
        const path = paths[Math.min(Math.floor(pace * 2), colours.length - 1)];
        path.moveTo(from[i], from[i + 1]);
        path.lineTo(to[i], to[i + 1]);
    }
    pen.lineWidth = engine.size / pixels; // Lines of one pixel are by far the quickest to draw.
    paths.forEach((path, i) => Object.assign(pen, { strokeStyle: colours[i] }).stroke(path));
    return { image, from, to, dt };
}
