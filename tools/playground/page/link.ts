// A project as the fragment of a URL. One with no graph in it is a link from release 1.0.
import { gunzipSync, gzipSync, strFromU8, strToU8 } from 'fflate';
import { longestText, tooLong } from './state';
import type { Project } from './state';
import { kinds, palettes, usualView, withinLimits } from './view';
import type { View } from './view';

type OldGraph = (settings: [string, string][]) => Promise<{ text: string; refusals: string[] }>;

/** A name goes into a command and a file's name, so it keeps only what is safe in both. */
export const safeName = (name: string) =>
    [...name.replace(/(\.eddy)?(\.txt)?$/i, '').replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_').replace(/^-+/, '')].slice(0, 64).join('') || 'graph';

function packed(text: string) {
    const bytes = strFromU8(gzipSync(strToU8(text), { level: 9, mtime: 0 }), true);
    return btoa(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Its last four bytes give its length. Packing the text again checks the four before them, which are a checksum. */
function unpacked(digits: string) {
    const damaged = new Error('This link is damaged or cut short, so it was not opened.');
    const mostBytes = 3 * longestText;
    if (digits.length > 2 * mostBytes) throw new Error(tooLong);
    let bytes, plain;
    try {
        bytes = strToU8(atob(digits.replaceAll('-', '+').replaceAll('_', '/')), true);
        plain = gunzipSync(bytes, { out: new Uint8Array(mostBytes + 1) });
    } catch {
        throw damaged;
    }
    const text = strFromU8(plain);
    if (plain.length > mostBytes || text.length > longestText) throw new Error(tooLong);
    if (String(gzipSync(plain, { level: 0 }).slice(-8)) !== String(bytes.slice(-8))) throw damaged;
    return text;
}

/** The view's settings that have their defaults are left out. */
export const settingsOf = (view: View) =>
    Object.entries(view).flatMap(([key, value]) => (value === usualView[key as keyof View] ? [] : [[key, String(value)]]));

export const fragmentOf = ({ name, text, view }: Project) => `#${new URLSearchParams([['name', name], ...settingsOf(view), ['graph', packed(text)]])}`;

export function viewOf(given: URLSearchParams, problems: string[]) {
    const words: Partial<Record<string, readonly string[]>> = { kind: kinds, palette: palettes };
    const entries = Object.entries(usualView).map(([key, usual]: [string, unknown]) => {
        const text = given.get(key);
        if (text === null) return [key, usual];
        if (typeof usual === 'number' && text.trim() !== '' && Number.isFinite(Number(text))) return [key, Number(text)];
        if (typeof usual === 'boolean' && /^(true|false)$/.test(text)) return [key, text === 'true'];
        if (typeof usual === 'string' && (words[key]?.includes(text) ?? true)) return [key, text];
        problems.push(`${key} can't be "${text.slice(0, 40)}"`);
        return [key, usual];
    });
    return withinLimits(Object.fromEntries(entries) as View);
}

/** A damaged setting takes its default, and is named in `problems`. It throws if the graph itself is damaged. */
export async function readFragment(fragment: string, oldGraph: OldGraph): Promise<{ project: Project; problems: string[] }> {
    const given = new URLSearchParams(fragment.slice(1));
    const problems: string[] = [];
    if (given.has('graph') || given.has('name')) {
        const text = unpacked(given.get('graph') ?? '');
        return { project: { name: safeName(given.get('name') ?? ''), text, view: viewOf(given, problems) }, problems };
    }
    // In 1.0 the first of two settings with one name won.
    const entries = [...given].map(([name, text]): [string, string] => [name.trim().toLowerCase(), text]).slice(0, 200).reverse();
    const asked = new Map(entries).get('view') ?? usualView.kind;
    const kind = kinds.find((each) => each === asked.trim().toLowerCase());
    if (!kind) problems.push(`there is no view named "${asked.slice(0, 40)}"`);
    const { text, refusals } = await oldGraph(entries.filter(([name]) => name !== 'view'));
    const view = { ...usualView, kind: kind ?? usualView.kind, fit: (kind ?? usualView.kind) === 'terrain', rate: 24 };
    return { project: { name: 'graph', text, view }, problems: [...problems, ...refusals] };
}
