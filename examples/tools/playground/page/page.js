// Ties the controls, the link and the worker together. One frame is in the making at a time, and the edits made
// meanwhile are merged into the next, so a slow field never builds up a queue.
import { makeControl } from './controls.js';
import { linkTo, readLink } from './link.js';
import { makeObstacle } from './obstacle.js';

const byId = (id) => document.getElementById(id);
const picture = byId('picture');
const viewButtons = [...byId('views').children];
const restMilliseconds = 200; // After this long without an edit, a coarse picture is refined.
const unitsPerSecond = 24; // Of time, while it plays.
const longestStep = 0.05; // Seconds. After a stall, things slow down and do not jump.
const longestNotice = 8; // Lines.

function notify(lines) {
    byId('notice').hidden = lines.length === 0;
    const more = lines.length > longestNotice ? [`and ${lines.length - longestNotice} more`] : [];
    byId('notice').textContent = [...lines.slice(0, longestNotice), ...more].join('\n');
}

const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });

function reply() {
    return new Promise((resolve, reject) => {
        const fail = (reason) => {
            notify([`The playground has stopped: ${reason}`]);
            reject(new Error(reason));
        };
        worker.onmessage = ({ data }) => (data.failure ? fail(data.failure) : resolve(data));
        worker.onerror = (event) => fail(event.message ?? 'its worker did not load');
    });
}

const { size, choices } = await reply();
const firstRadius = String(size / 8); // The flow view starts with an obstacle, which eddy-bake does not.

/** The frame on screen, with the numbers that it was drawn from. */
export let shown = null;
let view;
let settings = new Map(); // As the module last accepted them.
let edits = new Map();
let link = null; // One that is waiting to replace the settings.
let known; // The address as it was last read or written.
let stale = true;
let touched = false; // Whether the user has acted since the last request.
let lastEdit = -Infinity;
let playing = false;
let hadObstacle = false;

function edit(name, text) {
    edits.set(name, text);
    stale = touched = true;
    lastEdit = performance.now();
}

function play(on) {
    playing = on;
    byId('play').ariaPressed = on;
    byId('play').textContent = on ? 'Pause' : 'Play';
}

function openLink() {
    known = location.href;
    link = readLink(viewButtons.map((button) => button.value));
    view = link.view;
    edits.clear();
    stale = true;
    hadObstacle = view === 'flow';
    play(false);
}

function setText(id, text) {
    if (byId(id).textContent !== text) byId(id).textContent = text; // Which keeps a selection.
}

function show(frame) {
    shown = frame;
    settings = new Map(choices.map(({ name }, i) => [name, frame.states[i].text]));
    Object.assign(picture, { width: frame.bitmap.width, height: frame.bitmap.height });
    picture.getContext('2d').drawImage(frame.bitmap, 0, 0);
    frame.bitmap.close();
    choices.forEach(({ name }, i) => edits.has(name) || controls.get(name).show(frame.states[i], frame.view));
    obstacle.show(settings, frame.view);
    for (const button of viewButtons) {
        button.ariaPressed = button.value === frame.view;
        if (button.value === frame.view) setText('caption', button.dataset.caption);
    }
    setText('cpp', frame.cpp);
    setText('command', frame.command);
}

async function drawFrame(dt, hurried) {
    const opened = link;
    const clearsNotice = touched || opened;
    const time = playing ? [['time', ((Number(settings.get('time')) || 0) + unitsPerSecond * dt).toFixed(2)]] : [];
    // Edits go first, so an older setting gives way in a conflict, and a refused edit leaves the old value.
    const entries = [...edits, ...time, ...(opened?.entries ?? settings)];
    edits = new Map();
    link = null;
    stale = touched = false;
    const pixels = Math.min(Math.max(Math.round(picture.clientWidth * devicePixelRatio), 256), 1024);
    worker.postMessage({ view, entries, pixels, dt, hurried });

    const frame = await reply();
    show(frame);
    const problems = [...(opened?.problems ?? []), ...frame.problems];
    if (opened && problems.length) problems.unshift('This link is damaged, so defaults stand in for these parts:');
    if (clearsNotice) notify(problems);
}

async function run() {
    let before = performance.now();
    let lastSaved = -Infinity;
    for (;;) {
        await new Promise(requestAnimationFrame);
        const now = performance.now();
        const hurried = playing || now - lastEdit < restMilliseconds;
        if (stale || playing || view === 'flow' || (shown.stride > 1 && !hurried))
            await drawFrame(Math.min((now - before) / 1000, longestStep), hurried);
        before = now;
        // Browsers limit how often the address may change. A new link must be read before it is overwritten.
        const address = linkTo(shown.view, settings, choices);
        if (address !== location.href && location.href === known && !link && now - lastSaved > 400) {
            history.replaceState(null, '', (known = address));
            lastSaved = now;
        }
    }
}

function copyOnClick(id, text) {
    const label = byId(id).textContent;
    byId(id).onclick = async () => {
        try {
            await navigator.clipboard.writeText(text());
        } catch {
            return notify(['The browser would not copy. Select the text, and copy it from there.']);
        }
        byId(id).textContent = 'Copied';
        setTimeout(() => (byId(id).textContent = label), 1200);
    };
}

const controls = new Map(choices.map((choice) => [choice.name, makeControl(choice, (name, text) => {
    if (name === 'time') play(false);
    edit(name, text);
})]));
const obstacle = makeObstacle(byId('ball'), size, edit);
byId('controls').append(...[...controls.values()].map(({ row }) => row));
controls.get('seed').addButton('shuffle', 'New seed', () => edit('seed', String(crypto.getRandomValues(new Uint32Array(1))[0])));
controls.get('time').addButton('play', 'Play', () => play(!playing));

for (const button of viewButtons) {
    button.onclick = () => {
        view = button.value;
        stale = touched = true;
        if (view !== 'flow' || hadObstacle) return;
        hadObstacle = true;
        if (settings.get('obstacle') === '0') edit('obstacle', firstRadius);
    };
}
byId('reset').onclick = () => {
    history.pushState(null, '', view === 'flow' ? `#view=flow&obstacle=${firstRadius}` : `#view=${view}`);
    openLink();
};
byId('notice').onclick = () => notify([]);
copyOnClick('copy-link', () => linkTo(shown.view, settings, choices));
copyOnClick('copy-cpp', () => shown.cpp);
copyOnClick('copy-command', () => shown.command);

picture.onpointerleave = () => setText('readout', '');
picture.onpointermove = ({ offsetX, offsetY }) => {
    if (!['curve', 'texture'].includes(shown?.view) || shown.stride > 1) return setText('readout', '');
    const unit = (offset) => Math.min(Math.max(Math.floor((offset * size) / picture.clientWidth), 0), size - 1);
    const [x, y] = [unit(offsetX), shown.view === 'curve' ? 0 : unit(offsetY)];
    setText('readout', `f(${x}, ${y}) = ${shown.values[y * size + x].toFixed(4)}`);
};

onhashchange = openLink;
onresize = () => (stale = true);
openLink();
run();
