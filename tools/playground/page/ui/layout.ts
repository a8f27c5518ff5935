// Where the cards of the node view go.
import { Graph, layout } from '@dagrejs/dagre';
import type { Edge, Node } from '@xyflow/react';
import type { Geometry } from './Card';

/** The layout's time grows with the columns that wires cross, so this many of those guide it. */
const mostCrossed = 300;

/** The cards' sizes and the wires. Each card comes after those that feed it, and the wires are in the order of their targets. */
export interface Outline {
    cards: Geometry[];
    wires: Edge[];
}

/** The shortest wires. Each card that feeds another has one among them, which joins it to the next column. */
export function guiding(wires: Edge[]) {
    const columns = new Map<string, number>();
    const columnOf = (id: string) => columns.get(id) ?? 0;
    for (const { source, target } of wires.toReversed()) columns.set(source, Math.max(columnOf(source), columnOf(target) + 1));
    const length = ({ source, target }: Edge) => columnOf(source) - columnOf(target);
    const joined = new Set<string>();
    let crossed = 0;
    return wires.toSorted((a, b) => length(a) - length(b))
        .filter((wire) => (joined.has(wire.source) ? (crossed += length(wire)) <= mostCrossed : joined.add(wire.source)));
}

export function arranged({ cards, wires }: Outline): Node[] {
    const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 16, ranksep: 44, ranker: 'tight-tree' });
    // Names such as __proto__ are not safe as keys, and numbers are.
    const keys = new Map(cards.map(({ id }, i) => [id, String(i)]));
    cards.forEach(({ width, height }, i) => graph.setNode(String(i), { width, height }));
    const guides = new Set(guiding(wires));
    for (const { source, target } of wires.filter((wire) => guides.has(wire))) graph.setEdge(keys.get(source) ?? '', keys.get(target) ?? '', {});
    if (cards.length > 0) layout(graph);
    const bottom = (graph.graph() as { height: number }).height; // Mirrored, a node's first input is mostly above its second.
    return cards.map((card, i) => {
        const { x, y } = graph.node(String(i)) as { x: number; y: number };
        return { ...card, type: 'card', data: {}, position: { x: x - card.width / 2, y: bottom - y - card.height / 2 } };
    });
}
