// A parsed graph as nodes. Each call is a node, and what is only numbers stays inside the node that takes it.
import type { Argument, ArgumentRole, Definition, Expression, Extent, GraphDocument, NodeInfo, NodeRole } from './library';

/** One argument of a node, or the value of a statement that calls nothing. */
export interface Slot {
    argument: Argument;
    /** It is missing if the argument is left out. */
    expression?: Expression;
    /** The node that feeds it. */
    source?: GraphNode;
}

export interface GraphNode {
    /** The statement's name and the arguments that lead here, so it lasts while values change. */
    id: string;
    index: number;
    expression: Expression;
    statement: Definition;
    /** Only the outermost node of a statement has one. */
    name?: string;
    /** A parameter, a plain number and a second name for something have none. */
    info?: NodeInfo;
    slots: Slot[];
    /** Whether an operator takes it, so that what replaces it may need brackets. */
    isOperand: boolean;
    /** How many of its own units one unit of the picture is. */
    zoom: number;
}

export const plainArgument: Argument = {
    name: 'value', kind: 'field', help: '', fallback: null, low: null, high: null, words: [], optional: false, byName: false, repeats: false,
    role: 'none', first: 1, share: 0,
};

/** The place of a node's argument that has this role, or -1. */
export const placeOfRole = (info: NodeInfo | undefined, wanted: ArgumentRole) => info?.arguments.findIndex(({ role }) => role === wanted) ?? -1;
export const hasRole = (info: NodeInfo | undefined, role: ArgumentRole) => placeOfRole(info, role) >= 0;

export const isFractal = (info?: NodeInfo) => hasRole(info, 'gain');
export const isOperator = (info?: NodeInfo) => info !== undefined && info.spelling !== 'function' && info.spelling !== 'list';
export const takesField = ({ kind }: Argument) => kind === 'field' || kind === 'scalar_field' || kind === 'node';

export class Model {
    /** A node comes after those that feed it. */
    readonly nodes = new Map<string, GraphNode>();
    private readonly inline: boolean[] = [];

    constructor(readonly text: string, readonly document: GraphDocument, readonly table: Map<string, NodeInfo>) {
        const { expressions, definitions } = document;
        for (const e of expressions) {
            const spelling = table.get(e.node)?.spelling;
            const ofInline = e.operands.every((operand) => this.inline[operand]);
            if (e.form === 'name') this.inline.push(e.target === 0);
            else if (e.form !== 'call') this.inline.push(ofInline);
            else this.inline.push(spelling === 'constant' || (spelling !== 'function' && ofInline && e.numbers.length > 0));
        }

        // A chain of operators is as deep as it is long, so this walks down with a list and does not recurse.
        const byIndex = new Map<number, GraphNode>();
        for (const statement of definitions.slice(1)) {
            const found = [this.nodeAt(statement.root, statement.name, statement, false)];
            for (const node of found) {
                byIndex.set(node.index, node);
                if (!node.info) continue;
                node.expression.operands.forEach((operand, k) => {
                    if (operand < 0 || this.inline[operand] || expressions[operand].form === 'name') return;
                    const id = node.id.length < 200 ? `${node.id}.${k}` : `${statement.name}.n${found.length}`;
                    found.push(this.nodeAt(operand, id, statement, isOperator(node.info)));
                });
            }
        }
        const all = [...byIndex.values()].sort((a, b) => a.index - b.index);
        for (const node of all) {
            this.nodes.set(node.id, node);
            node.slots.forEach((slot, k) => {
                const e = slot.expression;
                if (e?.form === 'name') slot.source = byIndex.get(definitions[e.target].root);
                else if (node.info) slot.source = byIndex.get(node.expression.operands[k]);
            });
        }
        for (const node of all.reverse()) {
            node.slots.forEach(({ source }, k) => {
                if (source) source.zoom = node.zoom * (k === 0 ? this.factorOf(node) : 1);
            });
        }
    }

    private nodeAt(index: number, id: string, statement: Definition, isOperand: boolean): GraphNode {
        const { expressions, parameters } = this.document;
        const expression = expressions[index];
        const node = { id, index, expression, statement, isOperand, zoom: 1, name: index === statement.root ? statement.name : undefined };
        if (expression.form === 'parameter') {
            const { value, low, high } = parameters[expression.target];
            const limit = (end: number) => (end < 0 ? null : expressions[end].numbers.at(0) ?? null);
            return { ...node, slots: [{ argument: { ...plainArgument, kind: 'number', low: limit(low), high: limit(high) }, expression: expressions[value] }] };
        }
        const info = this.inline[index] || expression.form === 'name' ? undefined : this.table.get(expression.node);
        if (!info) return { ...node, slots: [{ argument: plainArgument, expression }] };
        const repeated = info.arguments.find(({ repeats }) => repeats) ?? plainArgument;
        const slots = expression.operands.map((operand, k) =>
            ({ argument: info.arguments.at(k) ?? repeated, expression: operand < 0 ? undefined : expressions[operand] }));
        return { ...node, info, slots };
    }

    private factorOf({ slots }: GraphNode) {
        const slot = slots.find(({ argument: { role } }) => role === 'zoom' || role === 'frequency');
        return Math.abs(slot?.expression?.numbers[0] ?? 1) || 1;
    }

    written({ from, to }: Extent) {
        return this.text.slice(from, to);
    }

    /** The text of a call of the node that the library offers for a purpose. */
    call(role: NodeRole, ...given: string[]) {
        return `${[...this.table.values()].find((info) => info.role === role)?.name}(${given.join(', ')})`;
    }

    /** The nodes and all that feeds them, directly or not. It does not look behind a node that `stops` it. */
    upstream(ids: string[], stops?: (node: GraphNode) => boolean) {
        const found = new Set(ids.flatMap((id) => this.nodes.get(id) ?? []));
        for (const node of found) for (const { source } of stops?.(node) ? [] : node.slots) if (source) found.add(source);
        return found;
    }

    /** The innermost node that is written around a place in the text. */
    nodeAround(place: number) {
        for (const node of this.nodes.values()) {
            const { from, to } = extentOf(node);
            if (from <= place && place <= to) return node;
        }
        return undefined;
    }

    get usesTime() {
        return this.document.definitions[0].used;
    }

    get time() {
        return this.document.expressions[0].numbers[0];
    }
}

export const extentOf = (node: GraphNode): Extent => (node.name && node.statement.written) || node.expression;
