// The obstacles in a graph that can be drawn in the picture of a flow.
import type { Expression } from './library';
import { placeOfRole } from './model';
import type { GraphNode, Model } from './model';

/** Whether a node reads its fields at other places than its own point. */
const movesPoint = ({ info }: GraphNode) => info?.group === 'Domain' || info?.group === 'Fractals';

/** Where an argument's numbers are written: in the node itself, or in the statement that it names. */
function homeOf(node: GraphNode, k: number): { id: string; k: number; written?: Expression } {
    const { source } = node.slots[k];
    return source && !source.info ? homeOf(source, 0) : { id: node.id, k, written: source ? undefined : node.slots[k].expression };
}

/** The nodes that are read at the output's own point. */
const inPlace = (model: Model, output: string) => [...model.upstream([output], movesPoint)];

/** The expressions of the distance fields that the flow slides around. */
export const solidsOf = (model: Model, output: string) =>
    inPlace(model, output).flatMap(({ slots }) => slots.find(({ argument }) => argument.role === 'solid')?.source?.index ?? []);

/** The balls that can be dragged, because their centres are plain lists of numbers. */
export function ballsOf(model: Model, output: string) {
    return inPlace(model, output).filter(({ info }) => info?.role === 'ball').flatMap((ball) => {
        const { id, k, written } = homeOf(ball, placeOfRole(ball.info, 'place'));
        const radius = ball.slots[placeOfRole(ball.info, 'length')].expression?.numbers ?? [];
        const isPlain = written?.form === 'list' && written.numbers.length >= 2;
        return isPlain && radius.length === 1 ? [{ id, k, centre: written.numbers, radius: radius[0] }] : [];
    });
}
