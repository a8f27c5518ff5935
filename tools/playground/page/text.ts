// The text editor. It holds the graph and the only undo history.
import { autocompletion, closeBrackets } from '@codemirror/autocomplete';
import type { CompletionSource } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, StateEffect, StateField, Transaction } from '@codemirror/state';
import type { Extension, Text } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Extent, NodeInfo, Problem } from './library';

const colouring = StreamLanguage.define({
    languageData: { commentTokens: { line: '#' } },
    token(stream) {
        if (stream.match(/^(#|\/\/).*/)) return 'comment';
        if (stream.match(/^\.?\d[\w.]*/)) return 'number';
        if (stream.match(/^(eddy|param|seed|in|to)\b(?!\s*=)/)) return 'keyword';
        if (stream.match(/^\w+(?=\()/)) return 'typeName';
        if (!stream.match(/^\w+/)) stream.next();
        return null;
    },
});

const colours = HighlightStyle.define([
    { tag: tags.comment, color: 'var(--faint)' },
    { tag: tags.number, color: '#f2c078' },
    { tag: tags.keyword, color: '#c9a2f5' },
    { tag: tags.typeName, color: 'var(--accent)' },
]);

const marking = StateEffect.define<Extent | undefined>();
const marked = StateField.define({
    create: () => Decoration.none,
    update(marks, { effects, changes }) {
        const effect = effects.find((each) => each.is(marking));
        if (!effect) return marks.map(changes);
        return Decoration.set(effect.value ? [Decoration.mark({ class: 'chosen' }).range(effect.value.from, effect.value.to)] : []);
    },
    provide: (field) => EditorView.decorations.from(field),
});

const continues = Annotation.define<boolean>();

/** Annotations that make a change an undo step of its own, or a part of the last one however long ago that was. */
export const undoStep = (joined: boolean) => [Transaction.time.of(0), continues.of(joined)];

export function makeEditor(words: () => { nodes: NodeInfo[]; names: string[] }, extensions: Extension) {
    const complete: CompletionSource = (context) => {
        const word = context.matchBefore(/\b[A-Za-z_]\w*/);
        if (!word || context.matchBefore(/(#|\/\/).*/)) return null;
        const { nodes, names } = words();
        const options = [...names.map((label) => ({ label })), ...nodes.map(({ name, help }) => ({ label: name, detail: help }))];
        return { from: word.from, options: options.filter(({ label }) => /^\w+$/.test(label)) };
    };
    return new EditorView({
        extensions: [
            history({ minDepth: 500, joinToEvent: (change, adjacent) => change.annotation(continues) ?? adjacent }),
            keymap.of([...defaultKeymap, ...historyKeymap]),
            lineNumbers(), bracketMatching(), closeBrackets(), colouring, syntaxHighlighting(colours), marked,
            autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
            EditorView.lineWrapping,
            EditorView.theme({}, { dark: true }),
            EditorView.contentAttributes.of({ 'aria-label': 'The graph as text' }),
            extensions,
        ],
    });
}

export function mark(editor: EditorView, extent: Extent | undefined, scroll: boolean) {
    editor.dispatch({ effects: [marking.of(extent), ...(extent && scroll ? [EditorView.scrollIntoView(extent.from)] : [])] });
}

/** The library's columns count whole characters. */
export function placeOf(text: Text, { line, column }: Problem) {
    if (line < 1 || line > text.lines) return undefined;
    return text.line(line).from + [...text.line(line).text].slice(0, column - 1).join('').length;
}

export function underline(editor: EditorView, problem: Problem | null) {
    const { state } = editor;
    const from = problem ? placeOf(state.doc, problem) : undefined;
    editor.dispatch(setDiagnostics(state, !problem || from === undefined ? [] : [
        { from, to: Math.max(state.wordAt(from)?.to ?? 0, Math.min(from + 1, state.doc.lineAt(from).to)), severity: 'error', message: problem.cause },
    ]));
}
