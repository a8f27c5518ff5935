// Keeps the text and the nodes in step. The text is the truth: a node's edit changes it, and the library reads it again.
import { invertedEffects, isolateHistory, redo, undo } from '@codemirror/commands';
import { ChangeSet, StateEffect, Transaction } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { ViewUpdate } from '@codemirror/view';
import { changed, setTime } from './edits';
import type { Edit } from './edits';
import { Helper, Stopped } from './helper';
import { causeOf, unplaced } from './library';
import type { Reading } from './library';
import { extentOf, Model } from './model';
import { digits } from './starters';
import { longestText, now, tooLong, update, warn, watch } from './state';
import type { Project } from './state';
import { makeEditor, mark, underline, undoStep } from './text';

export const reader = new Helper();

/** Opening a project is an undo step, which brings the earlier name and view back too. */
const opening = StateEffect.define<Record<'before' | 'after', Omit<Project, 'text'>>>();

function followCursor() {
    const { model, text } = now();
    if (model?.text === text) update({ selected: model.nodeAround(editor.state.selection.main.head)?.id });
}

function follow({ docChanged, state, transactions }: ViewUpdate) {
    const opens = transactions.flatMap(({ effects }) => effects).findLast((effect) => effect.is(opening));
    if (docChanged || opens) {
        const anew = opens && { ...opens.value.after, opened: now().opened + 1, selected: undefined, playing: undefined };
        update({ ...anew, text: state.doc.toString(), notice: undefined });
        reader.hurry();
        void settled();
    } else if (transactions.some((each) => each.isUserEvent('select'))) {
        followCursor();
    }
}

export const editor = makeEditor(
    () => ({ nodes: [...now().table.values()], names: now().model?.document.definitions.map(({ name }) => name) ?? [] }),
    [
        EditorView.updateListener.of(follow),
        invertedEffects.of(({ effects }) =>
            effects.flatMap((each) => (each.is(opening) ? [opening.of({ before: each.value.after, after: each.value.before })] : []))),
    ],
);

watch(['selected', 'model', 'problem', 'drawingProblem'], () => queueMicrotask(() => {
    const { model, text, selected, problem, drawingProblem } = now();
    const node = model?.text === text ? model.nodes.get(selected ?? '') : undefined;
    mark(editor, node && extentOf(node), !editor.hasFocus);
    underline(editor, problem ?? drawingProblem);
}));

async function read(text: string): Promise<Reading> {
    if (text.length > longestText) return { document: null, problem: unplaced(`${tooLong} You can still save this one.`) };
    return reader.ask((eddy) => eddy.read(text)).catch((error: unknown) => {
        if (error instanceof Stopped && text === now().text) return read(text);
        return { document: null, problem: unplaced(causeOf(error)) };
    });
}

let lastRead: string | undefined;

function adopt(text: string, { document, problem }: Reading) {
    lastRead = text;
    const model = document ? new Model(text, document, now().table) : now().model;
    update({ model, problem, unreadable: !document, good: problem ? now().good : model });
}

async function catchUp() {
    while (lastRead !== now().text) {
        const { text } = now();
        const reading = await read(text);
        if (text !== now().text) continue;
        adopt(text, reading);
        if (editor.hasFocus) followCursor();
    }
}

let queue = Promise.resolve();

/** Runs `work` after all that was asked for before, once the library has read the text. */
function inTurn<Result>(work: () => Result | Promise<Result>) {
    const done = queue.then(catchUp).then(work);
    queue = done.then(() => undefined, () => undefined);
    return done;
}

export const settled = () => inTurn(() => undefined);

let lastGesture: { gesture: object; text: string } | undefined;

/** The steps are tried on a copy, so that either all happen or none. */
async function apply(steps: Edit[], gesture: object) {
    let { model } = now();
    if (!model || now().unreadable) throw new Error('Mend the error in the text first.');
    const before = model.text;
    let all = ChangeSet.empty(before.length);
    let reading: Reading | undefined;
    for (const step of steps) {
        const changes = step(model);
        const text = changed(model.text, changes);
        if (text === model.text) continue;
        all = all.compose(ChangeSet.of(changes, model.text.length));
        reading = await read(text);
        if (!reading.document) throw new Error(`That was not changed: ${reading.problem?.cause}`);
        model = new Model(text, reading.document, model.table);
    }
    if (!reading) return;
    if (before !== now().text) return catchUp().then((): Promise<void> => apply(steps, gesture));
    editor.dispatch({ changes: all, annotations: undoStep(lastGesture?.gesture === gesture && lastGesture.text === before) });
    lastGesture = { gesture, text: model.text };
    adopt(model.text, reading);
}

const newest = new WeakMap<object, Edit | Edit[]>();

/** Resolves to whether it was done. The edits of one gesture are one undo step, and a newer one overtakes those that wait. */
export function edit(steps: Edit | Edit[], gesture: object = {}) {
    newest.set(gesture, steps);
    return inTurn(() => (newest.get(gesture) === steps ? apply([steps].flat(), gesture) : undefined)).then(() => true, (error: unknown) => {
        warn(causeOf(error));
        return false;
    });
}

export const travel = (way: 'undo' | 'redo') => inTurn(() => (way === 'undo' ? undo : redo)(editor));

export function open({ text, name, view }: Project) {
    const before = { name: now().name, view: now().view };
    editor.dispatch({
        changes: { from: 0, to: editor.state.doc.length, insert: text },
        effects: [opening.of({ before, after: { name, view } })],
        selection: { anchor: 0 },
        scrollIntoView: true,
        annotations: now().opened > 0 ? isolateHistory.of('full') : Transaction.addToHistory.of(false),
    });
    return settled();
}

/** Writes the time that was reached into the text. */
export function pause() {
    const { playing } = now();
    if (playing === undefined) return Promise.resolve();
    return edit(setTime(digits(playing))).then(() => update({ playing: undefined }));
}

export const play = () => update({ playing: now().good?.time ?? 0 });
