// What the Copy buttons put on the clipboard.
import { bakeCommand } from './bake';
import { Helper, Stopped } from './helper';
import { causeOf, inWords } from './library';
import type { Language } from './library';
import { fragmentOf } from './link';
import { confirm, longestText, now, tooLong, update, warn } from './state';
import { pause, settled } from './studio';
import { outputOf } from './view';

export type Form = Language | 'bake command' | 'link';

const writer = new Helper();

async function textOf(form: Form) {
    const { name, text, view, good, problem } = now();
    if (text.length > longestText) throw new Error(tooLong);
    if (form === 'link') return new URL(fragmentOf(now()), location.href).href;
    if (problem) throw new Error(inWords(problem));
    const output = good && outputOf(view, good.document);
    if (!output) throw new Error('This view shows no output.');
    if (form !== 'bake command') return writer.ask((eddy) => eddy.write(text, output, form));
    if (output.dimensions !== 2 && output.dimensions !== 3) throw new Error('eddy-bake takes fields of 2 or 3 dimensions.');
    return bakeCommand(name, view, output, ...await writer.ask((eddy) => eddy.factsAndPeriods(text, output)));
}

/** Takes in what is being typed, and the time that is playing. Resolves to whether all of it was accepted. */
export async function finishEditing() {
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    await pause();
    await settled();
    await new Promise((resume) => setTimeout(resume)); // A box marks itself when its edit ends.
    const refused = document.querySelector<HTMLElement>('input[aria-invalid=true]');
    if (refused) warn(`What is typed in the box "${refused.ariaLabel}" was refused. Correct it, or press Escape in it.`);
    return !refused;
}

export async function copy(form: Form) {
    try {
        if (!await finishEditing()) return;
        // Only the newest press counts.
        writer.abandon();
        const timer = setTimeout(() => confirm(`Writing the ${form}…`), 500);
        const text = await textOf(form).finally(() => clearTimeout(timer));
        try {
            await navigator.clipboard.writeText(text);
        } catch {
            return update({ uncopied: text });
        }
        confirm(`Copied the ${form}.`, ...(form === 'bake command' ? [`It reads ${now().name}.eddy, as Save writes it. Your browser may rename a second copy.`] : []));
    } catch (error) {
        if (!(error instanceof Stopped)) warn(`Nothing was copied. ${causeOf(error)}`);
    }
}
