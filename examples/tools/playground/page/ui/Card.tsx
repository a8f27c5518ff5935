// One node on the canvas.
import { Handle, Position, useUpdateNodeInternals } from '@xyflow/react';
import { memo, useEffect, useRef } from 'react';
import type { GraphNode } from '../model';
import { useStudio } from '../state';
import type { State } from '../state';
import { editor } from '../studio';
import { placeOf } from '../text';
import { showThumbnail, thumbnailSide } from '../thumbnails';
import { Value } from './Value';

/** A card shows the arguments that are written. The controls have the rest. */
export const rowsOf = ({ slots }: GraphNode) => slots.flatMap(({ expression }, k) => (expression ? [k] : []));
export const sizeOf = (node: GraphNode) => ({ width: 230, height: (hasThumbnail(node) ? 72 : 40) + 26 * rowsOf(node).length + 6 });
const hasThumbnail = ({ expression }: GraphNode) => expression.numbers.length === 0;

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
    const rows = node ? rowsOf(node) : [];
    const layout = String(rows);
    const measureHandles = useUpdateNodeInternals();
    useEffect(() => measureHandles(id), [measureHandles, id, layout]);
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
            {rows.map((k) => (
                <div className="row" key={k}>
                    {node.expression.form !== 'parameter' && node.slots[k].argument.kind !== 'word' && <Handle type="target" id={String(k)} position={Position.Left} />}
                    {node.info && <span className="name">{node.slots[k].argument.name}</span>}
                    <Value model={model} node={node} k={k} />
                </div>
            ))}
            {cause && <p className="problem">{cause}</p>}
        </div>
    );
});
