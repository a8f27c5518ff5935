// Finds a view that shows a graph's features.
import { look, now } from './state';
import { reader, settled } from './studio';
import { outputOf, outputsFor, usualView } from './view';
import type { Kind } from './view';

/** Shows a few of the output's largest cells, and stretches its values. */
export async function fitView() {
    await settled();
    const { good, view } = now();
    const output = good && outputOf(view, good.document);
    const facts = output && await reader.ask((eddy) => eddy.facts(good.text, output)).catch(() => undefined);
    if (facts) look({ x: 0, y: 0, z: 0, span: 4 * facts.largestCell || usualView.span, fit: true });
}

/** For a graph that comes with no view. A height is terrain, a flow flows, and all else is a texture. */
export async function chooseView() {
    const document = now().good?.document;
    if (!document) return;
    const has = (kind: Kind, name?: string) => outputsFor(kind, document).some((output) => output.name === name);
    look({ kind: has('terrain', 'height') ? 'terrain' : has('flow', document.definitions.at(-1)?.name) ? 'flow' : 'texture' });
    await fitView();
}
