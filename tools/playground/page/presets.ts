// The graphs to start from: the library's sample workloads, and the effects of its gallery.
import cloudVolume from '../../../tests/graph/samples/cloud_volume.eddy';
import mountains from '../../../tests/graph/samples/mountains.eddy';
import smoke from '../../../tests/graph/samples/smoke.eddy';
import voxelWorld from '../../../tests/graph/samples/voxel_world.eddy';
import basis from '../../../examples/presets/basis.eddy';
import biomes from '../../../examples/presets/biomes.eddy';
import caves from '../../../examples/presets/caves.eddy';
import clouds from '../../../examples/presets/clouds.eddy';
import crowd from '../../../examples/presets/crowd.eddy';
import dust from '../../../examples/presets/dust.eddy';
import evenness from '../../../examples/presets/evenness.eddy';
import flame from '../../../examples/presets/flame.eddy';
import gusts from '../../../examples/presets/gusts.eddy';
import islands from '../../../examples/presets/islands.eddy';
import lava from '../../../examples/presets/lava.eddy';
import marble from '../../../examples/presets/marble.eddy';
import octaves from '../../../examples/presets/octaves.eddy';
import planet from '../../../examples/presets/planet.eddy';
import plateau from '../../../examples/presets/plateau.eddy';
import plume from '../../../examples/presets/plume.eddy';
import ridges from '../../../examples/presets/ridges.eddy';
import ripples from '../../../examples/presets/ripples.eddy';
import shake from '../../../examples/presets/shake.eddy';
import streamlines from '../../../examples/presets/streamlines.eddy';
import { usualView } from './view';
import type { View } from './view';

const preset = (title: string, name: string, text: string, view: Partial<View>) => ({ title, name, text, view: { ...usualView, ...view } });

/** The page opens on the first. */
export const presets = [
    preset('Islands', 'islands', islands, { span: 768 }),
    preset('Voxel world', 'voxel_world', voxelWorld, { kind: 'volume', x: 0, y: 70, span: 256, sea: 62 }),
    preset('Mountains', 'mountains', mountains, { output: 'rough', x: 0, y: 0, span: 1536, fit: true, solidBelow: true }),
    preset('32 biomes', 'biomes', biomes, { span: 1024 }),
    preset('Cloud volume', 'cloud_volume', cloudVolume, { kind: 'texture', output: 'clouds', x: 128, y: 128, span: 256, level: 0.85 }),
    preset('Smoke in a breeze', 'smoke', smoke, { kind: 'flow', x: 0, y: 0, span: 12 }),
    preset('Ridged mountains', 'ridges', ridges, { span: 1024, sea: 45 }),
    preset('Planet', 'planet', planet, { kind: 'volume', x: 0, y: 0, span: 232 }),
    preset('Plains and plateaus', 'plateau', plateau, { kind: 'volume', x: 70, y: 70, z: 56, span: 192, sea: 28 }),
    preset('Caves', 'caves', caves, { kind: 'volume', x: 0, y: -10, span: 96 }),
    preset('Clouds', 'clouds', clouds, { kind: 'texture', x: 0, y: 0, span: 4, palette: 'sky' }),
    preset('Marble', 'marble', marble, { kind: 'texture', x: 1, y: 1, span: 2, palette: 'marble' }),
    preset('Seamless lava', 'lava', lava, { kind: 'texture', x: 4, y: 4, span: 8, palette: 'fire' }),
    preset('Flame', 'flame', flame, { kind: 'texture', x: 0, y: -1.2, span: 4, palette: 'fire' }),
    preset('Water ripples', 'ripples', ripples, { kind: 'texture', span: 320, palette: 'water' }),
    preset('Streamlines', 'streamlines', streamlines, { kind: 'flow', x: 1.1, y: 1.1, span: 2.2 }),
    preset('Smoke around a ball', 'plume', plume, { kind: 'flow', x: 0, y: -0.4, span: 4.5 }),
    preset('Smoke in a crowd', 'crowd', crowd, { kind: 'flow', x: 0, y: 0, span: 8 }),
    preset('Evenness', 'evenness', evenness, { kind: 'flow', x: 0, y: 0, span: 3 }),
    preset('Dust', 'dust', dust, { kind: 'flow', x: 0, y: 0, span: 5 }),
    preset('Wind over grass', 'gusts', gusts, { kind: 'flow', x: 0, y: 0, span: 16 }),
    preset('Octaves', 'octaves', octaves, { kind: 'curve', x: 3, y: 3.3, span: 6 }),
    preset('One basis', 'basis', basis, { kind: 'texture', x: 6, y: 6, span: 12 }),
    preset('Camera shake', 'shake', shake, { kind: 'curve', x: 1.25, y: 1.25, span: 2.5, fit: true }),
];
