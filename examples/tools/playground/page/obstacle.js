// The obstacle over the flow view, which moves with a pointer or the arrow keys.

export function makeObstacle(ball, size, edit) {
    let centre = [0, 0];
    let grip = null; // From the pointer to the centre, during a drag.

    function move(to) {
        centre = to.map((x) => Math.round(Math.min(Math.max(x, 0), size)));
        edit('obstacle-x', String(centre[0]));
        edit('obstacle-y', String(centre[1]));
    }
    const pointer = (event) => [event.clientX, event.clientY].map((x) => (x * size) / ball.parentElement.clientWidth);

    ball.onpointerdown = (event) => {
        ball.setPointerCapture(event.pointerId);
        grip = pointer(event).map((x, axis) => centre[axis] - x);
    };
    ball.onpointermove = (event) => {
        if (grip) move(pointer(event).map((x, axis) => x + grip[axis]));
    };
    ball.onlostpointercapture = () => (grip = null);
    ball.onkeydown = (event) => {
        const step = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] }[event.key];
        if (!step) return;
        event.preventDefault();
        move(centre.map((x, axis) => x + step[axis]));
    };

    return {
        show(settings, view) {
            const [radius, x, y] = ['obstacle', 'obstacle-x', 'obstacle-y'].map((name) => Number(settings.get(name)));
            const percent = (length) => `${(100 * length) / size}%`;
            centre = [x, y];
            ball.hidden = view !== 'flow' || radius === 0;
            Object.assign(ball.style, { left: percent(x), top: percent(y), width: percent(2 * radius) });
        },
    };
}
