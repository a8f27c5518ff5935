// What the page shows. Components read it, and the other modules change it.
import { create } from 'zustand';
import type { NodeInfo, Problem } from './library';
import type { Model } from './model';
import { usualView, withinLimits } from './view';
import type { View } from './view';
import type { Frame, Scene } from './worker/frame';

/** All that a link, a preset or the browser's storage holds. */
export interface Project {
    name: string;
    text: string;
    view: View;
}

export const longestText = 200_000;
export const tooLong = `The playground takes graphs of up to ${longestText.toLocaleString('en')} characters.`;

export interface State extends Project {
    table: Map<string, NodeInfo>;
    /** The last text that could be taken apart, and the last one that was valid too. */
    model?: Model;
    good?: Model;
    /** Whether the text can't be taken apart, so that the nodes are those of an earlier one. */
    unreadable: boolean;
    problem: Problem | null;
    /** Why the picture could not be drawn, although the graph is valid. */
    drawingProblem: Problem | null;
    selected?: string;
    /** Counts the projects that were opened. */
    opened: number;
    /** The time while it plays. */
    playing?: number;
    shown?: { scene: Scene; frame: Frame; stride: number };
    drawing: boolean;
    pixels: number;
    notice?: { lines: string[]; isGood: boolean };
    /** Text that the browser would not copy. */
    uncopied?: string;
}

export const useStudio = create<State>(() => ({
    name: 'graph', text: '', view: usualView, table: new Map(), unreadable: false, problem: null, drawingProblem: null,
    opened: 0, drawing: false, pixels: 512,
}));

export const { getState: now, setState: update } = useStudio;

export const look = (changes: Partial<View>) => update({ view: withinLimits({ ...now().view, ...changes }) });

/** A warning stays until it is dismissed, or another notice takes its place. */
export const warn = (...lines: string[]) => update({ notice: { lines, isGood: false } });
export const confirm = (...lines: string[]) => update({ notice: { lines, isGood: true } });

/** Calls `react` whenever one of the named parts changes. */
export function watch(parts: (keyof State)[], react: () => void) {
    useStudio.subscribe((state, before) => {
        if (parts.some((part) => state[part] !== before[part])) react();
    });
}
