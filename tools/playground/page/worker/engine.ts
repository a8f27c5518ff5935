// The WebAssembly module, as plain calls. module/exports.cpp describes each.
import { languages } from '../library';
import type { FieldFacts, GraphDocument, Grid, Language, NodeInfo, Problem, Triple } from '../library';

type Exports = Record<string, (...numbers: number[]) => number> & { memory: WebAssembly.Memory };

export class Engine {
    private readonly wasm: Exports;
    private printed = '';
    private loaded?: { text: string; time?: number; problem: Problem | null };

    constructor(module: WebAssembly.Module) {
        // The C library links to WASI only so that it can print a message before it aborts.
        const print = (_file: number, pieces: number, count: number, written: number) => {
            const words = new Uint32Array(this.wasm.memory.buffer);
            words[written / 4] = 0;
            for (let i = pieces / 4; i < pieces / 4 + 2 * count; i += 2) {
                this.printed += new TextDecoder().decode(new Uint8Array(words.buffer, words[i], words[i + 1]));
                words[written / 4] += words[i + 1];
            }
            return 0;
        };
        const notSupported = 58;
        const wasi = new Proxy({}, { get: (_, name) => (name === 'fd_write' ? print : () => notSupported) });
        this.wasm = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi }).exports as Exports;
        this.wasm._initialize();
    }

    /** A typed array is passed as the address of a copy, which is then copied back. */
    private call(name: string, ...given: (number | Uint8Array | Float32Array | Float64Array)[]) {
        const bytesOf = (array: ArrayBufferView) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
        const lent = (address: number, array: ArrayBufferView) => new Uint8Array(this.wasm.memory.buffer, address, array.byteLength);
        try {
            const numbers = given.map((each) => {
                if (typeof each === 'number') return each;
                const address = this.wasm.malloc(each.byteLength) >>> 0;
                lent(address, each).set(bytesOf(each));
                return address;
            });
            const result = this.wasm[name](...numbers);
            given.forEach((each, i) => {
                if (typeof each === 'number') return;
                bytesOf(each).set(lent(numbers[i], each));
                this.wasm.free(numbers[i]);
            });
            return result >>> 0;
        } catch (cause) {
            throw new Error(this.printed.trim() || 'eddy stopped on this graph. It may be too large or too deep for a browser.', { cause });
        }
    }

    private json(address: number): unknown {
        const bytes = new Uint8Array(this.wasm.memory.buffer, address);
        return JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
    }

    private static text(text: string) {
        const bytes = new TextEncoder().encode(text);
        return [bytes, bytes.length];
    }

    nodes() {
        return this.json(this.call('eddy_nodes')) as NodeInfo[];
    }

    /** A new time for the same text needs no parsing. */
    load(text: string, time?: number) {
        if (this.loaded?.text !== text || (time === undefined && this.loaded.time !== undefined)) {
            // The library drops a byte order mark, which would shift every extent.
            this.loaded = { text, problem: this.json(this.call('eddy_load', ...Engine.text(text.replace(/^\uFEFF/, ' ')))) as Problem | null };
        }
        if (time !== undefined && time !== this.loaded.time) this.call('eddy_set_time', (this.loaded.time = time));
        return this.loaded.problem;
    }

    document() {
        return this.json(this.call('eddy_document')) as GraphDocument | null;
    }

    choose(expression: number, dimensions: number) {
        return this.json(this.call('eddy_choose', expression, dimensions)) as FieldFacts | { problem: Problem };
    }

    range(low: number, high: number, areBounds: boolean) {
        return this.json(this.call('eddy_range', low, high, Number(areBounds))) as [number, number];
    }

    periods() {
        return this.json(this.call('eddy_periods')) as Triple;
    }

    /** One whole grid for each component. */
    sample({ size, first, origin, step }: Grid, components: number) {
        const values = new Float32Array(size[0] * size[1] * size[2] * components);
        this.call('eddy_sample', Float64Array.of(...size, ...first, ...origin, step), values);
        return values;
    }

    advect(positions: Float32Array, dimensions: number, dt: number) {
        this.call('eddy_advect', positions, positions.length / dimensions, dt);
    }

    write(definition: number, language: Language) {
        return this.json(this.call('eddy_write', definition, languages.indexOf(language))) as string;
    }

    oldGraph(settings: [string, string][]) {
        for (const [name, value] of settings) this.call('eddy_old_setting', ...Engine.text(name), ...Engine.text(value));
        return this.json(this.call('eddy_old_graph')) as { text: string; refusals: string[] };
    }
}
