// Drives one tab of headless Chromium, over the DevTools protocol on a pipe.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** `graphics` holds the flags that choose how Chromium draws. */
export async function openTab(profile, graphics) {
    const flags = ['--headless', ...graphics, '--remote-debugging-pipe', '--disable-background-networking',
        '--disable-component-update', '--no-first-run', `--user-data-dir=${profile}`];
    if (process.getuid() === 0) flags.push('--no-sandbox'); // Chromium does not start as root without it.
    const browser = spawn('chromium', flags, { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    const waiting = new Map();
    let count = 0;
    let unread = '';
    let sessionId;

    browser.stdio[4].setEncoding('utf8').on('data', (chunk) => {
        const messages = (unread + chunk).split('\0');
        unread = messages.pop();
        for (const message of messages.map((text) => JSON.parse(text))) {
            waiting.get(message.id)?.(message);
            waiting.delete(message.id);
        }
    });
    const ended = once(browser, 'exit').then(() => waiting.forEach((settle) => settle({ error: { message: 'Chromium ended' } })));

    async function send(method, params = {}) {
        browser.stdio[3].write(`${JSON.stringify({ id: ++count, method, params, sessionId })}\0`);
        const { result, error } = await new Promise((resolve) => waiting.set(count, resolve));
        if (error) throw new Error(`${method}: ${error.message}`);
        return result;
    }

    const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
    ({ sessionId } = await send('Target.attachToTarget', { targetId, flatten: true }));
    await send('Runtime.enable');

    return {
        send,

        /** Calls a function in the page. Its arguments and result travel as JSON. */
        async run(action, ...args) {
            const expression = `(${action})(...${JSON.stringify(args)})`;
            const { result, exceptionDetails } = await send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
            if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
            return result.value;
        },

        async close() {
            sessionId = undefined;
            await send('Browser.close').catch(() => browser.kill());
            await ended;
        },
    };
}
