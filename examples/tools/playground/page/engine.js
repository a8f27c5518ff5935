// The WebAssembly module, as plain JavaScript calls. ../exports.cpp describes each.

export async function loadEngine() {
    // The C library links to WASI only so that it can print a message before it aborts.
    const unavailable = new Proxy({}, { get: (_, name) => () => { throw new Error(`eddy aborted in ${name}`); } });
    const response = await fetch(new URL('eddy.wasm', import.meta.url));
    const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { wasi_snapshot_preview1: unavailable });
    const wasm = instance.exports;
    wasm._initialize();

    function read(address) {
        const bytes = new Uint8Array(wasm.memory.buffer, address);
        return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** Calls `use` with the address of a copy of a typed array, and then copies that back. */
    function lend(array, use) {
        const address = wasm.malloc(array.byteLength);
        const view = () => new array.constructor(wasm.memory.buffer, address, array.length); // Memory can grow.
        view().set(array);
        const result = use(address);
        array.set(view());
        wasm.free(address);
        return result;
    }

    const ask = (text, call) => read(lend(new TextEncoder().encode(`${text.replaceAll('\0', '\uFFFD')}\0`), call));
    const offer = JSON.parse(read(wasm.eddy_offer()));

    return {
        ...offer,
        reset: wasm.eddy_reset,

        /** Returns why not, or ''. */
        set(name, text) {
            const index = offer.choices.findIndex((choice) => choice.name === name);
            if (index < 0) return `there is no setting named "${name.slice(0, 40)}"`;
            return ask(text, (address) => wasm.eddy_set(index, address));
        },

        report: (view) => JSON.parse(ask(view, wasm.eddy_report)),

        sample(columns, rows, step, firstOctave = false) {
            const values = new Float32Array(columns * rows);
            lend(values, (address) => wasm.eddy_sample(address, columns, rows, step, firstOctave));
            return values;
        },

        advected(positions, dt) {
            const moved = positions.slice();
            lend(moved, (address) => wasm.eddy_advect(address, moved.length / 2, dt));
            return moved;
        },
    };
}
