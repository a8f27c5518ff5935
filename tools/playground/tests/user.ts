// A user of the built page, in a headless browser, with a server and a folder of their own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from 'puppeteer-core';
import type { Browser, KeyInput, Page } from 'puppeteer-core';
import type { State } from '../page/state';

export type BrowserName = 'chromium' | 'firefox-esr';

const types: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm' };

export const button = (text: string) => `button::-p-text(${text})`;
export const labelled = (label: string, within = '') => `${within} [aria-label="${label}"]`;
export const box = (label: string, within = '.Controls') => `${within} .box[aria-label="${label}"]`;
export const slider = (label: string, within = '.Controls') => `${within} .slider:has([aria-label="${label}"])`;
export const card = (id: string) => `.react-flow__node[data-id="${id}"]`;

export class User {
    readonly folder = mkdtempSync(join(tmpdir(), 'eddy-playground-'));
    readonly errors: string[] = [];
    /** A file that the server does not have. */
    missing = '';
    page!: Page;
    origin = '';
    private browser?: Browser;
    private readonly server = createServer(({ url = '' }, response) => {
        const name = /^\/([\w.]+)$/.exec(url)?.[1] ?? 'index.html';
        const file = new URL(`../site/${name}`, import.meta.url);
        if (name === this.missing || !existsSync(file)) response.writeHead(404).end();
        else response.writeHead(200, { 'content-type': types[extname(name)] }).end(readFileSync(file));
    });

    async arrive(name: BrowserName) {
        await once(this.server.listen(0, '127.0.0.1'), 'listening');
        this.origin = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
        const executablePath = execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim();
        if (name === 'chromium') {
            // Chromium does not start as root with its sandbox.
            const args = ['--disable-gpu', '--disable-component-update', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
            this.browser = await launch({ executablePath, args, downloadBehavior: { policy: 'allow', downloadPath: this.folder } });
            await this.browser.defaultBrowserContext().overridePermissions(this.origin, ['clipboard-read', 'clipboard-sanitized-write']);
        } else {
            const extraPrefsFirefox = {
                'dom.events.testing.asyncClipboard': true, 'browser.download.folderList': 2, 'browser.download.dir': this.folder,
                'browser.download.alwaysOpenPanel': false,
            };
            this.browser = await launch({ browser: 'firefox', executablePath, extraPrefsFirefox });
        }
        this.page = await this.browser.newPage();
        this.page.on('pageerror', (error) => this.errors.push(String(error)));
        await this.resize(1300, 800);
        await this.page.goto(this.origin);
        await this.rest();
    }

    async leave() {
        await this.browser?.close();
        this.server.close().closeAllConnections();
        rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    }

    resize(width: number, height: number) {
        return this.page.setViewport({ width, height });
    }

    async until(what: string, holds: () => unknown) {
        for (let tries = 0; !await holds(); await sleep(30)) assert.ok(++tries < 1000, `Gave up waiting for ${what}`);
    }

    /** Runs `pick` in the page, on its state. */
    read<Result>(pick: (state: State) => Result) {
        return this.page.evaluate(`import('./main.js').then(({ now }) => (${String(pick)})(now()))`) as Promise<Result>;
    }

    text() {
        return this.read(({ text }) => text);
    }

    async sees(pattern: RegExp, selector?: string) {
        let found: string | null | undefined;
        const look = () => (selector ? this.page.evaluate((s) => document.querySelector(s)?.textContent, selector) : this.text());
        await this.until('', async () => pattern.test((found = await look()) ?? '')).catch(() => assert.fail(`${pattern} is not in ${found}`));
    }

    /** Waits until the picture shows the present text and view in full detail. */
    rest() {
        return this.until('the picture', () => this.read(({ shown, text, view }) => shown?.stride === 1 && shown.scene.text === text && shown.scene.view === view));
    }

    async follow(fragment: string) {
        const before = await this.read(({ opened }) => opened);
        await this.page.evaluate((hash) => void (location.hash = hash), fragment);
        await this.until('the link', async () => await this.read(({ opened }) => opened) > before);
    }

    async control(key: KeyInput) {
        await this.page.keyboard.down('Control');
        await this.page.keyboard.press(key);
        await this.page.keyboard.up('Control');
    }

    async click(selector: string) {
        await (await this.page.waitForSelector(selector))?.click();
    }

    async type(selector: string, text: string) {
        await this.click(selector);
        await this.control('a');
        await this.page.keyboard.type(text);
    }

    async rectangle(selector: string) {
        return await (await this.page.waitForSelector(selector))?.boundingBox() ?? assert.fail(`${selector} is not shown`);
    }

    async middle(selector: string): Promise<[number, number]> {
        const { x, y, width, height } = await this.rectangle(selector);
        return [Math.round(x + width / 2), Math.round(y + height / 2)];
    }

    async drag(selector: string, dx: number, dy: number) {
        const [x, y] = await this.middle(selector);
        await this.page.mouse.move(x, y);
        await this.page.mouse.down();
        await this.page.mouse.move(x + dx, y + dy, { steps: 4 });
        await this.page.mouse.up();
    }

    async copy(form: string) {
        await this.page.evaluate(() => navigator.clipboard.writeText('nothing'));
        await this.click(labelled(`Copy ${form}`));
        // Firefox may refuse a read while the page writes.
        const clipboard = () => this.page.evaluate(() => navigator.clipboard.readText().catch(() => 'nothing'));
        let copied = '';
        await this.until(`the copied ${form}`, async () => (copied = await clipboard()) !== 'nothing');
        return copied;
    }

    /** Saves the graph, and returns the file's text. */
    async save(name: string) {
        const file = join(this.folder, name);
        rmSync(file, { force: true });
        await this.click(button('Save'));
        await this.until(name, () => existsSync(file) && readFileSync(file).length > 0);
        return readFileSync(file, 'utf8');
    }

    /** A hash of a canvas's pixels. It is 0 for an empty one. */
    pixels(selector = '.picture canvas') {
        return this.page.$eval(selector, (element) => {
            const canvas = element as HTMLCanvasElement;
            const bytes = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
            let hash = 0;
            for (const byte of bytes) hash = Math.imul(hash ^ (hash >>> 15) ^ byte, 16777619);
            return hash;
        });
    }
}
