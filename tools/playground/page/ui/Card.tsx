// One node on the canvas.
import { Handle, Position } from '@xyflow/react';
import type { Node } from '@xyflow/react';
import { memo, useEffect, useRef } from 'react';
import type { GraphNode } from '../model';
import { useStudio } from '../state';
import type { State } from '../state';
import { editor } from '../studio';
import { placeOf } from '../text';
import { showThumbnail, thumbnailSide } from '../thumbnails';
import { Value } from './Value';

/** A card shows the arguments that are written. The controls have the rest. */
const rowsOf = ({ slots }: GraphNode) => slots.flatMap(({ expression }, k) => (expression ? [k] : []));
const hasThumbnail = ({ expression }: GraphNode) => expression.numbers.length === 0;
const takesWire = ({ expression, slots }: GraphNode, k: number) => expression.form !== 'parameter' && slots[k].argument.kind !== 'word';

export type Geometry = Required<Pick<Node, 'id' | 'width' | 'height' | 'handles'>>;

/** These follow style.css. With them the canvas need not draw a card that is out of sight in order to measure it. */
export function geometryOf(node: GraphNode): Geometry {
    const [width, head, row, dot] = [230, hasThumbnail(node) ? 72 : 40, 26, 12];
    const at = (x: number, y: number) => ({ x: x - dot / 2, y: y + 1 - dot / 2, width: dot, height: dot });
    const inputs = rowsOf(node).flatMap((k, i) =>
        (takesWire(node, k) ? [{ id: String(k), type: 'target' as const, position: Position.Left, ...at(1, head + row * (i + 0.5)) }] : []));
    const handles = [{ type: 'source' as const, position: Position.Right, ...at(width - 1, head / 2) }, ...inputs];
    return { id: node.id, width, height: head + row * rowsOf(node).length + 6, handles };
}

function Thumbnail({ id }: { id: string }) {
    const canvas = useRef<HTMLCanvasElement>(null);
    useEffect(() => (canvas.current ? showThumbnail(canvas.current, id) : undefined), [id]);
    return <canvas ref={canvas} width={thumbnailSide} height={thumbnailSide} />;
}

function causeAt({ model, problem, drawingProblem, unreadable }: State, id: string) {
    const found = unreadable ? null : problem ?? drawingProblem;
    return found && model?.nodeAround(placeOf(editor.state.doc, found) ?? -1)?.id === id ? found.cause : undefined;
}

/** All that a card shows, so that an edit elsewhere does not draw it again. */
function looksOf({ model }: State, id: string) {
    const node = model?.nodes.get(id);
    const each = node?.slots.map(({ expression, source }) => (source && !source.name ? source.expression.node : expression && model?.written(expression)));
    return JSON.stringify([node?.expression.node, node?.slots[0]?.argument.low, node?.slots[0]?.argument.high, each]);
}

export const Card = memo(function Card({ id }: { id: string }) {
    useStudio((state) => looksOf(state, id));
    const cause = useStudio((state) => causeAt(state, id));
    const { model } = useStudio.getState();
    const node = model?.nodes.get(id);
    if (!model || !node) return null;
    return (
        <div className={cause ? 'card wrong' : 'card'}>
            <div className={hasThumbnail(node) ? 'head tall' : 'head'}>
                {hasThumbnail(node) && <Thumbnail id={id} />}
                <div>
                    <b>{node.name ?? node.expression.node}</b>
                    {node.name && node.info && <i> {node.info.name}</i>}
                    {hasThumbnail(node) && <p className="help">{node.info?.help}</p>}
                </div>
                <Handle type="source" position={Position.Right} />
            </div>
            {rowsOf(node).map((k) => (
                <div className="row" key={k}>
                    {takesWire(node, k) && <Handle type="target" id={String(k)} position={Position.Left} />}
                    {node.info && <span className="name">{node.slots[k].argument.name}</span>}
                    <Value model={model} node={node} k={k} />
                </div>
            ))}
            {cause && <p className="problem">{cause}</p>}
        </div>
    );
});
