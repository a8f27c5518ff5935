// The selected node's arguments with their help, or else the settings that shape the output on screen.
import type { ReactNode } from 'react';
import { addAfter, animate, animations, disconnect, makeParameter, remove, removeArgument, rename, setSeed, setTime, stopAnimations } from '../edits';
import type { Argument } from '../library';
import { hasRole, isOperator } from '../model';
import type { GraphNode, Model } from '../model';
import { digits, placeOf, starter } from '../starters';
import { look, now, update, useStudio } from '../state';
import { edit, pause, play } from '../studio';
import { outputOf } from '../view';
import { Box } from './Box';
import { CurveEditor } from './CurveEditor';
import { evenRange, rangeFor, Slider } from './Slider';
import { Choice, randomSeed, Value } from './Value';

const mostGroups = 40;
const mostRows = 100;

export function dimensionsNow() {
    const { good, view } = now();
    return (good && outputOf(view, good.document)?.dimensions) ?? 2;
}

function Row({ name, help, children }: { name: string; help?: string; children: ReactNode }) {
    return (
        <div className="setting">
            <div className="row"><span className="name" title={name}>{name}</span>{children}</div>
            {help && <p className="help">{help}</p>}
        </div>
    );
}

function Time({ model, output }: { model: Model; output?: string }) {
    const playing = useStudio((state) => state.playing);
    const { rate, span } = useStudio((state) => state.view);
    const time = playing ?? model.time;
    const set = (text: string, gesture?: object) => {
        update({ playing: undefined });
        return edit(setTime(text), gesture);
    };
    const start = async () => {
        if (model.usesTime || (output && await edit(animate(output, Number((span / 20 / rate).toPrecision(1)))))) play();
    };
    const turnOff = () => {
        update({ playing: undefined });
        void edit(stopAnimations);
    };
    const reach = 60 * rate * Math.max(Math.ceil(Math.abs(time) / 60 / rate), 1) || 60;
    return (
        <>
            <Row name="time">
                {playing === undefined ? <button onClick={() => void start()}>Play</button> : <button onClick={() => void pause()}>Pause</button>}
                {animations(model).length > 0 && <button onClick={turnOff}>Turn off</button>}
            </Row>
            {model.usesTime && (
                <Row name="">
                    <Slider label="time" value={time} range={evenRange(time < 0 ? -reach : 0, reach)} change={(value, gesture) => set(digits(value), gesture)} />
                    <Box label="time" text={playing === undefined ? String(time) : time.toFixed(1)} accept={set} />
                </Row>
            )}
        </>
    );
}

/** The arguments that are worth a control without being asked for. */
function tunable({ slots }: GraphNode) {
    return slots.slice(0, mostRows).flatMap(({ argument, expression, source }, k) => {
        const isNumber = !source && expression?.form !== 'name' && expression?.numbers.length === 1;
        const isUsual = !expression && (argument.role === 'gain' || argument.role === 'detail');
        return isUsual || (isNumber && argument.kind !== 'seed') ? [k] : [];
    });
}

function Overview({ model }: { model: Model }) {
    const view = useStudio((state) => state.view);
    // An output with a refused value is no field, but its controls must stay so that the value can be changed back.
    const lastShown = useStudio(({ good }) => good && outputOf(view, good.document)?.name);
    const output = model.nodes.has(lastShown ?? '') ? lastShown : model.document.definitions.at(-1)?.name;
    const feeding = model.upstream([output ?? '']);
    const all = [...model.nodes.values()];
    const groups = all.filter((node) =>
        feeding.has(node) && (node.info?.group === 'Cores' || hasRole(node.info, 'knot') || (node.info && tunable(node).length > 0)));
    const basis = groups.find(({ info }) => info?.group === 'Cores');
    const { seed } = model.document;
    return (
        <>
            <div className="group">
                {basis && <div className="basis"><Row name="basis" help={basis.info?.help}><Choice model={model} node={basis} /></Row></div>}
                {all.filter(({ expression }) => expression.form === 'parameter').map((node) => (
                    <Row key={node.id} name={node.statement.name}><Value model={model} node={node} k={0} /></Row>
                ))}
                <Row name="seed">
                    <button onClick={() => void edit(setSeed(randomSeed()))}>Shuffle</button>
                    <Box label="world seed" text={seed ? model.written(seed) : '0'} accept={(typed) => edit(setSeed(typed))} />
                </Row>
                <Time model={model} output={output} />
            </div>
            {groups.filter((node) => node !== basis || tunable(node).length > 0).slice(0, mostGroups).map((node) => (
                <div className="group" key={node.id}>
                    <div className="row">
                        <Choice model={model} node={node} />
                        <span className="help grow clipped">{isOperator(node.info) ? model.written(node.expression) : `in ${node.statement.name}`}</span>
                        <button aria-label={`More about ${node.expression.node} in ${node.statement.name}`} onClick={() => update({ selected: node.id })}>More</button>
                    </div>
                    {hasRole(node.info, 'knot') && <CurveEditor model={model} node={node} />}
                    {tunable(node).map((k) => (
                        <Row key={k} name={node.slots[k].argument.name} help={node.slots[k].argument.help}><Value model={model} node={node} k={k} /></Row>
                    ))}
                </div>
            ))}
            {groups.length > mostGroups && <p className="help">For the rest, select a node or put the cursor in its text.</p>}
        </>
    );
}

/** Offers to make a parameter of an argument that is a plain number. */
function Promotion({ model, node: { id, info, slots }, k }: { model: Model; node: GraphNode; k: number }) {
    const { argument, expression, source } = slots[k];
    const [value, ...more] = expression ? expression.numbers : [argument.fallback];
    if (!info || source || typeof value !== 'number' || more.length > 0 || /^(word|flag|seed)$/.test(argument.kind) || expression?.form === 'name') return null;
    const { low, high } = rangeFor(argument, value);
    const promote = () => void edit(makeParameter(id, k, expression ? model.written(expression) : digits(value), low, high));
    return <button aria-label={`Make ${argument.name} a parameter`} title="Make this a parameter" onClick={promote}>+</button>;
}

function Inspector({ model, node }: { model: Model; node: GraphNode }) {
    const { id, info, name, slots } = node;
    const repeated = slots.flatMap(({ argument, expression }, k) => (argument.repeats && expression ? [k] : []));
    const last = repeated.at(-1);
    // A curve's options come after all its knots.
    const rows = [...slots.entries()].slice(0, mostRows).sort(([, a], [, b]) => Number(a.argument.byName) - Number(b.argument.byName));
    // Where an argument is a choice of nodes, a new call starts with the first two.
    const another = (a: Argument) => (a.kind === 'node' ? a.words[2] : starter(model, a, placeOf(now().view, dimensionsNow(), node)));
    const renameTo = async (typed: string) => {
        const done = await edit(rename(id, typed));
        if (done && now().view.output === name) look({ output: typed });
        if (done) update({ selected: typed });
        return done;
    };
    return (
        <>
            <div className="bar">
                <button onClick={() => update({ selected: undefined })}>‹ All controls</button>
                <button onClick={() => void edit(remove(node)).then((done) => done && update({ selected: undefined }))}>Remove</button>
                {name && node.statement.shapes.length > 0 && <button onClick={() => look({ output: name })}>Show</button>}
            </div>
            <div className="group">
                <Row name="node" help={info?.help}><Choice model={model} node={node} /></Row>
                <Row name="name"><Box label="name" text={name ?? ''} placeholder="none" accept={renameTo} /></Row>
            </div>
            <div className="group">
                {hasRole(info, 'knot') && <CurveEditor model={model} node={node} />}
                {rows.map(([k, { argument, source }]) => (
                    <Row key={k} name={argument.name} help={k < (info?.arguments.length ?? 1) ? argument.help : undefined}>
                        <Value model={model} node={node} k={k} />
                        <Promotion model={model} node={node} k={k} />
                        {repeated.length > 1 && repeated.includes(k) && k > 0
                            ? <button aria-label={`Remove this ${argument.name}`} onClick={() => void edit(removeArgument(id, k))}>×</button>
                            : source && <button aria-label={`Unplug ${argument.name}`} onClick={() => void edit(disconnect(id, k, dimensionsNow()))}>×</button>}
                    </Row>
                ))}
                {slots.length > mostRows && <p className="help">The rest are only in the text.</p>}
                {last !== undefined && !hasRole(info, 'knot') && (
                    <button onClick={() => void edit(addAfter(id, last, another(slots[last].argument)))}>
                        Add {slots[last].argument.name}
                    </button>
                )}
            </div>
        </>
    );
}

export function Controls() {
    const model = useStudio((state) => state.model);
    const opened = useStudio((state) => state.opened);
    const unreadable = useStudio((state) => state.unreadable);
    const node = useStudio((state) => state.model?.nodes.get(state.selected ?? ''));
    return (
        <section className="pane Controls" aria-label="Controls" key={`${opened} ${node?.id}`} inert={unreadable}>
            {model && (node ? <Inspector model={model} node={node} /> : <Overview model={model} />)}
        </section>
    );
}
