// Starts the page.
import '@xyflow/react/style.css';
import './style.css';
import { createRoot } from 'react-dom/client';
import { restore } from './keeping';
import { causeOf } from './library';
import { keepPainting } from './painter';
import { update } from './state';
import { reader } from './studio';
import { App } from './ui/App';

/** Tests and the browser's console read the page's state through this. */
export { now } from './state';

async function start() {
    const nodes = await reader.ask((eddy) => eddy.nodes());
    update({ table: new Map(nodes.map((node) => [node.name, node])) });
    await restore();
    void keepPainting();
}

const root = createRoot(document.getElementById('root') ?? document.body);
start().then(() => root.render(<App />), (error: unknown) => root.render(
    <div className="splash" role="alert">
        <h1>The playground could not start</h1>
        <p>{causeOf(error)}</p>
        <p>Run <code>scripts/playground</code> to build and serve the whole site, and then reload this page.</p>
    </div>,
));
