// The graph as nodes and wires. It is laid out afresh when its shape changes.
import { Background, ControlButton, Controls, getNodesBounds, getViewportForBounds, ReactFlow, ReactFlowProvider, useReactFlow } from '@xyflow/react';
import type { Node, NodeProps } from '@xyflow/react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { connect, disconnect, remove } from '../edits';
import type { Model } from '../model';
import { now, update, useStudio } from '../state';
import { edit } from '../studio';
import { outputOf } from '../view';
import { Card, geometryOf } from './Card';
import { dimensionsNow } from './Controls';
import { arranged } from './layout';
import type { Outline } from './layout';
import { Palette } from './Palette';

const mostNodes = 300;
const mostArguments = 2000;
const nodeTypes = { card: ({ id }: NodeProps) => <Card id={id} /> };

const fits = ({ nodes }: Model) =>
    nodes.size <= mostNodes && [...nodes.values()].reduce((sum, { slots }) => sum + slots.length, 0) <= mostArguments;

function outlineOf(model?: Model) {
    const all = model && fits(model) ? [...model.nodes.values()] : [];
    return JSON.stringify({
        cards: all.map(geometryOf),
        wires: all.flatMap(({ id, slots }) => slots.flatMap(({ source }, k) =>
            (source ? [{ id: `${id}:${k}`, source: source.id, target: id, targetHandle: String(k) }] : []))),
    } satisfies Outline);
}

/** The viewport that has these cards in its middle, and shows them whole unless a zoom is given. */
const showing = (cards: Node[], pane: HTMLElement | null, zoom?: number) =>
    getViewportForBounds(getNodesBounds(cards), pane?.clientWidth ?? 1, pane?.clientHeight ?? 1, zoom ?? 0, zoom ?? 1, { x: '2%', y: '3%' });

function Canvas() {
    const model = useStudio((state) => state.model);
    const selected = useStudio((state) => state.selected);
    const opened = useStudio((state) => state.opened);
    const unreadable = useStudio((state) => state.unreadable);
    const isCurrent = useStudio((state) => state.model?.text === state.text);
    const outline = useMemo(() => outlineOf(model), [model]);
    const placed = useMemo(() => {
        const parsed = JSON.parse(outline) as Outline;
        return { nodes: arranged(parsed), edges: parsed.wires };
    }, [outline]);
    const [moved, setMoved] = useState({ from: placed, nodes: placed.nodes });
    const [large, setLarge] = useState(false);
    const [wire, setWire] = useState<string>();
    const base = moved.from === placed ? moved.nodes : placed.nodes;
    const nodes = useMemo(() => base.map((node): Node => ({ ...node, selected: node.id === selected })), [base, selected]);
    const edges = useMemo(() => placed.edges.map((edge) => ({ ...edge, selected: edge.id === wire })), [placed, wire]);

    const flow = useReactFlow();
    const holder = useRef<HTMLDivElement>(null);
    const [width, setWidth] = useState(0);
    const clicked = useRef<string>(undefined);
    const fitted = useRef('');
    useEffect(() => {
        const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
        if (holder.current) observer.observe(holder.current);
        return () => observer.disconnect();
    }, []);

    // The canvas follows a node that was chosen elsewhere. A new project shows whole, or its output if it is large.
    useEffect(() => {
        const chosen = placed.nodes.filter(({ id }) => id === selected);
        const layout = `${opened} ${width} ${large}`;
        const isNew = fitted.current !== layout && isCurrent;
        if (width === 0 || placed.nodes.length === 0 || !(isNew || (chosen.length > 0 && clicked.current !== selected))) return;
        fitted.current = layout;
        const { good, view } = now();
        const shown = good && outputOf(view, good.document)?.name;
        const output = placed.nodes.find(({ id }) => id === shown) ?? placed.nodes[0];
        const whole = showing(placed.nodes, holder.current);
        if (chosen.length > 0) void flow.setViewport(showing(chosen, holder.current, Math.max(flow.getZoom(), 0.8)));
        else if (whole.zoom >= 0.4) void flow.setViewport(whole);
        else void flow.setViewport({ ...showing([output], holder.current, 0.7), x: width - 200 - 0.7 * output.position.x });
    }, [flow, placed, selected, opened, width, large, isCurrent]);

    const choose = (node?: string, edge?: string) => {
        clicked.current = node;
        update({ selected: node });
        setWire(edge);
    };

    function removeChosen() {
        const edge = placed.edges.find(({ id }) => id === wire);
        const node = model?.nodes.get(selected ?? '');
        if (edge) void edit(disconnect(edge.target, Number(edge.targetHandle), dimensionsNow()));
        else if (node) void edit(remove(node));
        choose();
    }

    return (
        <div className={large ? 'canvas large' : 'canvas'} ref={holder} inert={unreadable} tabIndex={-1} onKeyDown={({ key, target }) => {
            if ((key === 'Delete' || key === 'Backspace') && !(target instanceof HTMLInputElement)) removeChosen();
        }}>
            {model && !fits(model) && (
                <p className="missing">This view shows up to {mostNodes} nodes, with {mostArguments} arguments in all. The text and the controls still work.</p>
            )}
            {width > 0 && (
                <ReactFlow
                    nodes={nodes} edges={edges} nodeTypes={nodeTypes} forceColorMode="dark" minZoom={0.02} deleteKeyCode={null} onlyRenderVisibleElements
                    onNodesChange={(changes) => setMoved((old) => ({ from: placed, nodes: changes.applyTo(old.from === placed ? old.nodes : placed.nodes) }))}
                    onNodeClick={(_, { id }) => choose(id)} onEdgeClick={(_, { id }) => choose(undefined, id)} onPaneClick={() => choose()}
                    onConnect={({ source, target, targetHandle }) => void edit(connect(source, target, Number(targetHandle)))}
                >
                    <Background />
                    <Controls showInteractive={false} showFitView={false} position="top-right">
                        <ControlButton aria-label="Show all nodes" title="Show all nodes" onClick={() => void flow.setViewport(showing(base, holder.current))}>All</ControlButton>
                        <ControlButton className="enlarge" aria-label="Larger pane" title="Larger pane" aria-pressed={large} onClick={() => setLarge(!large)}>↕</ControlButton>
                    </Controls>
                </ReactFlow>
            )}
        </div>
    );
}

export function Nodes() {
    return (
        <section className="pane Nodes" aria-label="Nodes">
            <ReactFlowProvider><Canvas /></ReactFlowProvider>
            <Palette />
        </section>
    );
}
