// Lines over a grid, and a histogram. Their numbers are ordinary text, so they keep their size on any screen.
import { clamp } from '../view';
import type { Statistics } from '../worker/samples';

/** With enough digits to tell apart numbers across a range of this width. */
export const short = (x: number, width = Math.abs(x)) =>
    String(Number(x.toFixed(clamp(2 - Math.floor(Math.log10(width || 1)), 0, 20))));

interface Props {
    /** Evenly spaced values. The first line is the strongest. */
    lines: ArrayLike<number>[];
    across: [number, number];
    upward: [number, number];
    ticks: number;
}

export function Plot({ lines, across: [left, right], upward: [bottom, top], ticks }: Props) {
    const level = (value: number) => clamp((top - value) / (top - bottom || 1), -1, 2) || 0;
    return (
        <div className="plot">
            {Array.from({ length: ticks + 1 }, (_, i) => (
                <span key={i} className="tick" style={{ top: `${(100 * i) / ticks}%` }}>{i < ticks && short(top - ((top - bottom) * i) / ticks, top - bottom)}</span>
            ))}
            <svg viewBox="0 0 1 1" preserveAspectRatio="none">
                {lines.map((line, k) => (
                    <polyline key={k} opacity={k > 0 ? 0.3 : 1} points={Array.from(line, (value, i) => `${i / (line.length - 1)},${level(value)}`).join(' ')} />
                ))}
            </svg>
            <div className="ends"><span>{short(left, right - left)}</span><span>{short(right, right - left)}</span></div>
        </div>
    );
}

export function Histogram({ statistics: { bins, least, most, mean, notFinite }, of }: { statistics: Statistics; of: string }) {
    const tallest = Math.max(...bins, 1);
    const number = (x: number) => short(x, most - least || Math.abs(x));
    return (
        <figure className="histogram" aria-label={`Histogram of ${of}`}>
            <svg viewBox={`0 0 ${bins.length} 1`} preserveAspectRatio="none">
                <path d={bins.map((count, i) => `M${i},1v${-count / tallest}h0.85V1z`).join('')} />
            </svg>
            <figcaption>
                <span>{number(least)}</span>
                <span>{notFinite > 0 ? `${short(100 * notFinite)}% not finite` : `mean ${number(mean)}`}</span>
                <span>{number(most)}</span>
            </figcaption>
        </figure>
    );
}
