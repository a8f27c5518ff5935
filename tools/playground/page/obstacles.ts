// The obstacles in a graph that can be drawn in the picture of a flow.
import type { Expression } from './library';
import type { GraphNode, Model } from './model';

/** Whether a node reads its fields at other places than its own point. */
const movesPoint = ({ info }: GraphNode) => info?.group === 'Domain' || info?.group === 'Fractals';

/** Where an argument's numbers are written: in the node itself, or in the statement that it names. */
function homeOf(node: GraphNode, k: number): { id: string; k: number; written?: Expression } {
    const { source } = node.slots[k];
    return source && !source.info ? homeOf(source, 0) : { id: node.id, k, written: source ? undefined : node.slots[k].expression };
}

/** The nodes that are read at the output's own point. */
function inPlace(model: Model, output: string) {
    const found = new Set([model.nodes.get(output) ?? []].flat());
    for (const node of found) for (const { source } of movesPoint(node) ? [] : node.slots) if (source) found.add(source);
    return [...found];
}

/** The expressions of the distance fields that the flow slides around. */
export const solidsOf = (model: Model, output: string) =>
    inPlace(model, output).flatMap(({ info, slots }) => (info?.name === 'boundary' ? slots[1].source?.index ?? [] : []));

/** The spheres that can be dragged, because their centres are plain lists of numbers. */
export function ballsOf(model: Model, output: string) {
    return inPlace(model, output).filter(({ info }) => info?.name === 'sphere').flatMap((sphere) => {
        const { id, k, written } = homeOf(sphere, 0);
        const radius = sphere.slots[1].expression?.numbers ?? [];
        const isPlain = written?.form === 'list' && written.numbers.length >= 2;
        return isPlain && radius.length === 1 ? [{ id, k, centre: written.numbers, radius: radius[0] }] : [];
    });
}
