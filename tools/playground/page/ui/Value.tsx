// The controls for one argument, and for the choice of a node.
import { useMemo } from 'react';
import { alternatives, removeArgument, setArgument, swap } from '../edits';
import type { GraphNode, Model } from '../model';
import { digits, plainValue } from '../starters';
import { edit } from '../studio';
import { Box } from './Box';
import { rangeFor, Slider } from './Slider';

export const randomSeed = () => String(crypto.getRandomValues(new Uint16Array(1))[0]);

export function Value({ model, node, k }: { model: Model; node: GraphNode; k: number }) {
    const { argument, expression, source } = node.slots[k];
    const label = node.info ? argument.name : node.statement.name;
    const set = (text: string, gesture?: object) => edit(setArgument(node.id, k, text), gesture);
    const text = expression ? model.written(expression) : argument.fallback === null ? '' : plainValue(argument, 2);
    const numbers = expression?.numbers ?? (argument.fallback === null ? [] : [argument.fallback]);

    if (source && !source.name) return <span className="help wired">{source.expression.node}</span>;
    if (argument.kind === 'word') {
        return (
            <select className="nodrag" aria-label={label} value={text} onChange={({ target }) => void set(target.value)}>
                {argument.words.map((word) => <option key={word}>{word}</option>)}
            </select>
        );
    }
    if (argument.kind === 'flag' && !source) {
        return <input type="checkbox" className="nodrag" aria-label={label} checked={numbers[0] === 1} onChange={({ target }) => void set(String(target.checked))} />;
    }
    const isPlain = !source && expression?.form !== 'name' && expression?.form !== 'list' && numbers.length === 1;
    return (
        <>
            {isPlain && argument.kind === 'seed' && <button className="nodrag" onClick={() => void set(randomSeed())}>Shuffle</button>}
            {isPlain && argument.kind !== 'seed' && (
                <Slider
                    key={String([argument.low, argument.high])} label={label} value={numbers[0]} range={rangeFor(argument, numbers[0])}
                    change={(value, gesture) => set(digits(value), gesture)}
                />
            )}
            <Box label={label} text={text} placeholder="automatic" accept={set} clear={argument.optional ? () => edit(removeArgument(node.id, k)) : undefined} />
        </>
    );
}

/** A node's name, as a menu if others can take its place. */
export function Choice({ model, node }: { model: Model; node: GraphNode }) {
    const { info, expression } = node;
    const all = useMemo(() => (info ? alternatives(info, model.table) : []), [info, model.table]);
    if (!info) return <b>{expression.form === 'parameter' ? 'parameter' : 'value'}</b>;
    if (all.length < 2) return <b>{info.name}</b>;
    return (
        <select
            className="choice nodrag" aria-label={info.group === 'Cores' ? 'Basis' : 'Node'} value={info.name}
            onChange={({ target }) => void edit(swap(node, all[target.selectedIndex]))}
        >
            {all.map(({ name }) => <option key={name}>{name}</option>)}
        </select>
    );
}
