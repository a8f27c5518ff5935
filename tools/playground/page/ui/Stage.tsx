// The picture, with the choice of its view and its output.
import { useGesture } from '@use-gesture/react';
import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { ReactNode } from 'react';
import { drag, zoom } from '../camera';
import { append, freshName } from '../edits';
import { fitView } from '../fitting';
import type { Model } from '../model';
import { look, now, update, useStudio, warn } from '../state';
import { edit } from '../studio';
import { clamp, gridOf, kinds, outputOf, outputsFor, palettes } from '../view';
import type { Kind, View } from '../view';
import { Box } from './Box';
import { arrowOf } from './keys';
import { Obstacles } from './Obstacles';
import { Histogram, Plot, short } from './Plot';

const views: Record<Kind, { title: string; help: string; needs: string }> = {
    curve: { title: 'Curve', help: 'The faint line is the first octave alone.', needs: 'a field' },
    texture: { title: 'Texture', help: 'Drag to pan, and scroll or pinch to zoom.', needs: 'a field of 2 or more dimensions' },
    terrain: { title: 'Terrain', help: 'Drag to pan, and scroll or pinch to zoom.', needs: 'a scalar field' },
    flow: { title: 'Flow', help: 'Particles ride the flow. A ball can be dragged.', needs: 'a vector field' },
    volume: { title: '3D', help: 'Drag to orbit. With Shift, it pans.', needs: 'a field of 3 dimensions' },
};

function Missing({ model, view }: { model: Model; view: View }) {
    const potential = view.kind === 'flow' ? outputOf({ ...view, kind: 'terrain' }, model.document) : undefined;
    const addFlow = () => void edit((latest) => {
        const flow = latest.call('curl', latest.call('speed', potential?.name ?? '', short(view.span / 8)));
        return append(`${freshName(latest, 'flow')} = ${flow}`)(latest);
    });
    return (
        <div className="missing">
            <p>This view needs {views[view.kind].needs}, and the graph has none.</p>
            {potential && <button onClick={addFlow}>Add the curl of {potential.name}</button>}
        </div>
    );
}

function Drawing() {
    const shown = useStudio((state) => state.shown);
    const canvas = useRef<HTMLCanvasElement>(null);
    useLayoutEffect(() => {
        const bitmap = shown?.frame.bitmap;
        if (!canvas.current || !bitmap?.width) return;
        Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height }).getContext('2d')?.drawImage(bitmap, 0, 0);
        bitmap.close();
    }, [shown]);
    if (shown?.scene.view.kind !== 'curve') return <canvas ref={canvas} />;
    const { scene: { view: { x, span } }, frame: { values = new Float32Array(), outline, range = [0, 1] } } = shown;
    const rows = Array.from({ length: values.length / 512 }, (_, k) => values.subarray(512 * k, 512 * (k + 1)));
    return <Plot lines={outline && rows.length === 1 ? [values, outline] : rows} across={[x - span / 2, x + span / 2]} upward={range} ticks={4} />;
}

/** The sample under the pointer, in a flat view at full detail. */
function readoutAt(shares: number[]) {
    const { shown } = now();
    if (!shown?.frame.values || shown.stride > 1) return '';
    const { size, first, step } = gridOf(shown.scene.view);
    const cell = shares.map((share, a) => clamp(Math.floor((share + 0.5) * size[a]), 0, size[a] - 1));
    const each = [];
    for (let i = cell[1] * size[0] + cell[0]; i < shown.frame.values.length; i += size[0] * size[1]) each.push(shown.frame.values[i].toPrecision(4));
    return `(${cell.map((i, a) => short((first[a] + i) * step, 100 * step)).join(', ')}) → ${each.join(', ')}`;
}

function Picture({ children }: { children: ReactNode }) {
    const frame = useRef<HTMLDivElement>(null);
    const drawing = useStudio((state) => state.drawing && state.playing === undefined);
    const [readout, setReadout] = useState('');
    useEffect(() => {
        const observer = new ResizeObserver(([{ contentRect }]) => update({ pixels: clamp(Math.round(contentRect.width * devicePixelRatio), 256, 1024) }));
        if (frame.current) observer.observe(frame.current);
        return () => observer.disconnect();
    }, []);

    const box = () => frame.current?.getBoundingClientRect() ?? new DOMRect();
    const fromMiddle = (x: number, y: number): [number, number] => [(x - box().left) / box().width - 0.5, (y - box().top) / box().height - 0.5];
    useGesture({
        onDrag({ delta: [dx, dy], shiftKey, pinching, target }) {
            if (!pinching && (dx || dy) && !(target instanceof HTMLButtonElement)) drag(dx / box().width, dy / box().width, shiftKey);
        },
        onPinch({ offset: [scale], origin, memo, lastOffset }) {
            zoom(scale / ((memo as number | undefined) ?? lastOffset[0]), ...fromMiddle(...origin));
            return scale;
        },
        onWheel({ event, delta, last, pinching }) {
            if (last || pinching || event.ctrlKey) return;
            event.preventDefault();
            zoom(2 ** (-delta[1] / 400), ...fromMiddle(event.clientX, event.clientY));
        },
    }, { target: frame, eventOptions: { passive: false }, drag: { pointer: { keys: false, capture: false } } });

    return (
        <div
            ref={frame} className="picture" tabIndex={0} role="group" aria-label="Picture. The arrow keys move it." aria-busy={drawing}
            onPointerMove={({ clientX, clientY }) => setReadout(readoutAt(fromMiddle(clientX, clientY)))}
            onPointerLeave={() => setReadout('')}
            onKeyDown={(event) => {
                const way = arrowOf(event);
                if (way) drag(-way[0] / 16, -way[1] / 16, event.shiftKey);
            }}
        >
            <Drawing />
            {children}
            {readout && <output>{readout}</output>}
        </div>
    );
}

function Spread() {
    const statistics = useStudio((state) => state.shown?.frame.statistics);
    const isFlow = useStudio((state) => state.shown?.scene.view.kind === 'flow');
    return statistics ? <Histogram statistics={statistics} of={isFlow ? 'speeds' : 'values'} /> : <figure className="histogram" />;
}

function Settings({ view }: { view: View }) {
    const number = (key: 'x' | 'y' | 'z' | 'span' | 'sea' | 'level', label: string) => (
        <label>
            {label}
            <Box label={`view ${label}`} text={short(view[key], key === 'level' || key === 'sea' ? Math.abs(view[key]) / 1000 : view.span / 10)} accept={(typed) => {
                const fine = Number.isFinite(Number(typed)) && (key !== 'span' || Number(typed) > 0);
                if (fine) look({ [key]: Number(typed) });
                else warn(`The view's ${label} must be a number${key === 'span' ? ' above 0' : ''}.`);
                return fine;
            }} />
        </label>
    );
    const flag = (key: 'fit' | 'solidBelow', label: string) =>
        <label>{label}<input type="checkbox" checked={view[key]} onChange={({ target }) => look({ [key]: target.checked })} /></label>;
    const popup = useRef<HTMLDetailsElement>(null);
    useEffect(() => {
        const closeOutside = ({ target }: Event) => popup.current?.contains(target as Node) || popup.current?.removeAttribute('open');
        addEventListener('click', closeOutside);
        return () => removeEventListener('click', closeOutside);
    }, []);
    return (
        <details ref={popup}>
            <summary>View</summary>
            <div className="popup">
                {number('x', 'x')}{number('y', 'y')}{number('z', 'z')}{number('span', 'width')}
                {view.kind !== 'flow' && view.kind !== 'volume' && flag('fit', 'fit to the samples')}
                {view.kind === 'terrain' && !view.fit && number('sea', 'sea level')}
                {view.kind === 'volume' && <>{number('level', 'surface')}{flag('solidBelow', 'solid below it')}</>}
                {view.kind === 'texture' && (
                    <label>
                        colours
                        <select value={view.palette} onChange={({ target }) => look({ palette: palettes[target.selectedIndex] })}>
                            {palettes.map((name) => <option key={name}>{name}</option>)}
                        </select>
                    </label>
                )}
            </div>
        </details>
    );
}

export function Stage({ children }: { children: ReactNode }) {
    const view = useStudio((state) => state.view);
    const good = useStudio((state) => state.good);
    const output = good && outputOf(view, good.document);
    return (
        <section className="stage" aria-label="Stage">
            <nav className="tabs" aria-label="Views">
                {kinds.map((kind) => <button key={kind} aria-pressed={kind === view.kind} onClick={() => look({ kind })}>{views[kind].title}</button>)}
            </nav>
            <div className="room">
                <Picture>
                    {output && view.kind === 'flow' && <Obstacles output={output.name} />}
                    {good && !output && <Missing model={good} view={view} />}
                </Picture>
                {children}
            </div>
            <aside>
                <select aria-label="Output" value={output?.name ?? ''} onChange={({ target }) => look({ output: target.value })}>
                    {good && outputsFor(view.kind, good.document).map(({ name }) => <option key={name}>{name}</option>)}
                </select>
                <div className="bar">
                    <button aria-label="Zoom out" onClick={() => zoom(0.5)}>−</button>
                    <button aria-label="Zoom in" onClick={() => zoom(2)}>+</button>
                    <button title="Show the output's features" onClick={() => void fitView()}>Fit</button>
                </div>
                <Settings view={view} />
                <Spread />
                <p className="help">{views[view.kind].help}</p>
            </aside>
        </section>
    );
}
