// The playground, in headless Chromium. It leaves a screenshot in build-web.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { after, afterEach, beforeEach, test } from 'node:test';

import { chromium } from 'playwright-core';

import { compile, translate } from '../exec/toolchain.mjs';
import { DIST, computeShader, pathOf } from './dist.mjs';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const server = createServer(async (request, response) => {
  const path = join(DIST, new URL(request.url, 'http://localhost').pathname);
  const body = await readFile(path).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' }).end(body);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});
after(async () => {
  await browser.close();
  server.close();
});

const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
page.setDefaultTimeout(120_000);
const problems = [];
page.on('pageerror', (error) => problems.push(error.message));
page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
page.on('request', (request) => request.url().startsWith(origin) || problems.push(`request for ${request.url()}`));

const settled = (state = 'ok') => page.waitForSelector(`#status[data-state=${state}]`);
const kinds = (selector) => page.$$eval(selector, (nodes) => nodes.map((node) => node.dataset.kind).sort());

beforeEach(async () => {
  await page.goto(`${origin}/playground/index.html`);
  await settled();
});
afterEach(() => assert.deepEqual(problems.splice(0), []));

test('the example shows its WGSL, bindings and graph', async () => {
  await page.screenshot({ path: pathOf('build-web/playground.png') });
  assert.equal(await page.textContent('#wgsl'), (await translate(pathOf('tools/playground/example.spvasm'))).wgsl);
  assert.deepEqual(await page.locator('#bindings td:first-child').allTextContents(), ['0:0', '0:500', '0:999']);
  assert.equal(await page.locator('#graph .block').count(), 7);
  assert.deepEqual(await kinds('#graph .construct'), ['continue', 'if', 'loop']);
  assert.deepEqual(await kinds('#graph .edge'),
    ['back', 'forward', 'forward', 'forward', 'if-break', 'loop-break', 'loop-continue', 'loop-continue']);

  const boxes = (selector) => page.$$eval(`#graph ${selector} rect`, (nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));
  const blocks = await boxes('.block');
  const inside = (await boxes('.construct')).map(({ top, bottom }) =>
    blocks.flatMap((block, at) => (top < block.top && block.bottom < bottom ? [at] : [])));
  assert.deepEqual(inside, [[1, 2, 3, 4], [2, 3], [5]]);
});

test('a dropped binary is translated, and can be saved', async () => {
  const path = await compile(pathOf('test/cases/reports/switch-fallthrough.spvasm'));
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], 'dropped.spv'));
    return transfer;
  }, [...readFileSync(path)]);
  await page.dispatchEvent('#wgsl', 'drop', { dataTransfer });
  await page.waitForSelector('#file-name:has-text("dropped.spv")');
  await settled();
  assert.ok((await kinds('#graph .edge')).includes('fallthrough'));

  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
  assert.equal(download.suggestedFilename(), 'dropped.wgsl');
  assert.equal(readFileSync(await download.path(), 'utf8'), (await translate(path)).wgsl);
});

test('a chosen file shows its warnings', async () => {
  await page.setInputFiles('#file', pathOf('test/cases/reports/storage-image-without-format.spvasm'));
  await page.waitForSelector('#diagnostics .warning');
  assert.match(await page.textContent('#status'), /warning/);
  assert.match(await page.inputValue('#source'), /OpTypeImage/);
});

test('options apply, and an error clears the last translation', async () => {
  await page.fill('#options', '{"samplerOffset": 8} // closer');
  await settled();
  assert.match(await page.textContent('#wgsl'), /@binding\(8\)/);
  await page.fill('#options', '{"samplerOfset": 8}');
  await settled('failed');
  assert.match(await page.textContent('#diagnostics .error'), /samplerOfset/);
  assert.equal(await page.textContent('#wgsl'), '');
});

test('text from a module stays text', async () => {
  const markup = '</text></pre><img src=x onerror=alert(1)>';
  const names = ['%main', '%entry', '%buffer', '%Buffer'].map((id) => `OpName ${id} "${markup}"`).join('\n');
  await page.fill('#source', computeShader({ names, body: 'OpStore %word %one' }));
  await settled();
  assert.equal(await page.locator('img').count(), 0);

  await page.fill('#source', computeShader({
    names: `%file = OpString "${markup}"\nOpSource GLSL 450 %file "${markup}"`,
    globals: '%double = OpTypeFloat 64',
    body: 'OpLine %file 1 1\n%wide = OpConvertUToF %double %v0',
  }).replace('OpCapability Int64', `OpCapability Float64\nOpExtension "${markup}"`));
  await settled('failed');
  assert.ok((await page.textContent('#diagnostics')).includes(markup));
  assert.equal(await page.locator('img').count(), 0);
});

test('the package loads in a page without a bundler', async () => {
  const text = computeShader({ body: 'OpStore %word %one' });
  const wgsl = await page.evaluate(async (input) => (await import('/package/index.js')).translate(input).wgsl, text);
  assert.match(wgsl, /@compute/);
});
