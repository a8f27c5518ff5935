// Checks what the nodes' actions do to the text, with the real parser and no browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as edits from '../page/edits';
import type { Edit } from '../page/edits';
import { fragmentOf, readFragment } from '../page/link';
import { Model } from '../page/model';
import { presets } from '../page/presets';
import { outputOf, usualView } from '../page/view';
import { Engine } from '../page/worker/engine';

const engine = new Engine(new WebAssembly.Module(readFileSync(new URL('../site/eddy.wasm', import.meta.url))));
const table = new Map(engine.nodes().map((node) => [node.name, node]));
const node = (name: string) => table.get(name) ?? assert.fail(name);

function modelOf(text: string) {
    const problem = engine.load(text);
    return new Model(text, engine.document() ?? assert.fail(`${problem?.cause} in ${text}`), table);
}

const after = (text: string, steps: Edit | Edit[]) => [steps].flat().reduce((now, step) => edits.changed(now, step(modelOf(now))), text);

const cases: [string, string, Edit | Edit[], string][] = [
    ['a value after wide characters', '# é🌋\nh = fbm(perlin(), gain = 0.5) # 🌋', edits.setArgument('h', 5, '0.7'), '# é🌋\nh = fbm(perlin(), gain = 0.7) # 🌋'],
    ['an option that was left out', 'h = fbm(perlin(), # why\n gain = (1/2))', edits.setArgument('h', 1, '3'), 'h = fbm(perlin(), # why\n gain = (1/2), octaves = 3)'],
    ['a first option', 'h = (perlin())', edits.setArgument('h', 0, '3'), 'h = (perlin(seed = 3))'],
    ['a sum as a factor', 'h = x * 2', edits.setArgument('h', 1, 'y + 1'), 'h = x * (y + 1)'],
    ['a parameter', 'param p = -1 in -2 to 2\nh = p * x', edits.setArgument('p', 0, '2'), 'param p = 2 in -2 to 2\nh = p * x'],
    ['a new seed and time', 'eddy 1', [edits.setSeed('4'), edits.setTime('2'), edits.setSeed('5')], 'eddy 1\nparam time = 2\nseed 5\n'],
    ['another basis', 'h = cellular(seed = 2, jitter = 0.5)', edits.swap('h', node('perlin')), 'h = perlin(seed = 2)'],
    ['a new name', 'a = perlin() # a\nb = a + abs(a)', edits.rename('a', 'land'), 'land = perlin() # a\nb = land + abs(land)'],
    ['a first name', 'a = x\n# About b.\nb = 1 + perlin()', edits.rename('b.1', 'n'), 'a = x\nn = perlin()\n# About b.\nb = 1 + n'],
    ['a wire from further down', 'a = abs(x)\n# Fine.\nb = perlin() # B\nc = -b', edits.connect('c', 'a', 0), '# Fine.\nb = perlin() # B\nc = -b\na = abs(c)\n'],
    ['a wire between inner nodes', 'a = abs(value())\nb = sin(perlin())', edits.connect('a.0', 'b', 0),
        'value_1 = value()\na = abs(value_1)\nperlin_1 = perlin()\nb = sin(value_1)'],
    ['a wire that is cut', 'a = abs(value())', edits.disconnect('a', 0, 2), 'value_1 = value()\na = abs(1)'],
    ['a node that is bypassed', 'a = 2 * abs(perlin() + 1)', edits.remove('a.1'), 'a = 2 * (perlin() + 1)'],
    ['a statement that goes', 'a = x\nb = perlin() # B\nc = y', edits.remove('b'), 'a = x\nc = y'],
    ['an operator after a sum', 'a = perlin() + 1', edits.wrap('a', node('*'), 2), 'a = (perlin() + 1) * 1'],
    ['a sum inside a product', 'a = 2 * perlin()', edits.wrap('a.1', node('+'), 2), 'a = 2 * (perlin() + 1)'],
    ['a knot that moves', 'a = curve(x, [1/4, 0], [1, 1])', edits.changeVector('a', 1, ([x]) => [x, 0.5]), 'a = curve(x, [1/4, 0.5], [1, 1])'],
    ['a knot that goes', 'a = curve(x, [0, 0], # Low.\n[1, 1], [2, 0])', edits.removeArgument('a', 3), 'a = curve(x, [0, 0] # Low.\n, [2, 0])'],
    ['time that comes', 'a = abs(fbm(perlin()))', edits.animate('a', 3), 'a = abs(evolve(fbm(perlin()), 3 * time))'],
    ['time that goes', 'a = scroll(evolve(evolve(perlin(), 7), 2 * time), 1, time)', edits.stopAnimations, 'a = evolve(perlin(), 7)'],
];
for (const [name, before, steps, wanted] of cases) void test(name, () => assert.equal(after(before, steps), wanted));

void test('a loop and the removal of a parameter in use are refused', () => {
    assert.throws(() => after('a = abs(x)\nb = sin(a)', edits.connect('b', 'a', 0)), /loop/);
    assert.throws(() => after('param p = 1\nb = p * x', edits.remove('p')), /still in use/);
});

void test('every node of the table is added with values that are accepted', () => {
    const refused = [...table.values()].filter(({ name }) => name !== 'sampled').flatMap((info) => {
        const text = after('', edits.addNode(info, 'a', 512, 2));
        const problem = engine.load(text);
        return problem ? [`${text} ${problem.cause}`] : [];
    });
    assert.deepEqual(refused, []);
});

void test('every preset has an output for its view that varies', () => {
    for (const { name, text, view } of presets) {
        const output = outputOf(view, modelOf(text).document) ?? assert.fail(name);
        const facts = engine.choose(output.root, output.dimensions);
        assert.ok('components' in facts, name);
        const values = engine.sample({ size: [9, 9, 1], first: [-4, -4, 0], origin: [view.x, view.y, 0], step: view.span / 9.1 }, facts.components);
        assert.ok(values.every(Number.isFinite) && new Set(values).size > 3, name);
    }
});

void test('a link holds any text, and a damaged or huge one is refused', async () => {
    const project = { name: 'a', text: '# <b>é🌋&%+\nh = x', view: { ...usualView, span: 1 / 3, fit: true } };
    const read = (fragment: string) => readFragment(fragment, () => assert.fail('It is no link from 1.0.'));
    const link = fragmentOf(project);
    assert.deepEqual(await read(link), { project, problems: [] });
    for (let cut = link.indexOf('graph='); cut < link.length; ++cut) await assert.rejects(read(link.slice(0, cut)), /damaged/);
    await assert.rejects(read(fragmentOf({ ...project, text: ' '.repeat(2e7) })), /up to 200,000 characters/);
    const { project: mended, problems } = await read(`#kind=cube&span=NaN&${fragmentOf({ ...project, name: '-$(id) a', view: usualView }).slice(1)}`);
    assert.deepEqual([mended.name, mended.view, problems.length], ['_id_a', usualView, 2]);
});
