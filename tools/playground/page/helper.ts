// A worker with its own copy of the library. It starts when it is first asked, and afresh after it traps or is stopped.
import { wrap } from 'comlink';
import type { Remote } from 'comlink';
import type { Service } from './worker/worker';

const patience = 1500; // Milliseconds that work which is no longer wanted may still take.

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile() {
    const response = await fetch(new URL('eddy.wasm', import.meta.url));
    if (!response.ok) throw new Error(`The server answered ${response.status} for eddy.wasm.`);
    return WebAssembly.compile(await response.arrayBuffer()).catch((cause: unknown) => {
        throw new Error('eddy.wasm is damaged, or this browser has no WebAssembly SIMD.', { cause });
    });
}

export class Stopped extends Error {}

export class Helper {
    private running?: { worker: Worker; service: Remote<Service>; ready: Promise<void> };
    private readonly waiting = new Set<(reason: Error) => void>();
    private deadline?: number;

    private start() {
        const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
        worker.onerror = () => this.stop(new Error('worker.js did not load.'));
        const service = wrap<Service>(worker);
        return { worker, service, ready: (compiled ??= compile()).then((module) => service.start(module)) };
    }

    private stop(reason: Error) {
        this.running?.worker.terminate();
        this.running = undefined;
        for (const reject of this.waiting) reject(reason);
    }

    ask<Result>(question: (service: Remote<Service>) => Promise<Result>) {
        const running = (this.running ??= this.start());
        let give: (reason: Error) => void;
        return new Promise<Result>((resolve, reject) => {
            this.waiting.add((give = reject));
            running.ready.then(() => question(running.service)).then(resolve, (error: Error) => this.running === running && this.stop(error));
        }).finally(() => {
            this.waiting.delete(give);
            clearTimeout(this.deadline);
            this.deadline = undefined;
        });
    }

    /** Sends a message to the work in progress, and waits for no answer. */
    tell(message: (service: Remote<Service>) => Promise<void>) {
        if (this.running) void message(this.running.service);
    }

    /** Ends the present work at once, with `Stopped`. */
    abandon() {
        if (this.waiting.size > 0) this.stop(new Stopped('It is no longer wanted.'));
    }

    /** Says that the present work is out of date. If it does not end soon, it fails with `Stopped`. */
    hurry() {
        if (this.waiting.size > 0) this.deadline ??= window.setTimeout(() => this.stop(new Stopped('It took too long.')), patience);
    }
}
