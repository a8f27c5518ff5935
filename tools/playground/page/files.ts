// A project as a .eddy file: the graph's text, and a last comment that holds the view.
import { settingsOf, viewOf } from './link';
import { longestText, tooLong } from './state';
import type { Project } from './state';
import type { View } from './view';

const mark = '# view: ';

export const fileText = ({ text, view }: Project) => `${text}\n${mark}${new URLSearchParams(settingsOf(view))}\n`;

/** It takes what Windows editors save too: UTF-16 with a byte order mark, and the Western code page. */
function decoded(bytes: Uint8Array) {
    const order = String(bytes.subarray(0, 2));
    try {
        return new TextDecoder(order === '255,254' ? 'utf-16le' : order === '254,255' ? 'utf-16be' : 'utf-8', { fatal: true }).decode(bytes);
    } catch {
        return new TextDecoder('windows-1252').decode(bytes);
    }
}

/** A file that was written elsewhere has no view. It throws if the file is no text, or too long. */
export async function readFile(file: Blob): Promise<{ text: string; view?: View }> {
    if (file.size > 4 * longestText) throw new Error(tooLong);
    const whole = decoded(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, '\n');
    if (whole.includes('\0')) throw new Error('It is not text.');
    const saved = new RegExp(`\\n${mark}(\\S*)$`, 'm').exec(whole);
    const text = saved ? whole.slice(0, saved.index) + whole.slice(saved.index + saved[0].length).replace(/^\n$/, '') : whole;
    if (text.length > longestText) throw new Error(tooLong);
    return { text, view: saved ? viewOf(new URLSearchParams(saved[1]), []) : undefined };
}
