// Tests the built page in headless Chromium, as a user works it: node playground.mjs SITE
// scripts/playground --test runs this from the project's root.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openTab } from './chromium.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'eddy-playground-'));
const server = spawn('python3', ['-u', '-m', 'http.server', '--bind', '127.0.0.1', '--directory', process.argv[2], '0'],
    { stdio: ['ignore', 'pipe', 'ignore'] });
process.on('exit', () => {
    server.kill();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
const origin = await new Promise((found) => server.stdout.on('data', (line) => {
    const address = /http:\/\/[\d.:]+/.exec(line);
    if (address) found(address[0]);
}));
const tab = await openTab(join(scratch, 'profile'));
await tab.resize(1300, 620);
await tab.send('Browser.grantPermissions', { origin, permissions: ['clipboardReadWrite', 'clipboardSanitizedWrite'] });

async function until(what, holds) {
    for (let tries = 0; tries < 1500; ++tries, await sleep(40)) if (await holds()) return;
    throw new Error(`Gave up waiting for ${what}`);
}

const property = (selector, name) => tab.run((s, n) => document.querySelector(s)?.[n], selector, name);
const text = (selector) => property(selector, 'textContent');
const click = (selector) => tab.run((s) => document.querySelector(s).click(), selector);
const picture = () => tab.run(() => {
    const canvas = document.querySelector('canvas');
    const pixels = new Int32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.reduce((hash, pixel) => Math.imul(hash ^ (hash >>> 15) ^ pixel, 16777619), 1);
});

/** Waits for a frame that is new since `act`, and in full detail. */
async function after(act) {
    await tab.run(async () => void (window.earlier = (await import('./page.js')).shown));
    await act();
    await until('a frame', () => tab.run(async () => {
        const { shown } = await import('./page.js');
        return shown !== window.earlier && !(shown.stride > 1);
    }));
}

/** Loads the page afresh. */
async function load(fragment) {
    await tab.send('Page.navigate', { url: `${origin}/?${Math.random()}#${fragment}` });
    await until('the page', () => text('#cpp'));
}

/** Follows a link in the page that is open. */
const follow = (fragment) => after(() => tab.run((hash) => void (location.hash = hash), fragment));

const set = (selector, value, event) => after(() => tab.run((s, v, e) => {
    Object.assign(document.querySelector(s), { value: v }).dispatchEvent(new Event(e));
}, selector, value, event));
const type = (name, value) => set(`#${name}`, value, 'change');
const slide = (name, value) => set(`.${name} [type=range]`, value, 'input');

async function copied(button) {
    await click(button);
    await until('the copy', async () => (await text(button)) === 'Copied');
    await tab.run((s) => void (document.querySelector(s).textContent = 'Copy'), button);
    return tab.run(() => navigator.clipboard.readText());
}

/** The bytes of float arrays, all from the frame on screen, and its step in time. */
async function numbers(...names) {
    const { arrays, dt } = await tab.run(async (wanted) => {
        const { shown } = await import('./page.js');
        const encoded = (array) => new Promise((done) =>
            Object.assign(new FileReader(), { onload: (e) => done(e.target.result.split(',')[1]) }).readAsDataURL(new Blob([array])));
        return { arrays: await Promise.all(wanted.map((name) => encoded(shown[name]))), dt: shown.dt };
    }, names);
    return { arrays: arrays.map((array) => Buffer.from(array, 'base64')), dt };
}

const floats = (bytes) => Array.from({ length: bytes.length / 4 }, (_, i) => bytes.readFloatLE(4 * i) + 0); // Without -0.

function assertSame(found, wanted, what) {
    assert.ok(wanted.length > 0 && found.length === wanted.length, `${what}: ${found.length} numbers for ${wanted.length}`);
    const at = found.findIndex((x, i) => x !== wanted[i]);
    assert.equal(at, -1, `${what}: number ${at} is ${found[at]}, but the page has ${wanted[at]}`);
}

const scenes = [
    'view=terrain&basis=perlin&fractal=turbulence&octaves=3&lacunarity=2.5&gain=0.6&rotation=0.5&seed=18446744073709551615',
    'view=curve&basis=value&fractal=ridged&warp=-30&tile=256&time=12.5&seed=9223372036854775807',
    'view=curve&basis=cellular&fractal=none&frequency=0.03',
    'view=flow&octaves=2&speed=90&obstacle=70&obstacle-x=200.5',
];

const tests = {
    async 'every control changes the picture'() {
        await load('view=texture');
        const seen = new Set([await picture()]);
        const changes = [[type, 'basis', 'value'], [type, 'basis', 'cellular'], [type, 'basis', 'perlin'], [type, 'seed', '7'],
            [type, 'fractal', 'turbulence'], [type, 'fractal', 'ridged'], [slide, 'octaves', 2], [slide, 'frequency', -4],
            [slide, 'lacunarity', 3], [slide, 'gain', 0.8], [slide, 'tile', 256], [slide, 'rotation', 0.5], [slide, 'warp', 40],
            [slide, 'time', 50], [type, 'fractal', 'none'], [() => after(() => click('#shuffle')), 'a new seed']];
        for (const [act, name, value] of changes) {
            await act(name, value);
            const now = await picture();
            assert.ok(!seen.has(now), `${name} changed nothing`);
            seen.add(now);
        }
        assert.equal(await property('#octaves', 'disabled'), true);
    },

    async 'each view has its own picture, and reset restores the defaults'() {
        await follow('view=texture');
        const seen = [await picture()];
        for (const view of ['curve', 'terrain', 'texture']) {
            await after(() => click(`[value=${view}]`));
            seen.push(await picture());
        }
        assert.equal(new Set(seen).size, 3);
        await slide('gain', 0.9);
        await after(() => click('#reset'));
        assert.equal(await picture(), seen[0]);
    },

    async 'a burst of edits ends on the last one'() {
        await follow('view=texture&warp=99');
        const wanted = await picture();
        await follow('view=texture');
        await tab.run(async () => {
            for (let value = 70; value < 100; ++value, await new Promise((next) => setTimeout(next, 2)))
                Object.assign(document.querySelector('.warp [type=range]'), { value }).dispatchEvent(new Event('input'));
        });
        await until('the last value', async () => (await picture()) === wanted);
        assert.equal(await property('#warp', 'value'), '99');
    },

    async 'a link reproduces the picture, with all 64 bits of the seed'() {
        await follow('view=texture&seed=18446744073709551614');
        const neighbour = await picture();
        await type('seed', ' 0xFFFFFFFFFFFFFFFF ');
        assert.notEqual(await picture(), neighbour);
        await type('gain', '0,625');
        const wanted = await picture();
        const link = await copied('#copy-link');
        assert.equal(new URL(link).hash, '#view=texture&seed=18446744073709551615&gain=0.625');
        await until('the address', async () => (await tab.run(() => location.href)) === link);
        await load(new URL(link).hash.slice(1));
        assert.equal(await picture(), wanted);
        assert.equal(await property('#notice', 'hidden'), true);
    },

    async 'a damaged link falls back to defaults, says so, and stays text'() {
        await follow('seed=5');
        const wanted = await picture();
        await follow('view=globe&seed=5&octaves=99&gain=%E0%A4&<i>x</i>=1&basis=<b>bold</b>&warp=1%002');
        assert.equal(await picture(), wanted);
        const notice = await text('#notice');
        for (const part of ['damaged', 'globe', 'octaves must be', 'gain must be', '<i>x</i>', '<b>bold</b>', 'warp must be'])
            assert.ok(notice.includes(part), `${part} is not in: ${notice}`);
        assert.equal(await property('#notice', 'childElementCount'), 0);
        assert.equal(await property('#notice', 'hidden'), false);
    },

    async 'a refused edit keeps the old value, and tiling turns rotation off'() {
        await follow('view=curve&octaves=3&rotation=0.5');
        await type('octaves', 'many');
        assert.match(await text('#notice'), /octaves must be a whole number from 1 to 32, but is "many"/);
        assert.equal(await property('#octaves', 'value'), '3');
        await slide('tile', 128);
        assert.match(await text('#notice'), /cannot tile/);
        assert.deepEqual([await property('#tile', 'value'), await property('#rotation', 'value')], ['128', '0']);
    },

    async 'time plays'() {
        await follow('view=curve');
        await click('#play');
        await until('time to pass', async () => Number(await property('#time', 'value')) > 2);
        await type('time', 'off');
        await until('time to stop', async () => !(await text('#cpp')).includes('evolve'));
    },

    async 'particles go around an obstacle that can be dragged'() {
        await follow('view=curve&octaves=2');
        await after(() => click('[value=flow]'));
        const { x, y, width } = await tab.run(() => document.querySelector('#ball').getBoundingClientRect().toJSON());
        for (const [kind, shift] of [['mousePressed', 0], ['mouseMoved', width], ['mouseReleased', width]])
            await tab.send('Input.dispatchMouseEvent', { type: kind, x: x + width / 2 + shift, y: y + width / 2, button: 'left', clickCount: 1 });
        await until('the drag', async () => Math.abs((await property('#obstacle-x', 'value')) - 384) <= 1);
        const centre = Number(await property('#obstacle-x', 'value'));
        const { arrays, dt } = await numbers('from', 'to');
        const [from, to] = arrays.map(floats);
        const distance = (points, i) => Math.hypot(points[i] - centre, points[i + 1] - 256);
        const outside = [...from.keys()].filter((i) => i % 2 === 0 && distance(from, i) >= 64);
        assert.ok(outside.length > 2500 && outside.every((i) => distance(to, i) > 63.5));
        const travel = outside.reduce((sum, i) => sum + Math.hypot(to[i] - from[i], to[i + 1] - from[i + 1]), 0);
        assert.ok(travel / outside.length / dt > 30, 'the particles hardly move');
    },

    async 'the copied C++ compiles, and gives the values of the page'() {
        let program = '#include <cstdio>\n#include <eddy/eddy.hpp>\n#include <vector>\n';
        let body = '';
        let input;
        const wanted = [];
        for (const [i, scene] of scenes.entries()) {
            await load(scene);
            program += `namespace scene${i} {\n${await copied('#copy-cpp')}}\n`;
            const flows = scene.includes('flow');
            const { arrays, dt } = await (flows ? numbers('to', 'from') : numbers('values'));
            wanted.push(arrays[0]);
            if (flows) input = arrays[1];
            body += !flows ? `put(scene${i}::sample());` : `std::vector<eddy::vec<float, 2>> p(${input.length / 8});
                if (std::fread(p.data(), 8, p.size(), stdin) != p.size()) return 1;
                scene${i}::step(p, ${dt}); put(p);`;
        }
        await follow('view=curve'); // The flow would keep a core busy.
        writeFileSync(join(scratch, 'copied.cpp'), `${program}
            void put(const auto& v) { std::fwrite(v.data(), sizeof v[0], v.size(), stdout); }
            int main() { ${body} }\n`);
        execFileSync('g++', ['-std=c++20', '-Wall', '-Wextra', '-Wpedantic', '-Wconversion', '-Werror', '-I', resolve('include'),
            'copied.cpp', '-o', 'copied'], { cwd: scratch });
        const found = execFileSync(join(scratch, 'copied'), { input, maxBuffer: 1 << 24 });
        assertSame(floats(found), floats(Buffer.concat(wanted)), 'C++');
    },

    async 'the copied command has the settings on screen'() {
        await follow('view=texture&basis=perlin&fractal=none&octaves=3&seed=-1&warp=-2.5&speed=5');
        assert.equal(await copied('#copy-command'),
            'eddy-bake --basis perlin --seed 18446744073709551615 --fractal none --warp -2.5 --size 512x512 -o texture.png');
    },

    async 'the page fits a phone, and nothing has thrown'() {
        await after(() => tab.resize(360, 740));
        assert.ok(await tab.run(() => document.documentElement.scrollWidth <= innerWidth));
        assert.deepEqual(tab.errors, []);
    },
};

if (process.env.EDDY_BAKE) {
    tests['the copied commands run, and the heightmap has the values of the page'] = async () => {
        for (const scene of scenes) {
            await load(scene);
            const options = (await copied('#copy-command')).split(' ').slice(1);
            const values = scene.includes('terrain') && floats((await numbers('values')).arrays[0]);
            await follow('view=curve&seed=1');
            execFileSync(resolve(process.env.EDDY_BAKE), options, { cwd: scratch });
            if (!values) continue;
            const file = readFileSync(join(scratch, 'terrain.r16'));
            assert.equal(file.length, 2 * values.length);
            assert.ok(values.every((value, i) => Math.abs(file.readUInt16LE(2 * i) - value * 65535) <= 0.5)); // Its bounds are 0 and 1.
        }
    };
}

let failed = 0;
for (const [name, test] of Object.entries(tests)) {
    try {
        await test();
        console.log(`ok      ${name}`);
    } catch (error) {
        ++failed;
        console.log(`FAILED  ${name}\n${error.stack}`);
    }
}
await tab.close();
console.log(`${Object.keys(tests).length - failed} passed, ${failed} failed`);
process.exit(failed ? 1 : 0);
