// How a drag, a pinch or a key moves the view. Distances on screen are shares of the picture's side.
import { look, now } from './state';
import { terrainAngle } from './view';

/** Moves what is shown along with the pointer. */
export function pan(dx: number, dy: number) {
    const { kind, x, y, z, span, turn } = now().view;
    if (kind === 'volume') return look({ x: x - dx * span * Math.cos(turn), y: y + dy * span, z: z + dx * span * Math.sin(turn) });
    if (kind !== 'terrain') return look({ x: x - dx * span, y: kind === 'curve' ? y : y - dy * span });
    const [cos, sin] = [Math.cos(terrainAngle.turn), Math.sin(terrainAngle.turn)];
    const [across, near] = [dx, dy / terrainAngle.squash].map((share) => share * span * (cos + sin));
    look({ x: x - across * cos - near * sin, y: y - near * cos + across * sin });
}

export function drag(dx: number, dy: number, sideways: boolean) {
    const { kind, turn, tilt } = now().view;
    if (kind === 'volume' && !sideways) look({ turn: turn - 3 * dx, tilt: tilt + 3 * dy });
    else pan(dx, dy);
}

/** In a flat view, the point at (dx, dy) from the middle stays where it is. The curve stays on its row. */
export function zoom(factor: number, dx = 0, dy = 0) {
    const { kind, span } = now().view;
    look({ span: span / factor });
    const { x, y, span: after } = now().view;
    if (kind !== 'terrain' && kind !== 'volume') look({ x: x + dx * (span - after), y: y + (kind === 'curve' ? -0.5 : dy) * (span - after) });
}
