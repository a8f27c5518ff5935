// Runs shaders in headless Chromium, on SwiftShader: `node browser.mjs webgpu|webgl count time`.
// Shader i is in the file <api><i>.txt, and its results replace its elements in <api><i>.bin.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openTab } from './chromium.mjs';

// These two run in the page. Each defines `update(source, words)`, where the words are the bits of the elements.

async function webgpu(time) {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const filled = (usage, values) => {
        const buffer = device.createBuffer({ size: values.byteLength, usage: usage | COPY_DST });
        device.queue.writeBuffer(buffer, 0, values);
        return buffer;
    };
    globalThis.update = async (code, words) => {
        device.pushErrorScope('validation');
        const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module: device.createShaderModule({ code }) } });
        const buffers = [filled(STORAGE | COPY_SRC, words), filled(UNIFORM, Float32Array.of(time))];
        const results = filled(MAP_READ, words);
        const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
        const commands = device.createCommandEncoder();
        const pass = commands.beginComputePass();
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
        pass.dispatchWorkgroups(words.length / 4 / 64);
        pass.end();
        commands.copyBufferToBuffer(buffers[0], 0, results, 0, words.byteLength);
        device.queue.submit([commands.finish()]);
        const error = await device.popErrorScope();
        if (error) throw new Error(error.message);
        await results.mapAsync(GPUMapMode.READ);
        return new Uint32Array(results.getMappedRange());
    };
}

function webgl(time) {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    const coveringTriangle = `#version 300 es
        void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
    const textureOf = (words) => {
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, words.length / 4, 1, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
        return texture;
    };
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    globalThis.update = (source, words) => {
        const program = gl.createProgram();
        for (const [stage, text] of [[gl.VERTEX_SHADER, coveringTriangle], [gl.FRAGMENT_SHADER, source]]) {
            const shader = gl.createShader(stage);
            gl.shaderSource(shader, text);
            gl.compileShader(shader);
            if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
            gl.attachShader(program, shader);
        }
        gl.linkProgram(program);
        gl.useProgram(program);
        gl.uniform1f(gl.getUniformLocation(program, 'time'), time);
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, textureOf(words), 0);
        textureOf(words);
        gl.viewport(0, 0, words.length / 4, 1);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        gl.readPixels(0, 0, words.length / 4, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
        if (gl.getError() !== gl.NO_ERROR) throw new Error(`The shader did not run. ${gl.getProgramInfoLog(program)}`);
        return words;
    };
}

const [api, count, time] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'eddy-shaders-'));
const tab = await openTab(join(scratch, 'profile'),
    ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader']);
try {
    // WebGPU needs a secure context, which a file is and about:blank is not.
    writeFileSync(join(scratch, 'page.html'), '');
    await tab.send('Page.navigate', { url: pathToFileURL(join(scratch, 'page.html')).href });
    await tab.run({ webgpu, webgl }[api], Number(time));
    for (let i = 0; i < count; ++i) {
        const words = [...new Uint32Array(new Uint8Array(readFileSync(`${api}${i}.bin`)).buffer)];
        const results = await tab.run(async (source, given) => [...await update(source, Uint32Array.from(given))],
            readFileSync(`${api}${i}.txt`, 'utf8'), words).catch((cause) => { throw new Error(`${api}${i}.txt failed`, { cause }); });
        writeFileSync(`${api}${i}.bin`, Uint32Array.from(results));
    }
} finally {
    await tab.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
