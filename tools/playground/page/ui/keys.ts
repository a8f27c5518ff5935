// The arrow keys.
import type { KeyboardEvent } from 'react';

const ways: Partial<Record<string, [number, number]>> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The direction on screen, if it is an arrow key. That then does nothing else. */
export function arrowOf(event: KeyboardEvent) {
    const way = ways[event.key];
    if (way) {
        event.preventDefault();
        event.stopPropagation();
    }
    return way;
}
