// The graph as nodes and wires. It is laid out afresh when its shape changes.
import { Graph, layout } from '@dagrejs/dagre';
import { Background, Controls, ReactFlow, ReactFlowProvider, useReactFlow } from '@xyflow/react';
import type { Edge, Node, NodeProps } from '@xyflow/react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { connect, disconnect, remove } from '../edits';
import type { Model } from '../model';
import { update, useStudio } from '../state';
import { edit } from '../studio';
import { Card, geometryOf } from './Card';
import type { Geometry } from './Card';
import { dimensionsNow } from './Controls';
import { Palette } from './Palette';

const mostNodes = 300;
const mostArguments = 2000;
const mostGuidingWires = 6; // From one node. Each long wire slows the layout down.
const nodeTypes = { card: ({ id }: NodeProps) => <Card id={id} /> };

/** The cards' sizes and the wires. As text it is the same for as long as only values change. */
interface Outline {
    cards: Geometry[];
    wires: Edge[];
}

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

function arranged({ cards, wires }: Outline): Node[] {
    const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 16, ranksep: 44, ranker: 'tight-tree' });
    // Names such as __proto__ are not safe as keys, and numbers are.
    const keys = new Map(cards.map(({ id }, i) => [id, String(i)]));
    cards.forEach(({ width, height }, i) => graph.setNode(String(i), { width, height }));
    for (const wire of wires) {
        const [source, target] = [wire.source, wire.target].map((id) => keys.get(id) ?? '');
        if ((graph.outEdges(source)?.length ?? 0) < mostGuidingWires) graph.setEdge(source, target, {});
    }
    if (cards.length > 0) layout(graph);
    const bottom = (graph.graph() as { height: number }).height; // Mirrored, a node's first input is mostly above its second.
    return cards.map((card, i) => {
        const { x, y } = graph.node(String(i)) as { x: number; y: number };
        return { ...card, type: 'card', data: {}, position: { x: x - card.width / 2, y: bottom - y - card.height / 2 } };
    });
}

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

    // The canvas follows a node that was chosen elsewhere. A new project shows whole, or from its last node if it is large.
    useEffect(() => {
        const height = holder.current?.clientHeight ?? 0;
        const chosen = placed.nodes.find(({ id }) => id === selected);
        const isNew = fitted.current !== `${opened} ${width}` && isCurrent;
        if (width === 0 || placed.nodes.length === 0 || !(isNew || (chosen && clicked.current !== selected))) return;
        fitted.current = `${opened} ${width}`;
        const [right, bottom] = [Math.max(...placed.nodes.map((n) => n.position.x + (n.width ?? 0))), Math.max(...placed.nodes.map((n) => n.position.y + (n.height ?? 0)))];
        const whole = Math.min((0.96 * width) / right, (0.94 * height) / bottom, 1);
        const zoom = chosen ? Math.max(flow.getZoom(), 0.8) : whole < 0.4 ? 0.7 : whole;
        const focus = chosen ?? (whole < 0.4 ? placed.nodes.at(-1) : undefined);
        const [x, y] = focus ? [focus.position.x + 115, focus.position.y + (focus.height ?? 0) / 2] : [right / 2, bottom / 2];
        void flow.setViewport({ x: (chosen || !focus ? width / 2 : width - 120) - x * zoom, y: height / 2 - y * zoom, zoom });
    }, [flow, placed, selected, opened, width, isCurrent]);

    const choose = (node?: string, edge?: string) => {
        clicked.current = node;
        update({ selected: node });
        setWire(edge);
    };

    function removeChosen() {
        const edge = placed.edges.find(({ id }) => id === wire);
        if (edge) void edit(disconnect(edge.target, Number(edge.targetHandle), dimensionsNow()));
        else if (selected) void edit(remove(selected));
        choose();
    }

    return (
        <div className="canvas" ref={holder} inert={unreadable} tabIndex={-1} onKeyDown={({ key, target }) => {
            if ((key === 'Delete' || key === 'Backspace') && !(target instanceof HTMLInputElement)) removeChosen();
        }}>
            {model && !fits(model) && (
                <p className="missing">This view shows up to {mostNodes} nodes, with {mostArguments} arguments in all. The text and the controls still work.</p>
            )}
            {width > 0 && (
                <ReactFlow
                    nodes={nodes} edges={edges} nodeTypes={nodeTypes} forceColorMode="dark" minZoom={0.1} deleteKeyCode={null} onlyRenderVisibleElements
                    onNodesChange={(changes) => setMoved((old) => ({ from: placed, nodes: changes.applyTo(old.from === placed ? old.nodes : placed.nodes) }))}
                    onNodeClick={(_, { id }) => choose(id)} onEdgeClick={(_, { id }) => choose(undefined, id)} onPaneClick={() => choose()}
                    onConnect={({ source, target, targetHandle }) => void edit(connect(source, target, Number(targetHandle)))}
                >
                    <Background />
                    <Controls showInteractive={false} position="top-right" />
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
