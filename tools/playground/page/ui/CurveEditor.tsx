// The knots of a curve, to drag, add and remove. The line between them comes from the library.
import { useDrag } from '@use-gesture/react';
import { useEffect, useRef, useState } from 'react';
import { addAfter, changeVector, removeArgument } from '../edits';
import type { GraphNode, Model } from '../model';
import { digits } from '../starters';
import { edit, reader } from '../studio';
import { clamp } from '../view';
import { arrowOf } from './keys';
import { Plot } from './Plot';
import { evenRange } from './Slider';

const mostKnots = 100;

type Window = [number, number][];

/** The ins and the outs that are shown, with some room around the knots. */
const windowAround = (knots: number[][]): Window => [0, 1].map((axis) => {
    const all = knots.map((knot) => knot[axis]);
    const room = 0.12 * (Math.max(...all) - Math.min(...all) || 4);
    return [Math.min(...all) - room, Math.max(...all) + room];
});

export function CurveEditor({ model, node: { id, info, slots } }: { model: Model; node: GraphNode }) {
    const places = slots.flatMap(({ argument }, k) => (argument.role === 'knot' ? [k] : []));
    const knots = places.map((k) => (slots[k].expression?.form === 'list' ? slots[k].expression.numbers : []));
    const editable = knots.length <= mostKnots && knots.every((knot) => knot.length === 2);
    const [frozen, freeze] = useState<Window>();
    const [line, setLine] = useState<number[]>([]);
    const area = useRef<HTMLDivElement>(null);
    const gesture = useRef({});

    const shown = frozen ?? windowAround(editable ? knots : [[0, 0]]);
    const [[left, right], [bottom, top]] = shown;
    const steps = shown.map(([low, high]) => evenRange(low, high).step);
    const options = slots.flatMap(({ argument, expression }) => (argument.byName && expression ? [`${argument.name} = ${expression.numbers[0] ?? argument.fallback}`] : []));
    const text = `c = ${info?.name}(x, ${String([...knots.map((knot) => `[${String(knot)}]`), ...options])})`;
    useEffect(() => {
        if (editable) reader.ask((eddy) => eddy.trace(text, left, right)).then(setLine, () => setLine([]));
    }, [editable, text, left, right]);

    function pointAt(x: number, y: number) {
        const box = area.current?.getBoundingClientRect() ?? new DOMRect();
        return [left + (right - left) * clamp((x - box.left) / box.width, 0, 1), top - (top - bottom) * clamp((y - box.top) / box.height, -0.5, 1.5)];
    }

    /** A knot stays between its neighbours. */
    const move = (i: number, to: (old: number[]) => number[], by?: object) => void edit(changeVector(id, places[i], (old) => {
        const [x, y] = to(old).map((part, axis) => (part === old[axis] ? part : Math.round(part / steps[axis]) * steps[axis]));
        const [low, high] = [(knots[i - 1]?.[0] ?? -Infinity) + steps[0], (knots[i + 1]?.[0] ?? Infinity) - steps[0]];
        return [x === old[0] || low > high ? old[0] : clamp(x, low, high), y];
    }), by);

    const bind = useDrag(({ args, first, last, tap, xy }) => {
        if (first) gesture.current = {};
        freeze(last || tap ? undefined : shown);
        if (!last && !tap) move((args as number[])[0], () => pointAt(...xy), gesture.current);
    }, { pointer: { keys: false }, filterTaps: true });

    function add([x, y]: number[]) {
        const before = knots.findLastIndex((knot) => knot[0] < x);
        void edit(addAfter(id, before < 0 ? 0 : places[before], `[${digits(x)}, ${digits(y)}]`));
    }

    function splitWidestGap() {
        const gaps = knots.slice(1).map((knot, i) => knot[0] - knots[i][0]);
        const i = gaps.indexOf(Math.max(...gaps));
        add(i < 0 ? [knots[0][0] + 1, knots[0][1]] : [0, 1].map((axis) => (knots[i][axis] + knots[i + 1][axis]) / 2));
    }

    if (!editable) return <p className="help">A curve can be dragged if it has up to {mostKnots} knots, each of two numbers.</p>;
    return (
        <>
            <div className="curve" ref={area} onDoubleClick={({ clientX, clientY, target }) => {
                if (!(target instanceof HTMLButtonElement)) add(pointAt(clientX, clientY).map((part, axis) => Math.round(part / steps[axis]) * steps[axis]));
            }}>
                <Plot lines={[line]} across={[left, right]} upward={[bottom, top]} ticks={2} />
                {knots.map(([x, y], i) => (
                    <button
                        key={i} className="knot" {...bind(i)} aria-label={`Knot ${model.written(slots[places[i]].expression ?? { from: 0, to: 0 })}`}
                        style={{ left: `${(100 * (x - left)) / (right - left)}%`, top: `${100 * clamp((top - y) / (top - bottom), 0, 1)}%` }}
                        onKeyDown={(event) => {
                            const way = arrowOf(event);
                            if (way) move(i, (old) => [old[0] + way[0] * steps[0], old[1] - way[1] * steps[1]]);
                            if (event.key === 'Delete' && knots.length > 2) void edit(removeArgument(id, places[i]));
                        }}
                    />
                ))}
            </div>
            <div className="row"><span className="help grow">Drag a knot, or double-click to add one.</span><button onClick={splitWidestGap}>Add knot</button></div>
        </>
    );
}
