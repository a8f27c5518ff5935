// The page knows nodes only by what their rows say, so that a new node needs no change to it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import ts from 'typescript';
import { Engine } from '../page/worker/engine';

const engine = new Engine(new WebAssembly.Module(readFileSync(new URL('../site/eddy.wasm', import.meta.url))));
const names = engine.nodes().filter(({ spelling }) => spelling === 'function').map(({ name }) => name);

/** The nodes that a source file calls inside a string, or whose names it compares with a node's. */
function nodesIn(source: string) {
    const found: string[] = [];
    function visit(part: ts.Node) {
        if (ts.isStringLiteral(part) || ts.isTemplateLiteralToken(part)) {
            const isCompared = ts.isArrayLiteralExpression(part.parent) ? /^\.includes\((\w+\??\.)*(name|node)\)/.test(source.slice(part.parent.end))
                : ts.isBinaryExpression(part.parent) && /\b(info\??\.name|node)$/.test(part.parent.left.getText());
            found.push(...names.filter((name) => (isCompared && part.text === name) || new RegExp(`\\b${name}\\(`).test(part.text)));
        }
        ts.forEachChild(part, visit);
    }
    visit(ts.createSourceFile('page.tsx', source, ts.ScriptTarget.Latest, true));
    return found;
}

void test('the search for names finds each way of writing one', () => {
    const source = "a = `curl(${b})`; c = info?.name === 'sphere'; d = ['dot'].includes(name); kind === 'curve'; Math.min(1, 2);";
    assert.deepEqual(nodesIn(source), ['curl', 'sphere', 'dot']);
});

void test('the page names no node', () => {
    const folder = 'tools/playground/page/';
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => /\.tsx?$/.test(file));
    assert.ok(files.includes('edits.ts'));
    assert.deepEqual(files.flatMap((file) => nodesIn(readFileSync(folder + file, 'utf8')).map((name) => `${file}: ${name}`)), []);
});
