// A slider that a finger moves only sideways, so that a scroll which starts on it changes nothing.
import { useDrag } from '@use-gesture/react';
import { useRef, useState } from 'react';
import type { Argument } from '../library';
import { clamp } from '../view';

export interface Range {
    low: number;
    high: number;
    /** It is 0 for a slider whose steps are factors. */
    step: number;
}

export function evenRange(low: number, high: number): Range {
    return { low, high, step: 10 ** Math.floor(Math.log10((high - low || 1) / 60)) };
}

/** The argument's own limits if it has narrow ones, and otherwise a range around the value. */
export function rangeFor({ name, role, low, high }: Argument, value: number): Range {
    if (low !== null && high !== null && low < high && (name === 'value' || high - low <= 8)) return evenRange(low, high);
    if (role === 'frequency' && value > 0) return { low: value / 8, high: value * 8, step: 0 };
    const size = Math.abs(value) || 0.5;
    const reach = [2, 5, 10, 20].map((factor) => factor * 10 ** Math.floor(Math.log10(size))).find((end) => end >= 2 * size) ?? 1;
    const floor = low === null || low < 0 ? (value > 0 ? 0 : -reach) : low < 1e-9 ? 0 : low;
    return evenRange(floor, Math.min(reach, high ?? reach));
}

interface Props {
    label: string;
    value: number;
    range: Range;
    change: (value: number, gesture: object) => Promise<unknown>;
}

export function Slider({ label, value, range: suggested, change }: Props) {
    // The range stays as it is until the value leaves it, and the thumb does not wait for the library.
    const [kept, keep] = useState(suggested);
    const [held, hold] = useState<{ value: number }>();
    const gesture = useRef({});
    const { low, high, step } = kept;
    if (!held && (value < low || value > high) && value >= suggested.low && value <= suggested.high) keep(suggested);

    const steps = step > 0 ? Math.max(Math.round((high - low) / step), 1) : 120;
    const shown = held?.value ?? value;
    const place = steps * (step > 0 ? (shown - low) / (high - low) : Math.log(shown / low) / Math.log(high / low));

    function moveTo(stop: number) {
        const exact = step > 0 ? Math.round((low + ((high - low) * stop) / steps) / step) * step : low * (high / low) ** (stop / steps);
        const next = { value: clamp(Number(exact.toPrecision(step > 0 ? 10 : 3)), low, high) };
        hold(next);
        void change(next.value, gesture.current).then(() => hold((newest) => (newest === next ? undefined : newest)));
    }

    const sideways = useRef(false);
    const bind = useDrag(({ first, event, currentTarget, movement: [dx, dy], xy: [x], last }) => {
        const track = currentTarget as HTMLElement;
        if (first) {
            gesture.current = {};
            sideways.current = (event as PointerEvent).pointerType !== 'touch';
            if (sideways.current) requestAnimationFrame(() => track.querySelector('input')?.focus({ preventScroll: true }));
        }
        sideways.current ||= Math.abs(dx) > 8 && Math.abs(dx) > 2 * Math.abs(dy);
        if (last || !sideways.current) return;
        const { left, width, height } = track.getBoundingClientRect();
        const thumb = 0.6 * height;
        moveTo(Math.round(steps * clamp((x - left - thumb / 2) / (width - thumb), 0, 1)));
    }, { pointer: { keys: false } });

    return (
        <div className="slider nodrag nopan" {...bind()}>
            <input
                type="range" min={0} max={steps} value={Math.round(place) || 0} aria-label={label} aria-valuetext={String(shown)}
                onKeyDown={({ repeat }) => {
                    if (!repeat) gesture.current = {};
                }}
                onChange={({ target }) => moveTo(target.valueAsNumber)}
            />
        </div>
    );
}
