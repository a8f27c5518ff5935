// What each action on a node does to the text. Only the part concerned changes, so comments and order survive.
import { ChangeSet, Text } from '@codemirror/state';
import type { Definition, Expression, Extent, NodeInfo } from './library';
import { hasRole, isFractal, isOperator, placeOfRole, takesField } from './model';
import type { GraphNode, Model } from './model';
import { digits, frequencyFor, noiseFor, plainValue, starter } from './starters';
import type { Place } from './starters';

export interface Change extends Extent {
    insert: string;
}

/** It throws an error with the reason if it can't be done. */
export type Edit = (model: Model) => Change[];

export const changed = (text: string, changes: Change[]) => ChangeSet.of(changes, text.length).apply(Text.of(text.split('\n'))).toString();
const insertion = (at: number, insert: string): Change => ({ from: at, to: at, insert });
const replacement = ({ from, to }: Extent, insert: string): Change => ({ from, to, insert });
const bracketed = (text: string) => (/^-?[\w.]+$/.test(text) ? text : `(${text})`);

/** Only brackets let a statement go on past the end of a line. */
function breaksLine(text: string) {
    let depth = 0;
    for (const [sign] of text.replace(/(#|\/\/).*/g, '').matchAll(/[()[\]\n]/g)) {
        if (sign === '\n' && depth === 0) return true;
        depth += Number('(['.includes(sign)) - Number(')]'.includes(sign));
    }
    return false;
}

const onItsOwn = (text: string) => (breaksLine(text) ? `(${text})` : text);

function nodeOf(model: Model, id: string) {
    const node = model.nodes.get(id);
    if (!node) throw new Error('That node is no longer in the graph.');
    return node;
}

const onNode = (id: string, edit: (node: GraphNode, model: Model) => Change[]): Edit => (model) => edit(nodeOf(model, id), model);

export function freshName(model: Model, stem: string) {
    const base = /^\w+$/.test(stem) ? stem : 'part';
    let count = 1;
    while (model.document.definitions.some(({ name }) => name === `${base}_${count}`)) ++count;
    return `${base}_${count}`;
}

/** A statement with the comments above it and beside it. Those above the first one are about the whole graph. */
function paragraphOf(model: Model, statement: Definition): Extent {
    const { from, to } = statement.written ?? { from: 0, to: 0 };
    const lines = model.text.slice(0, from).split('\n');
    let start = from;
    if (statement !== model.document.definitions[1] && lines.at(-1)?.trim() === '') {
        do start -= (lines.pop() ?? '').length + 1;
        while (/^\s*(#|\/\/)/.test(lines.at(-1) ?? ''));
        ++start;
    }
    return { from: start, to: to + (/^[ \t]*(;|((#|\/\/).*)?\n?)/.exec(model.text.slice(to))?.[0].length ?? 0) };
}

const firstStatement = ({ document: { start }, text }: Model, line: string) =>
    insertion(start, `${start > 0 && text[start - 1] !== '\n' ? '\n' : ''}${line}\n`);

export const append = (line: string): Edit => ({ text }) => [insertion(text.length, `${/[^\n]$/.test(text) ? '\n' : ''}${line}\n`)];

export const setSeed = (seed: string): Edit => (model) =>
    [model.document.seed ? replacement(model.document.seed, seed) : firstStatement(model, `seed ${seed}`)];

export const setTime = (time: string): Edit => (model) => {
    const { value } = model.document.parameters[0];
    return [value < 0 ? firstStatement(model, `param time = ${time}`) : replacement(model.document.expressions[value], time)];
};

export const setArgument = (id: string, k: number, text: string) => onNode(id, ({ slots, info, expression: call }, model) => {
    const { argument, expression } = slots[k];
    // In brackets, the library refuses 0,5 with advice. Without them it might read two arguments.
    const isList = argument.kind === 'vector' && /^[^[(]*, /.test(text);
    const value = isList ? `[${text}]` : isOperator(info) || /^[^[(]*,/.test(text) ? bracketed(text) : text;
    if (expression) return [replacement(expression, value)];
    const last = Math.max(...slots.map((slot) => slot.expression?.to ?? -1));
    if (last < 0) return [insertion(model.text.indexOf('(', call.at) + 1, `${argument.name} = ${value}`)];
    return [insertion(last, `, ${argument.name} = ${value}`)];
});

/** Changes the numbers of a vector. Those that stay the same keep their spelling. */
export const changeVector = (id: string, k: number, change: (old: number[]) => number[]) => onNode(id, ({ slots }, model) => {
    const list = slots[k].expression;
    if (list?.form !== 'list') throw new Error('That vector is no longer in the graph.');
    return change(list.numbers).flatMap((x, a) =>
        (x === list.numbers[a] ? [] : [replacement(model.document.expressions[list.operands[a]], String(Number(x.toPrecision(12))))]));
});

/** Adds one more of an argument that repeats, after argument k. */
export const addAfter = (id: string, k: number, text: string) =>
    onNode(id, ({ slots, expression }) => [insertion(slots[k].expression?.to ?? expression.to, `, ${text}`)]);

/** Takes out an argument, and keeps the comments around it. */
export const removeArgument = (id: string, k: number) => onNode(id, ({ slots, expression: call }, model) => {
    const gone = slots[k].expression;
    if (!gone) return [];
    const before = Math.max(...slots.map(({ expression }) => (expression && expression.to <= gone.from ? expression.to : -1)));
    const from = before < 0 ? model.text.indexOf('(', call.at) + 1 : before;
    const to = gone.to + (before < 0 ? /^\s*,\s*/.exec(model.text.slice(gone.to))?.[0].length ?? 0 : 0);
    return [replacement({ from, to }, (model.text.slice(from, gone.from).match(/\s*(#|\/\/).*\n/g) ?? []).join(''))];
});

/** Moves a number into a new parameter, which has the argument's name if that is free. */
export const makeParameter = (id: string, k: number, value: string, low: number, high: number) => onNode(id, (node, model) => {
    const { name: wanted } = node.slots[k].argument;
    const isFree = wanted.length > 1 && !model.table.has(wanted) && model.document.definitions.every(({ name }) => name !== wanted);
    const name = isFree ? wanted : freshName(model, wanted);
    const line = `param ${name} = ${value} in ${digits(low)} to ${digits(high)}\n`;
    return [insertion(paragraphOf(model, node.statement).from, line), ...setArgument(id, k, name)(model)];
});

/** The nodes that take the same arguments by position, such as the other bases. */
export function alternatives(info: NodeInfo, table: Map<string, NodeInfo>) {
    const signature = (n: NodeInfo) => String([n.group, n.spelling, isFractal(n), n.arguments.filter((a) => !a.byName).map((a) => a.name)]);
    return info.spelling === 'function' ? [...table.values()].filter((other) => signature(other) === signature(info)) : [info];
}

/** Calls another node in its place. Options that the other does not have are dropped. */
export function swap({ id, slots }: GraphNode, other: NodeInfo): Edit[] {
    const dropped = slots.flatMap(({ argument }, k) => (other.arguments.some(({ name }) => name === argument.name) ? [] : [removeArgument(id, k)]));
    return [...dropped.reverse(), onNode(id, ({ expression: { at } }, { text }) => [replacement({ from: at, to: text.indexOf('(', at) }, other.name)])];
}

/** Renames a statement wherever it is used, or gives an inner node a statement of its own. */
export const rename = (id: string, name: string) => onNode(id, (node, model) => {
    if (!/^[A-Za-z_]\w*$/.test(name)) throw new Error('A name is made of ASCII letters, digits and underscores.');
    const { expressions, definitions } = model.document;
    if (!node.name) {
        const statement = `${name} = ${onItsOwn(model.written(node.expression))}\n`;
        return [insertion(paragraphOf(model, node.statement).from, statement), replacement(node.expression, name)];
    }
    const uses = expressions.filter(({ form, target }) => form === 'name' && definitions[target] === node.statement);
    return [node.statement, ...uses].map(({ at }) => replacement({ from: at, to: at + node.statement.name.length }, name));
});

/** What fed an argument stays in the graph, under a name of its own. */
const keepSource = (id: string, k: number) => onNode(id, ({ slots }, model) => {
    const { source } = slots[k];
    return source && !source.name ? rename(source.id, freshName(model, source.expression.node))(model) : [];
});

export function connect(sourceId: string, id: string, k: number): Edit[] {
    let name = '';
    const nameSource = onNode(sourceId, (source, model) => {
        if (model.upstream([sourceId]).has(nodeOf(model, id))) throw new Error('That wire would make a loop.');
        name = source.name ?? freshName(model, source.expression.node);
        return source.name ? [] : rename(sourceId, name)(model);
    });
    // A name must be defined above its use.
    const moveUp = onNode(id, ({ statement }, model) => {
        const late = [...model.upstream([name])].filter((node) => node.name && node.statement.at > statement.at);
        const paragraphs = late.map((node) => paragraphOf(model, node.statement)).sort((a, b) => a.from - b.from);
        const moved = paragraphs.map((extent) => model.written(extent).replace(/\n?$/, '\n')).join('');
        return [insertion(paragraphOf(model, statement).from, moved), ...paragraphs.map((extent) => replacement(extent, ''))];
    });
    return [nameSource, moveUp, keepSource(id, k), (model) => setArgument(id, k, name)(model)];
}

export const disconnect = (id: string, k: number, dimensions: number): Edit[] =>
    [keepSource(id, k), onNode(id, ({ slots }, model) => setArgument(id, k, plainValue(slots[k].argument, dimensions))(model))];

/** Puts one of a node's arguments in the node's place. */
function bypass(node: GraphNode, kept: Expression, model: Model): Change[] {
    const loose = (node.isOperand && kept.form === 'call' && isOperator(model.table.get(kept.node))) || breaksLine(model.written(kept));
    return [replacement({ from: node.expression.from, to: kept.from }, loose ? '(' : ''),
        replacement({ from: kept.to, to: node.expression.to }, loose ? ')' : '')];
}

/** Its first wire takes its place. A statement with none goes if nothing uses it. */
const takeOut = (id: string) => onNode(id, (node, model) => {
    const kept = node.info && node.slots.find(({ source }) => source)?.expression;
    if (kept) return bypass(node, kept, model);
    if (node.name && !node.statement.used) return [replacement(paragraphOf(model, node.statement), '')];
    if (node.info) return [replacement(node.expression, '0')];
    throw new Error(`${node.statement.name} is still in use. Remove its wires first.`);
});

/** What fed its other wires stays in the graph. */
export const remove = ({ id, info, slots }: GraphNode): Edit[] =>
    [...slots.flatMap(({ source }, k) => (info && source ? [keepSource(id, k)] : [])).slice(1), takeOut(id)];

/** The argument that a new node's main input goes to, or -1. */
export function inputOf(info: NodeInfo) {
    const named = placeOfRole(info, 'input');
    return named >= 0 ? named : info.arguments.findIndex((a) => takesField(a) && a.kind !== 'node' && !a.optional);
}

function callOf(model: Model, info: NodeInfo, input: string, { centre, span }: Place, options = '') {
    const place = { centre: [...centre, 0, 0].slice(0, Math.max(centre.length, info.fewestDimensions)), span };
    const each = info.arguments.flatMap((a, k) => (k === inputOf(info) ? [input] : a.optional && !a.repeats ? [] : [starter(model, a, place)]));
    if (info.spelling === 'constant') return info.name;
    if (info.spelling === 'list') return `[${input}, 0]`;
    if (info.spelling === 'infix') return `${input} ${info.name} ${each[1]}`;
    return info.spelling === 'prefix' ? `${info.name[0]}${input}` : `${info.name}(${each.join(', ')}${options})`;
}

/** A new statement, with features that suit the picture. */
export const addNode = (info: NodeInfo, name: string, place: Place): Edit => (model) => {
    const noise = noiseFor(model, place);
    const frequency = info.arguments.find(({ role }) => role === 'frequency');
    const call = frequency ? callOf(model, info, model.call('noise'), place, `, ${frequency.name} = ${frequencyFor(place)}`)
        : callOf(model, info, hasRole(info, 'vectors') ? model.call('curl', noise) : noise, place);
    return append(`${name} = ${info.group === 'Cores' && info.arguments[0].kind === 'seed' ? noiseFor(model, place, call) : call}`)(model);
};

/** Passes a node's result through a new node. */
export const wrap = (id: string, info: NodeInfo, place: Place) => onNode(id, (node, model) => {
    const old = model.written(node.expression);
    const call = callOf(model, info, isOperator(info) && isOperator(node.info) ? bracketed(old) : old, place);
    return [replacement(node.expression, node.isOperand && isOperator(info) ? bracketed(call) : call)];
});

/** Makes the noise that feeds an output change with time. */
export const animate = (output: string, speed: number): Edit => (model) => {
    const scalesCore = ({ info, slots }: GraphNode) => info?.role === 'scale' && slots[0].source?.info?.group === 'Cores';
    const noises = [...model.upstream([output])].filter((node) => isFractal(node.info) || scalesCore(node));
    const inner = model.upstream(noises.flatMap(({ slots }) => slots.flatMap(({ source }) => source?.id ?? [])));
    const outermost = noises.filter((node) => !inner.has(node));
    if (outermost.length === 0) throw new Error('This output has no fractal or scaled noise to animate. Use time in its text.');
    const opening = model.call('churn').slice(0, -1);
    return outermost.flatMap(({ expression: { from, to } }) => [insertion(from, opening), insertion(to, `, ${digits(speed)} * time)`)]);
};

/** The nodes that move a field with time. */
export function animations(model: Model) {
    const { expressions } = model.document;
    const timed = new Set([expressions[0]]);
    for (const e of expressions) if (e.operands.some((operand) => timed.has(expressions[operand]))) timed.add(e);
    return [...model.nodes.values()].filter(({ slots }) =>
        slots.some(({ argument, expression }) => argument.role === 'time' && expression && timed.has(expression)));
}

export const stopAnimations: Edit = (model) =>
    animations(model).flatMap((node) => (node.slots[0].expression ? bypass(node, node.slots[0].expression, model) : []));

/** With no gain, only the first octave of each fractal is left. */
export const firstOctaves: Edit = (model) => [...model.nodes.values()].flatMap(({ id, info }) =>
    (isFractal(info) ? setArgument(id, placeOfRole(info, 'gain'), '0')(model) : []));
