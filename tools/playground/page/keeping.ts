// Where a project comes from and goes to: the address, the browser's storage and files.
import { fileText, readFile } from './files';
import { chooseView } from './fitting';
import { causeOf } from './library';
import { fragmentOf, readFragment, safeName } from './link';
import { presets } from './presets';
import { longestText, now, useStudio, warn, watch } from './state';
import type { Project } from './state';
import { open, reader } from './studio';
import { usualView } from './view';

const key = 'eddy-playground';
const earlierKey = 'eddy-playground-earlier';
const mostEarlier = 8;

/** The address lags behind the work. If it is still the one that was noted here, the stored work is newer. */
interface Stored extends Project {
    fragment: string;
}

let fragment = '';

const whole = <Found extends Project>(found: Found) => ({ ...found, name: safeName(found.name), view: { ...usualView, ...found.view } });

/** A tab has its own work. A new tab starts from the latest work of any. */
function stored(): Stored | undefined {
    try {
        const found = JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? '') as Stored;
        return typeof found.text === 'string' ? whole(found) : undefined;
    } catch {
        return undefined;
    }
}

/** The graphs that were last edited in any tab, with the newest first. */
export function earlierWork() {
    try {
        return (JSON.parse(localStorage.getItem(earlierKey) ?? '') as (Project & { time: number })[]).map(whole);
    } catch {
        return [];
    }
}

let hasWarned = false;

function write(storage: () => Storage, name: string, value: unknown) {
    try {
        storage().setItem(name, JSON.stringify(value));
    } catch {
        if (!hasWarned) warn('This browser would not store your work. Save it as a file before you leave.');
        hasWarned = true;
    }
}

function store() {
    const { name, text, view } = now();
    for (const storage of [() => sessionStorage, () => localStorage]) write(storage, key, { name, text, view, fragment });
}

/** An edit takes the place of the text that it changed. Opening something else therefore loses nothing. */
function noteEdit(before: string) {
    const { name, text, view } = now();
    const others = earlierWork().filter((each) => each.text !== before && each.text !== text);
    if (text.trim() !== '') write(() => localStorage, earlierKey, [{ name, text, view, time: Date.now() }, ...others].slice(0, mostEarlier));
}

function writeAddress() {
    if (location.hash !== fragment) return; // A new link is waiting to be read.
    history.replaceState(null, '', now().text.length > longestText ? location.pathname : fragmentOf(now()));
    fragment = location.hash;
    store();
}

async function openAddress() {
    const wanted = location.hash;
    try {
        if (wanted === '') return;
        const { project, problems } = await readFragment(wanted, (settings) => reader.ask((eddy) => eddy.oldGraph(settings)));
        await open(project);
        const more = problems.length > 8 ? [`and ${problems.length - 8} more`] : [];
        if (problems.length > 0) warn('This link is damaged, so defaults stand in for these parts:', ...problems.slice(0, 8), ...more);
    } catch (error) {
        warn(causeOf(error));
    } finally {
        fragment = wanted;
    }
}

/** A link opens on top of the stored work, so Undo brings that back. */
export async function restore() {
    const earlier = stored();
    if (earlier) await open(earlier);
    if (location.hash === earlier?.fragment) fragment = location.hash;
    else await openAddress();
    if (now().opened === 0) await open(presets[0]);
    store();

    let timer: number | undefined;
    watch(['name', 'text', 'view'], () => {
        store();
        clearTimeout(timer);
        timer = window.setTimeout(writeAddress, 400); // Browsers limit how often the address may change.
    });
    useStudio.subscribe((state, before) => {
        if (state.text !== before.text && state.opened === before.opened) noteEdit(before.text);
    });
    addEventListener('hashchange', () => void openAddress());
}

export async function openFile(file: File) {
    try {
        const { text, view } = await readFile(file);
        await open({ name: safeName(file.name), text, view: view ?? usualView });
        if (!view) await chooseView();
    } catch (error) {
        warn(`${file.name} was not opened. ${causeOf(error)}`);
    }
}

export function saveFile() {
    const href = URL.createObjectURL(new Blob([fileText(now())], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: `${now().name}.eddy` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
