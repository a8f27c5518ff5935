// The page's layout, its header and its notices.
import { useEffect, useRef, useState } from 'react';
import { copy, finishEditing } from '../copying';
import { earlierWork, openFile, saveFile } from '../keeping';
import { inWords, languages } from '../library';
import { safeName } from '../link';
import { presets } from '../presets';
import { now, update, useStudio } from '../state';
import type { Project } from '../state';
import { editor, open, play, travel } from '../studio';
import { placeOf } from '../text';
import { Box } from './Box';
import { Controls } from './Controls';
import { Nodes } from './Nodes';
import { Stage } from './Stage';

const panes = ['Controls', 'Nodes', 'Text'] as const;

async function openAndPlay(project: Project) {
    await open(project);
    if (now().good?.usesTime && !matchMedia('(prefers-reduced-motion)').matches) play();
}

/** The text editor and a box that is being typed in have their own keys for undoing. */
function onKey(event: KeyboardEvent) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    const typing = event.target instanceof Element && event.target.matches('[data-typing=true], [type=search]');
    if (key === 's') void save();
    else if ((key === 'z' || key === 'y') && !typing) void travel(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    else return;
    event.preventDefault();
}

async function save() {
    if (await finishEditing()) saveFile();
}

function Presets() {
    const [earlier, setEarlier] = useState(earlierWork);
    const refresh = () => setEarlier(earlierWork());
    const when = (time: number) => new Date(time).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' });
    return (
        <select
            aria-label="Presets" value="" onFocus={refresh} onPointerDown={refresh}
            onChange={({ target }) => void openAndPlay([...presets, ...earlier][target.selectedIndex - 1])}
        >
            <option value="" hidden>Presets</option>
            {presets.map(({ name, title }) => <option key={name} value={name}>{title}</option>)}
            {earlier.length > 0 && (
                <optgroup label="Your earlier work">
                    {earlier.map(({ name, time }, i) => <option key={i} value={i}>{name}, {when(time)}</option>)}
                </optgroup>
            )}
        </select>
    );
}

function Header() {
    const picker = useRef<HTMLInputElement>(null);
    return (
        <header>
            <h1>eddy <span>playground</span></h1>
            <Presets />
            <button onClick={() => void travel('undo')}>Undo</button>
            <button onClick={() => void travel('redo')}>Redo</button>
            <button onClick={() => picker.current?.click()}>Open</button>
            <button onClick={() => void save()}>Save</button>
            <input ref={picker} type="file" hidden onChange={({ target }) => {
                if (target.files?.[0]) void openFile(target.files[0]);
                target.value = '';
            }} />
        </header>
    );
}

function TextPane() {
    const holder = useRef<HTMLDivElement>(null);
    const name = useStudio((state) => state.name);
    useEffect(() => holder.current?.append(editor.dom), []);
    const rename = (typed: string) => {
        update({ name: safeName(typed) });
        return true;
    };
    return (
        <section className="pane Text" aria-label="Text">
            <div className="bar">
                <span className="help">Copy</span>
                {(['link', ...languages, 'bake command'] as const).map((form) => (
                    <button key={form} aria-label={`Copy ${form}`} onClick={() => void copy(form)}>{form.replace(' command', '')}</button>
                ))}
                <label className="file"><Box label="file name" text={name} accept={rename} />.eddy</label>
            </div>
            <div className="editor" ref={holder} />
        </section>
    );
}

/** It lies over the picture, so nothing moves when it appears. */
function ProblemBar({ reveal }: { reveal: () => void }) {
    const problem = useStudio((state) => state.problem ?? state.drawingProblem);
    if (!problem) return null;
    const goThere = () => {
        reveal();
        editor.dispatch({ selection: { anchor: placeOf(editor.state.doc, problem) ?? 0 }, scrollIntoView: true });
        requestAnimationFrame(() => editor.focus());
    };
    return <div role="alert"><button className="problem" onClick={goThere}>{inWords(problem)}</button></div>;
}

function Notices() {
    const notice = useStudio((state) => state.notice);
    const uncopied = useStudio((state) => state.uncopied);
    useEffect(() => {
        const timer = notice?.isGood ? setTimeout(() => update({ notice: undefined }), 3000 * notice.lines.length) : undefined;
        return () => clearTimeout(timer);
    }, [notice]);
    return (
        <div role="status">
            {notice && (
                <div className={notice.isGood ? 'notice good' : 'notice'}>
                    <p>{notice.lines.join('\n')}</p>
                    <button aria-label="Dismiss" onClick={() => update({ notice: undefined })}>×</button>
                </div>
            )}
            {uncopied !== undefined && (
                <dialog ref={(dialog) => dialog?.showModal()} onClose={() => update({ uncopied: undefined })}>
                    <form method="dialog">
                        <p>The browser would not copy this. Copy it from here.</p>
                        <textarea readOnly aria-label="Text to copy" value={uncopied} onFocus={({ target }) => target.select()} />
                        <button>Close</button>
                    </form>
                </dialog>
            )}
        </div>
    );
}

export function App() {
    const [pane, setPane] = useState<(typeof panes)[number]>('Controls');
    useEffect(() => {
        addEventListener('keydown', onKey);
        return () => removeEventListener('keydown', onKey);
    }, []);
    return (
        <main data-pane={pane}>
            <Header />
            <Stage><ProblemBar reveal={() => setPane('Text')} /></Stage>
            <nav className="panes tabs" aria-label="Panes">
                {panes.map((name) => <button key={name} aria-pressed={name === pane} onClick={() => setPane(name)}>{name}</button>)}
            </nav>
            <Controls />
            <TextPane />
            <Nodes />
            <Notices />
        </main>
    );
}
