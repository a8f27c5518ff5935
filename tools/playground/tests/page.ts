// Tests the built page as a user works it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import type { TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { fragmentOf } from '../page/link';
import { usualView } from '../page/view';
import type { View } from '../page/view';
import { box, button, card, labelled, slider, User } from './user';
import type { BrowserName } from './user';

const user = new User();
const bake = process.env.EDDY_BAKE;

async function open(text: string, view: Partial<View> = {}, name = 'test') {
    await user.follow(fragmentOf({ name, text, view: { ...usualView, kind: 'texture', ...view } }));
    await user.rest();
}

/** Asserts that an action leads to another picture. */
async function changesPicture(act: () => Promise<unknown>) {
    const earlier = await user.pixels();
    await act();
    await user.until('another picture', async () => await user.pixels() !== earlier);
    await user.rest();
}

const values = () => user.read(({ shown }) => [...shown?.frame.values ?? []].filter((_, i) => (i % 512) % 37 === 0 && (i >> 9) % 37 === 0));

const tests: Record<string, (browser: BrowserName, test: TestContext) => Promise<void>> = {
    async 'a first visit picks a basis and drags the octaves, and each is one undo step'() {
        const [first, picture] = [await user.text(), await user.pixels()];
        await changesPicture(() => user.page.select(labelled('Basis'), 'simplex'));
        const second = await user.text();
        assert.equal(second, first.replace('perlin', 'simplex'));
        await changesPicture(() => user.drag(slider('octaves'), -100, 0));
        await user.sees(/param octaves = 1 in/);
        for (const [name, wanted] of [['Undo', second], ['Undo', first], ['Redo', second], ['Undo', first]]) {
            await user.click(button(name));
            await user.until(name, async () => await user.text() === wanted);
        }
        await user.rest();
        assert.equal(await user.pixels(), picture);
    },

    async 'links from 1.0 give the bits of their C++'() {
        const lines = execFileSync(fileURLToPath(new URL('oracle', import.meta.url)), { encoding: 'utf8' }).trim().split('\n');
        assert.equal(lines.length, 4);
        for (const [link, ...numbers] of lines.map((line) => line.split(' '))) {
            await user.follow(link);
            await user.rest();
            assert.deepEqual((await values()).map((x) => x + 0), numbers.map((x) => Number(x) + 0), link);
        }
        await user.follow('view=curve&octaves=99&colour=<b>red');
        await user.sees(/damaged[^]*named "colour"[^]*octaves must be/, '.notice');
    },

    async 'the text and the nodes follow each other'() {
        await open('# Kept.\nland = fbm(perlin(), frequency = 0.01) # Also kept.\nheight = abs(x)');
        await user.until('a thumbnail', () => user.pixels(`${card('land')} canvas`));
        const thumbnail = await user.pixels(`${card('land')} canvas`);
        await user.type(box('frequency', card('land')), '1/64\n');
        await user.until('a new thumbnail', async () => await user.pixels(`${card('land')} canvas`) !== thumbnail);
        const from = `${card('land')} .source`;
        const [[x, y], [toX, toY]] = [await user.middle(from), await user.middle(`${card('height')} .target`)];
        await user.drag(from, toX - x, toY - y);
        await user.sees(/abs\(land\)/);
        await user.click(`${card('height')} b`);
        await user.sees(/^height = abs\(land\)$/, '.cm-line:has(.chosen)');
        await user.type(labelled('Add a node'), 'knots\n');
        await user.drag('.knot', 0, -200);
        await user.sees(/^# Kept.\nland = fbm\(perlin\(\), frequency = 1\/64\) # Also kept.\nheight = curve\(abs\(land\), \[-1, (1|2)[.\d]*\], \[1, 1\]\)$/);
        await user.click('.cm-content');
        await user.control('End');
        await user.page.keyboard.type('\nmore = -height');
        await user.page.waitForSelector(card('more'));
    },

    async 'the Delete key cuts a wire and removes a node, and a graph too large for the canvas says so'() {
        await open('a = scale(perlin(), 0.01)\nb = abs(a)');
        const [[x, y], [toX, toY]] = [await user.middle(`${card('a')} .source`), await user.middle(`${card('b')} .target`)];
        await user.page.mouse.click(Math.round((x + toX) / 2), Math.round((y + toY) / 2));
        await user.page.keyboard.press('Delete');
        await user.sees(/\nb = abs\(1\)$/);
        await user.click(`${card('a')} b`);
        await user.page.keyboard.press('Delete');
        await user.sees(/^a = perlin\(\)\n/);
        await open(`sum = x${' + 1'.repeat(301)}`);
        await user.sees(/up to 300 nodes/, '.Nodes');
        assert.equal((await values())[0], 301);
    },

    async 'an error shows at its place, and the last good picture stays'() {
        await open('# 🌋\nheight = fbm(perlin(), frequency = 0.01)');
        const picture = await user.pixels();
        await user.type(box('octaves'), '99\n');
        await user.sees(/^Line 2, column 52: octaves must be from 1 to 32/, '.room .problem');
        await user.sees(/^99$/, '.cm-lintRange-error');
        await user.click('.cm-content');
        await user.control('End');
        await user.page.keyboard.type('*prelin()');
        await user.sees(/Did you mean 'perlin'/, '.room .problem');
        await user.sees(/^prelin$/, '.cm-lintRange-error');
        assert.equal(await user.pixels(), picture);
    },

    async 'every Copy button takes what was just typed, and none takes a refused value'() {
        await open('height = fbm(perlin(), frequency = 0.01, amplitude = 2)');
        const place = await user.rectangle(labelled('Copy GLSL'));
        const forms = { 'C++': /eddy::fbm/, GLSL: /float height\(vec2 p/, HLSL: /float height\(float2 p/, WGSL: /fn height\(p: vec2/ };
        for (const [i, [form, pattern]] of Object.entries(forms).entries()) {
            await user.type(box('frequency'), `0.${i + 1}875`);
            const code = await user.copy(form);
            assert.match(code, pattern);
            assert.match(code, new RegExp(`0\\.${i + 1}87[45]`));
        }
        await user.type(box('gain'), '0,7');
        await user.click(labelled('Copy link'));
        await user.sees(/"gain" was refused/, '.notice');
        assert.deepEqual(await user.rectangle(labelled('Copy GLSL')), place);
        await user.type(box('gain'), '0.7');
        const link = await user.copy('link');
        await open('other = x');
        await user.follow(new URL(link).hash);
        assert.equal(await user.text(), 'height = fbm(perlin(), frequency = 0.4875, amplitude = 2, gain = 0.7)');
    },

    async 'the command bakes the picture, and a tile without seams'(_, test) {
        if (!bake) return test.skip('EDDY_BAKE is not set');
        const program = bake;
        async function baked(wanted: string) {
            await user.rest();
            const command = await user.copy('bake command');
            assert.equal(command, `eddy-bake graph.eddy --field height ${wanted} -o graph.png`);
            assert.ok((await user.save('graph.eddy')).startsWith(await user.text()));
            execFileSync(program, [...command.split(' ').slice(1), '--quiet'], { cwd: user.folder });
            return PNG.sync.read(readFileSync(join(user.folder, 'graph.png')));
        }
        await user.follow('view=texture');
        await user.click(labelled('Zoom in'));
        const plain = await baked('--size 512x512 --step 0.5 --first 256,256');
        for (const [i, value] of (await values()).entries()) {
            const grey = plain.data[4 * 37 * (512 * Math.floor(i / 14) + (i % 14))];
            assert.ok(Math.abs(grey - 127.5 * (value + 1)) <= 1, `${grey} for ${value}`);
        }
        const stretched = fragmentOf({ name: 'graph', text: 'height = fbm(tile(perlin(), 4), frequency = 1/80, octaves = 2)', view: { ...usualView, kind: 'texture' } });
        for (const link of ['view=texture&tile=320', stretched]) {
            await user.follow(link);
            const { data } = await baked('--size 512x512 --periods 1');
            const jump = (from: number, to: number, along: number) =>
                Math.max(...Array.from({ length: 512 }, (__, i) => Math.abs(data[4 * (from + i * along)] - data[4 * (to + i * along)])));
            assert.ok(jump(0, 511, 512) <= 8 && jump(0, 511 * 512, 1) <= 8 && jump(0, 256, 512) > 40);
        }
    },

    async 'a rotation leaves the tile alone, and its error stays until it is changed back'() {
        await open('height = tile(fbm(perlin(), frequency = 0.01, rotation = 0), 320)');
        await user.drag(slider('rotation'), 100, 0);
        await user.sees(/rotation/, '.room .problem');
        await user.sees(/rotation = 1\), 320\)/);
        await user.drag(slider('rotation'), -100, 0);
        await user.sees(/rotation = -1\), 320\)/);
        await user.type(box('rotation'), '0\n');
        await user.page.waitForSelector('.room .problem', { hidden: true });
    },

    async 'time plays, stops at its slider, and turns off'() {
        const still = 'height = fbm(perlin(), octaves = 1, frequency = 0.01)';
        await open(still);
        const picture = await user.pixels();
        await user.click(button('Play'));
        await user.until('time to pass', () => user.read(({ shown }) => (shown?.scene.time ?? 0) > 0.1));
        await user.drag(slider('time'), -100, 0);
        await user.sees(/^param time = 0\nheight = evolve/);
        assert.equal(await user.read(({ playing }) => playing === undefined), true);
        await user.click(button('Turn off'));
        await user.sees(/\nheight = fbm/);
        await user.rest();
        assert.equal(await user.pixels(), picture);
    },

    async 'an obstacle takes every key press, focusing it scrolls nothing, and any solid is drawn'() {
        await user.follow('view=flow&octaves=1&obstacle=60&obstacle-x=500&obstacle-y=500');
        await user.rest();
        const place = await user.rectangle('.picture canvas');
        await user.page.focus('.picture');
        await user.page.keyboard.press('Tab');
        await user.page.evaluate(() => {
            for (let i = 0; i < 20; ++i) document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft', bubbles: true }));
        });
        assert.deepEqual(await user.rectangle('.picture canvas'), place);
        await user.sees(/sphere\(\[340, 500\]/);
        await user.drag('.ball', 0, -Math.round(place.width / 2));
        await user.sees(/sphere\(\[340, 24[345]\]/);
        await open('flow = curl(boundary(uniform_wind([60, 0]), translate(box([0, 0], [50, 50]), -128)))', { kind: 'flow' });
        const colour = await user.page.$eval('.picture canvas', (canvas) =>
            [...canvas.getContext('2d')?.getImageData(canvas.width / 4, canvas.height / 4, 1, 1).data ?? []]);
        assert.deepEqual(colour, [0x2a, 0x2f, 0x38, 255]);
    },

    async 'the picture pans, the 3D view orbits, and the histogram counts'() {
        await open('ramp = x');
        await user.sees(/^0mean 25[56]511$/, '.histogram');
        const { width } = await user.rectangle('.picture');
        await user.drag('.picture', -100, 0);
        await user.rest();
        assert.ok(Math.abs((await values())[0] - (100 * 512) / width) <= 1);
        await open('ball = -sphere([0, 0, 60], 30)', { kind: 'volume', x: 0, y: 0, span: 256, turn: 0, tilt: 0 });
        const solidAt = (share: number) => user.page.$eval('.picture canvas', (canvas, across) =>
            canvas.getContext('2d')?.getImageData(canvas.width * across, canvas.height / 2, 1, 1).data[3], share);
        assert.deepEqual([await solidAt(0.5), await solidAt(0.64)], [255, 0]);
        await changesPicture(() => user.drag('.picture', Math.round(width / 2), 0));
        assert.deepEqual([await solidAt(0.5), await solidAt(0.64)], [0, 255]);
    },

    async 'a graph that would take hours leaves the page working'() {
        await user.follow(fragmentOf({
            name: 'slow', view: { ...usualView, kind: 'volume' },
            text: 'slow = fbm(fbm(fbm(cellular(), octaves = 16, rotation = 1), octaves = 16), octaves = 16)',
        }));
        await user.until('the work to start', () => user.read(({ drawing, good }) => drawing && good?.text.startsWith('slow')));
        await open('quick = y');
        assert.equal((await values()).at(-1), 481);
    },

    async 'files open, text stays text, and work survives a reload'() {
        const markup = '# <img src=none onerror="document.title=1">\nheight = x';
        const upload = async (name: string, text: string) => {
            writeFileSync(join(user.folder, name), text);
            await (await user.page.$('input[type=file]'))?.uploadFile(join(user.folder, name));
        };
        await upload('my <b>world.eddy', `\uFEFF${markup.replace('\n', '\r\n')}`);
        await user.sees(/<img/, '.cm-content');
        await upload('<img>.eddy', '#'.repeat(200_001));
        await user.sees(/<img>.eddy was not opened.*200,000/, '.notice');
        assert.equal(await user.page.$('main img:not(.cm-widgetBuffer)'), null);
        assert.equal(await user.save('my_b_world.eddy'), `${markup}\n# view: x=0&y=0&fit=true\n`);
        await user.type(box('world seed'), '5\n');
        await user.sees(/^seed 5/);
        await user.page.reload();
        await user.rest();
        assert.equal(await user.text(), `seed 5\n${markup}`);
        await user.page.select(labelled('Presets'), 'marble');
        await user.sees(/sin\(/);
        await user.page.reload();
        await user.rest();
        await user.page.select(labelled('Presets'), '0');
        await user.sees(/^seed 5\n# <img/);
    },

    async 'nodes that are added to an empty graph suit the picture, and a number becomes a parameter'() {
        await user.follow(fragmentOf({ name: 'empty', text: '', view: { ...usualView, kind: 'texture' } }));
        await user.type(labelled('Add a node'), 'voronoi\n');
        await user.sees(/^noise_1 = scale\(cellular\(\), 1\/130\)\n$/);
        await user.click(labelled('Make factor a parameter'));
        await user.sees(/^param factor = 1\/130 in 0 to 0.02\nnoise_1 = scale\(cellular\(\), factor\)\n$/);
        await user.click(button('Fit'));
        await user.until('four cells', () => user.read(({ view }) => Math.round(view.span) === 520));
    },

    async 'on a phone the picture stays in sight, and a scroll changes no slider'(browser) {
        await user.follow('view=curve&warp=10');
        await user.rest();
        for (const [width, height] of [[740, 360], [360, 740]]) {
            await user.resize(width, height);
            for (const pane of ['Nodes', 'Text', 'Controls']) {
                await user.click(`.panes ${button(pane)}`);
                for (const part of ['.picture', `.pane.${pane}`, 'header']) {
                    const r = await user.rectangle(part);
                    assert.ok(r.x >= 0 && r.y >= 0 && r.x + r.width <= width && r.y + r.height <= height && r.width > 200, `${part} at ${width}`);
                }
            }
            assert.ok(await user.page.$eval('.tick', (tick) => parseFloat(getComputedStyle(tick).fontSize)) >= 12);
        }
        await user.sees(/Layers of ever finer detail/, '.Controls');
        const swipe = async (dx: number, dy: number) => {
            const [x, y] = await user.middle(slider('octaves'));
            const finger = await user.page.touchscreen.touchStart(x, y);
            for (let i = 1; i <= 4; ++i) await finger.move(x + (dx * i) / 4, y + (dy * i) / 4);
            await finger.end();
        };
        const text = await user.text();
        await swipe(-120, 0);
        await user.sees(/octaves = 1, frequency = 0.005, lac/);
        await swipe(4, -60);
        // Firefox's driver sends touches to the page, but does not scroll with them.
        if (browser === 'chromium') await user.until('a scroll', () => user.page.$eval('.Controls', (pane) => pane.scrollTop > 0));
        await user.control('z');
        await user.until('the one change to be undone', async () => await user.text() === text);
    },

    async 'a missing module gets a plain message'() {
        user.missing = 'eddy.wasm';
        await user.page.goto(`${user.origin}/?again`);
        await user.sees(/^The playground could not startThe server answered 404 for eddy.wasm.Run/, '#root');
    },
};

export function testPage(browser: BrowserName) {
    void describe(browser, () => {
        before(() => user.arrive(browser));
        after(() => user.leave());
        afterEach(() => assert.deepEqual(user.errors.splice(0), []));
        for (const [name, test] of Object.entries(tests)) void it(name, (context) => test(browser, context));
    });
}
