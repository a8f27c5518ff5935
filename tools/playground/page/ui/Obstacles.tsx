// The spheres of a flow, over its picture. They move with a pointer or the arrow keys.
import { useDrag } from '@use-gesture/react';
import { changeVector } from '../edits';
import { ballsOf } from '../obstacles';
import { useStudio } from '../state';
import { edit } from '../studio';
import { clamp } from '../view';
import { arrowOf } from './keys';

export function Obstacles({ output }: { output: string }) {
    const good = useStudio((state) => state.good);
    const { x, y, span } = useStudio((state) => state.view);
    const balls = good ? ballsOf(good, output) : [];
    const corner = [x - span / 2, y - span / 2];

    /** A step starts from the centre in the text when its turn comes, so none is lost. */
    const move = ({ id, k }: { id: string; k: number }, shares: number[], from?: number[], gesture?: object) => void edit(changeVector(id, k, (old) =>
        old.map((part, a) => (shares[a] ? clamp((from ?? old)[a] + shares[a] * span, corner[a], corner[a] + span) : (from ?? old)[a] ?? part))), gesture);

    const bind = useDrag(({ args, memo, movement, currentTarget }) => {
        const ball = balls[(args as number[])[0]];
        const drag = (memo as { from: number[] } | undefined) ?? { from: ball.centre };
        const side = (currentTarget as HTMLElement).parentElement?.clientWidth ?? 1;
        move(ball, movement.map((pixels) => Math.round((512 * pixels) / side) / 512), drag.from, drag);
        return drag;
    }, { pointer: { keys: false } });

    const percent = (length: number) => `${(100 * length) / span}%`;
    return balls.map(({ centre, radius }, i) => (
        <button
            key={i} className="ball" aria-label="Obstacle. Drag it, or use the arrow keys." {...bind(i)}
            style={{ left: percent(centre[0] - corner[0]), top: percent(centre[1] - corner[1]), width: percent(2 * radius) }}
            onKeyDown={(event) => {
                const way = arrowOf(event);
                if (way) move(balls[i], way.map((part) => part / 64));
            }}
        />
    ));
}
