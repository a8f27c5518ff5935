// Finds a node in the library's table, and adds it to the graph.
import { useState } from 'react';
import { addNode, freshName, inputOf, wrap } from '../edits';
import type { NodeInfo } from '../library';
import { placeOf } from '../starters';
import { now, update, useStudio } from '../state';
import { edit } from '../studio';
import { dimensionsNow } from './Controls';

/** A node that takes a field goes after the selected one. Any other becomes a statement of its own. */
async function add(info: NodeInfo) {
    const { model, selected, view } = now();
    const node = model?.nodes.get(selected ?? '');
    if (node && node.expression.form !== 'parameter' && inputOf(info) >= 0) return void await edit(wrap(node.id, info, placeOf(view, dimensionsNow(), node)));
    let name = '';
    if (await edit((latest) => addNode(info, (name = freshName(latest, info.group === 'Cores' ? 'noise' : info.name)), placeOf(view, dimensionsNow()))(latest))) update({ selected: name });
}

export function Palette() {
    const table = useStudio((state) => state.table);
    const after = useStudio((state) => state.model?.nodes.get(state.selected ?? '')?.info?.name);
    const [search, setSearch] = useState<string>();
    const wanted = search?.trim().toLowerCase() ?? '';
    const rank = ({ name, otherNames }: NodeInfo) =>
        (name === wanted || otherNames.includes(wanted) ? 0 : name.startsWith(wanted) ? 1 : name.includes(wanted) ? 2 : 3);
    // Only an application can add the data that some nodes read.
    const found = [...table.values()]
        .filter((info) => info.arguments.every(({ kind }) => kind !== 'data'))
        .filter(({ name, otherNames, help, group }) => wanted.split(/\s+/).every((word) => `${name} ${otherNames.join(' ')} ${help} ${group}`.toLowerCase().includes(word)))
        .sort((a, b) => (wanted === '' ? 0 : rank(a) - rank(b)));
    const pick = (info: NodeInfo) => {
        setSearch(undefined);
        void add(info);
    };
    return (
        <div
            className="palette"
            onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setSearch(undefined)}
            onKeyDown={({ key }) => key === 'Escape' && setSearch(undefined)}
        >
            <input
                type="search" aria-label="Add a node" placeholder={after ? `Add a node after ${after}…` : 'Add a node…'} value={search ?? ''}
                onFocus={() => setSearch(search ?? '')} onClick={() => setSearch(search ?? '')} onChange={({ target }) => setSearch(target.value)}
                onKeyDown={({ key }) => key === 'Enter' && wanted !== '' && found.length > 0 && pick(found[0])}
            />
            {search !== undefined && (
                <div className="found" onMouseDown={(event) => event.preventDefault()}>
                    {found.map((info) => (
                        <button key={info.name} onClick={() => pick(info)}><b>{info.name}</b> <i>{info.group}</i><span className="help">{info.help}</span></button>
                    ))}
                    {found.length === 0 && <p className="help">No node has those words in its name or its help. To make a parameter, select a node and press + beside a number.</p>}
                </div>
            )}
        </div>
    );
}
