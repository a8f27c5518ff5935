// Checks what the nodes' actions do to the text, with the real parser and no browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as edits from '../page/edits';
import type { Edit } from '../page/edits';
import { fileText, readFile } from '../page/files';
import { fragmentOf, readFragment } from '../page/link';
import { Model } from '../page/model';
import type { GraphNode } from '../page/model';
import { ballsOf } from '../page/obstacles';
import { presets } from '../page/presets';
import { placeOf } from '../page/starters';
import { guiding } from '../page/ui/layout';
import { outputOf, usualView } from '../page/view';
import { Engine } from '../page/worker/engine';

const engine = new Engine(new WebAssembly.Module(readFileSync(new URL('../site/eddy.wasm', import.meta.url))));
const table = new Map(engine.nodes().map((node) => [node.name, node]));
const node = (name: string) => table.get(name) ?? assert.fail(name);

function modelOf(text: string) {
    const problem = engine.load(text);
    return new Model(text, engine.document() ?? assert.fail(`${problem?.cause} in ${text}`), table);
}

/** An action on a node, which needs the graph to find its steps. */
interface OnNode {
    id: string;
    steps: (found: GraphNode) => Edit[];
}

type Action = Edit | Edit[] | OnNode;

function after(text: string, action: Action) {
    const steps = 'id' in action ? action.steps(modelOf(text).nodes.get(action.id) ?? assert.fail(action.id)) : [action].flat();
    return steps.reduce((now, step) => edits.changed(now, step(modelOf(now))), text);
}

const removal = (id: string): OnNode => ({ id, steps: edits.remove });
const toPerlin: OnNode = { id: 'h', steps: (found) => edits.swap(found, node('perlin')) };
const place = placeOf(usualView, 2);

const cases: [string, string, Action, string][] = [
    ['a value after wide characters', '# é🌋\nh = fbm(perlin(), gain = 0.5) # 🌋', edits.setArgument('h', 5, '0.7'), '# é🌋\nh = fbm(perlin(), gain = 0.7) # 🌋'],
    ['an option that was left out', 'h = fbm(perlin(), # why\n gain = (1/2))', edits.setArgument('h', 1, '3'), 'h = fbm(perlin(), # why\n gain = (1/2), octaves = 3)'],
    ['a first option', 'h = (perlin())', edits.setArgument('h', 0, '3'), 'h = (perlin(seed = 3))'],
    ['a sum as a factor', 'h = x * 2', edits.setArgument('h', 1, 'y + 1'), 'h = x * (y + 1)'],
    ['a parameter', 'param p = -1 in -2 to 2\nh = p * x', edits.setArgument('p', 0, '2'), 'param p = 2 in -2 to 2\nh = p * x'],
    ['a new seed and time', 'eddy 1', [edits.setSeed('4'), edits.setTime('2'), edits.setSeed('5')], 'eddy 1\nparam time = 2\nseed 5\n'],
    ['another basis', 'h = cellular(seed = 2, jitter = 0.5)', toPerlin, 'h = perlin(seed = 2)'],
    ['another basis, with a comment', 'h = cellular(jitter = 0.5, seed = 2, # Why.\nresult = edge)', toPerlin, 'h = perlin(seed = 2 # Why.\n)'],
    ['an option that goes', 'h = perlin( seed = 2 )', edits.removeArgument('h', 0), 'h = perlin( )'],
    ['a vector without its brackets', 'h = sphere([0, 0], 1)', edits.setArgument('h', 0, '3, 4'), 'h = sphere([3, 4], 1)'],
    ['a new parameter', 'a = x\nh = fbm(perlin())', edits.makeParameter('h', 5, '0.5', 0, 1), 'a = x\nparam gain = 0.5 in 0 to 1\nh = fbm(perlin(), gain = gain)'],
    ['a node with two inputs that goes', 'h = abs(x) + fbm(value())', removal('h'), 'fbm_1 = fbm(value())\nh = abs(x)'],
    ['a node around two lines that goes', 'h = abs(perlin() +\nvalue())', removal('h'), 'h = (perlin() +\nvalue())'],
    ['a name for two lines', 'h = abs(perlin() + # (\nvalue())', edits.rename('h.0', 'n'), 'n = (perlin() + # (\nvalue())\nh = abs(n)'],
    ['a tile that suits the picture', 'h = perlin()', edits.wrap('h', node('tile'), place), 'h = tile(perlin(), 260)'],
    ['an obstacle in the picture', 'h = perlin()', edits.wrap('h', node('boundary'), place), 'h = boundary(perlin(), sphere([256, 256], 64))'],
    ['a knot far from 0', 'a = curve(x, [0, 1000000.5], [1, 1])', edits.changeVector('a', 1, ([x, y]) => [x, y + 1]), 'a = curve(x, [0, 1000001.5], [1, 1])'],
    ['a new name', 'a = perlin() # a\nb = a + abs(a)', edits.rename('a', 'land'), 'land = perlin() # a\nb = land + abs(land)'],
    ['a first name', 'a = x\n# About b.\nb = 1 + perlin()', edits.rename('b.1', 'n'), 'a = x\nn = perlin()\n# About b.\nb = 1 + n'],
    ['a wire from further down', 'a = abs(x)\n# Fine.\nb = perlin() # B\nc = -b', edits.connect('c', 'a', 0), '# Fine.\nb = perlin() # B\nc = -b\na = abs(c)\n'],
    ['a wire between inner nodes', 'a = abs(value())\nb = sin(perlin())', edits.connect('a.0', 'b', 0),
        'value_1 = value()\na = abs(value_1)\nperlin_1 = perlin()\nb = sin(value_1)'],
    ['a wire that is cut', 'a = abs(value())', edits.disconnect('a', 0, 2), 'value_1 = value()\na = abs(1)'],
    ['a node that is bypassed', 'a = 2 * abs(perlin() + 1)', removal('a.1'), 'a = 2 * (perlin() + 1)'],
    ['a statement that goes', 'a = x\nb = perlin() # B\nc = y', removal('b'), 'a = x\nc = y'],
    ['an operator after a sum', 'a = perlin() + 1', edits.wrap('a', node('*'), place), 'a = (perlin() + 1) * 1'],
    ['a sum inside a product', 'a = 2 * perlin()', edits.wrap('a.1', node('+'), place), 'a = 2 * (perlin() + 1)'],
    ['a knot that moves', 'a = curve(x, [1/4, 0], [1, 1])', edits.changeVector('a', 1, ([x]) => [x, 0.5]), 'a = curve(x, [1/4, 0.5], [1, 1])'],
    ['a knot that goes', 'a = curve(x, [0, 0], # Low.\n[1, 1], [2, 0])', edits.removeArgument('a', 3), 'a = curve(x, [0, 0] # Low.\n, [2, 0])'],
    ['time that comes', 'a = abs(fbm(perlin()))', edits.animate('a', 3), 'a = abs(evolve(fbm(perlin()), 3 * time))'],
    ['time that goes', 'a = scroll(evolve(evolve(perlin(), 7), 2 * time), 1, time)', edits.stopAnimations, 'a = evolve(perlin(), 7)'],
];
for (const [name, before, steps, wanted] of cases) void test(name, () => assert.equal(after(before, steps), wanted));

void test('a loop and the removal of a parameter in use are refused', () => {
    assert.throws(() => after('a = abs(x)\nb = sin(a)', edits.connect('b', 'a', 0)), /loop/);
    assert.throws(() => after('param p = 1\nb = p * x', removal('p')), /still in use/);
});

void test('every node of the table is added with values that are accepted', () => {
    const refused = [...table.values()].filter(({ name }) => name !== 'sampled').flatMap((info) => {
        const text = after('', edits.addNode(info, 'a', place));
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

void test('the first graph has sea and land with every basis', () => {
    for (const { name } of edits.alternatives(node('perlin'), table)) {
        const output = outputOf(usualView, modelOf(presets[0].text.replace('perlin', name)).document) ?? assert.fail(name);
        assert.equal(engine.load(presets[0].text.replace('perlin', name)), null);
        engine.choose(output.root, 2);
        const heights = engine.sample({ size: [32, 32, 1], first: [0, 0, 0], origin: [0, 0, 0], step: 97 }, 1);
        assert.ok(Math.abs(heights.filter((height) => height < 0).length / heights.length - 0.42) < 0.1, name);
    }
});

void test('a ball is dragged where its centre is written, and only if nothing moves it', () => {
    const text = 'param at = [1, 2]\nsolid = min(sphere(at, 3), translate(sphere([0, 0], 1), [2, 0]))';
    assert.deepEqual(ballsOf(modelOf(text), 'solid'), [{ id: 'at', k: 0, centre: [1, 2], radius: 3 }]);
});

void test('however many wires there are, few long ones guide the layout', () => {
    const wires = Array.from({ length: 299 }, (_, i) => [i, i >> 1, i >> 2].map((from) => ({ id: '', source: String(from), target: String(i + 1) }))).flat();
    const guides = guiding(wires);
    assert.equal(new Set(guides.map(({ source }) => source)).size, 299);
    assert.ok(guides.reduce((sum, { source, target }) => sum + Number(target) - Number(source), 0) < 600);
});

void test('a file holds the text and the view, however it was saved', async () => {
    for (const text of ['# Höhe\nh = x', '# Höhe\nh = x\n']) {
        const project = { name: 'a', text, view: { ...usualView, kind: 'flow' as const, span: 1 / 3 } };
        const saved = fileText(project);
        const forms = [Buffer.from(saved), Buffer.from(`\uFEFF${saved.replaceAll('\n', '\r\n')}`), Buffer.from(saved, 'latin1'),
            Buffer.from(`\uFEFF${saved}`, 'utf16le'), Buffer.from(`\uFEFF${saved}`, 'utf16le').swap16()];
        for (const bytes of forms) assert.deepEqual(await readFile(new Blob([bytes])), { text, view: project.view });
    }
    assert.deepEqual(await readFile(new Blob(['h = x\n'])), { text: 'h = x\n', view: undefined });
    await assert.rejects(readFile(new Blob([Buffer.from('h = x', 'utf16le')])), /not text/);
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
