// The 3D view and the ride. The picture is really drawn, and judged by its pixels.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { find } from './browser.js';
import { scenery, track, wire } from './program.js';
import { openView, shows, updated } from './viewer.js';

/** Drawing in software is slow, so the window is small. */
const viewport = { width: 800, height: 560 };
const TURNOUTS = readFileSync(new URL('../../../demo/turnouts.scn', import.meta.url), 'utf8');

const isSky = ([red, green, blue]) => blue > 170 && blue > red && blue >= green;
const isGrass = ([red, green, blue]) => green > blue + 20 && green > 0.85 * red;
const isSteel = (colour) => Math.min(...colour) > 175;
const isPole = ([red, green, blue]) => red > 170 && green < 60 && blue < 60;
const isSpark = ([red, green, blue]) => red > 190 && green > 70 && green < 0.8 * red && blue < 50;

/** Runs in the page before its scripts, and counts knocks and the bytes in buffers. */
function spy() {
  const [bound, sizes] = [new Map(), new Map()];
  window.spied = { draws: 0, knocks: 0, bytes: () => [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0) };
  const watch = ({ prototype }, name, note) => {
    const call = prototype[name];
    prototype[name] = function (...args) {
      note.apply(this, args);
      return call.apply(this, args);
    };
  };
  watch(WebGL2RenderingContext, 'bindBuffer', (target, buffer) => bound.set(target, buffer));
  watch(WebGL2RenderingContext, 'bufferData', (target, data) => sizes.set(bound.get(target), data.byteLength));
  watch(WebGL2RenderingContext, 'deleteBuffer', (buffer) => sizes.delete(buffer));
  watch(AudioBufferSourceNode, 'start', function () {
    if (!this.loop) window.spied.knocks++;
  });
}

/**
 * Runs in the page too. Smooth edges and textures take most of a frame, so only the last test has them.
 * Nothing is drawn but for a look or a click, and the ride's time runs three times as fast.
 */
function drawRoughly() {
  for (const name of ['drawArrays', 'drawArraysInstanced', 'drawElements']) {
    const call = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      if (name === 'drawElements') window.spied.draws++;
      if (window.isWatched || window.event?.type === 'pointerup') call.apply(this, args);
    };
  }
  const askFrame = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => askFrame((ms) => callback(3 * ms));
  const { getContext } = HTMLCanvasElement.prototype;
  const { getExtension } = WebGL2RenderingContext.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name.includes('anisotropic') ? null : getExtension.call(this, name);
  };
}

const drawing = (page) => page.waitForFunction(() => performance.getEntriesByName('picture').length > 0);
/** Asks for a frame, and moves nothing. */
const nudge = (page) => page.dispatchEvent('#ride-canvas', 'wheel');

async function openPicture(t, file, prepare = () => {}) {
  const { page } = await openView(t, [file], {
    viewport,
    prepare: (page) => Promise.all([page.addInitScript(spy), page.addInitScript(drawRoughly), prepare(page)]),
  });
  // A picture from before the data may have another size, as the summary can take two lines.
  await updated(page, () => nudge(page), 'picture');
  return page;
}

/** Does something that changes the picture, and returns it once it is whole. */
async function drawn(page, action) {
  await updated(page, action, 'picture');
  return pictureOf(page);
}

/** What the screen shows of the picture, as rows of colours. */
async function pictureOf(page) {
  await page.evaluate(() => (window.isWatched = true));
  await updated(page, () => nudge(page), 'picture');
  const png = await page.screenshot({
    clip: await page.locator('#ride-canvas').boundingBox(),
    style: '#ride > :not(canvas) { visibility: hidden } #ride-canvas { outline: none }',
  });
  const { width, text } = await page.evaluate(async (base64) => {
    window.isWatched = false;
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return { width: image.width, text: new Uint8Array(data.buffer).toBase64() };
  }, png.toString('base64'));
  const bytes = Buffer.from(text, 'base64');
  const pixel = (at) => [bytes[at], bytes[at + 1], bytes[at + 2]];
  const row = (_, y) => Array.from({ length: width }, (_, x) => pixel(4 * (y * width + x)));
  return Array.from({ length: bytes.length / 4 / width }, row);
}

/** The pixels between two shares of a picture's width, and of its height from the top. */
function part(picture, across, down = [0, 1]) {
  const cut = (list, shares) => list.slice(...shares.map((share) => Math.round(share * list.length)));
  return cut(picture, down).map((row) => cut(row, across));
}

const count = (picture, test) => picture.flat().filter(test).length;
const share = (picture, test) => count(picture, test) / picture.flat().length;

/** How many pixels of two pictures differ to the eye. */
function differing(one, other) {
  const others = other.flat();
  return count(one, (colour, at) => colour.some((value, i) => Math.abs(value - others[at][i]) > 24));
}

const press = (page, name) => page.locator('#ride').getByRole('button', { name, exact: true }).click();
const spied = (page, name) => page.evaluate((name) => window.spied[name], name);
const frames = (page, count) =>
  page.evaluate(async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);

async function setSpeed(page, kmh) {
  await page.fill('#ride-speed', String(kmh));
  await page.keyboard.press('Enter');
}

test('the picture comes before the map, a click throws a switch, and the ride takes it', async (t) => {
  const page = await openPicture(t, scenery('turnouts.scn', TURNOUTS), (page) =>
    page.route('**/data', (route) => drawing(page).then(() => route.continue())),
  );
  const first = await pictureOf(page);
  assert.ok(share(part(first, [0.2, 0.8], [0, 0.2]), isSky) > 0.9);
  assert.ok(share(part(first, [0.1, 0.25], [0.5, 0.85]), isGrass) > 0.9);
  const near = part(first, [0.4, 0.65], [0.6, 0.85]);
  assert.ok(share(near, isGrass) < 0.2 && share(near, isSteel) > 0.02);

  const draws = await spied(page, 'draws');
  await frames(page, 5);
  assert.equal(await spied(page, 'draws'), draws, 'a still picture is not drawn again');

  const position = { x: first[0].length / 2, y: first.length * 0.6 };
  const click = () => page.click('#ride-canvas', { position });
  assert.equal(differing(first, await drawn(page, click)), 0, 'the first click only selects');
  const thrown = await drawn(page, click);
  assert.ok(differing(first, thrown) > 50);
  assert.equal(differing(part(first, [0, 0.3]), part(thrown, [0, 0.3])), 0);
  assert.equal(differing(first, await drawn(page, click)), 0);
  assert.equal(differing(thrown, await drawn(page, () => press(page, 'Throw switch'))), 0);

  // A save that gives every track another index keeps the camera and the switch.
  const save = () => scenery('turnouts.scn', track('behind', [50, -40], [50, 0]), TURNOUTS);
  await updated(page, save);
  assert.equal(differing(thrown, await drawn(page, () => nudge(page))), 0);

  // The diverging path ends, and the straight one does not.
  const car = await page.locator('#car').boundingBox();
  await setSpeed(page, 100);
  await press(page, 'Ride');
  await shows(page, 'The track ends here.');
  assert.ok((await spied(page, 'knocks')) > 0);
  const movedPx = car.y - (await page.locator('#car').boundingBox()).y;
  assert.ok(movedPx > 5 && movedPx < 40, `${movedPx}`);

  await press(page, 'Mute');
  const knocks = await spied(page, 'knocks');
  await press(page, 'Ride back');
  await shows(page, /· start ·/);
  assert.equal(await spied(page, 'knocks'), knocks);
});

test('two values are drawn side by side, and the long lens tells them apart', async (t) => {
  const page = await openPicture(t, scenery('long.scn', track('long', [0, 0], [0, 400])));
  await drawn(page, () => press(page, 'Long lens'));
  async function compare(left, right) {
    await page.fill('#trial-value', left);
    await page.fill('#trial-other', right);
    const picture = await drawn(page, () => page.keyboard.press('Enter'));
    return [part(picture, [0, 0.5]), part(picture, [0.5, 1])];
  }
  const [even, same] = await compare('0', '0');
  const [evenAgain, rough] = await compare('0', '30');
  assert.deepEqual(await page.locator('#ride-captions .trial').allTextContents(), ['uneven 0', 'uneven 30']);
  assert.deepEqual([differing(even, same), differing(even, evenAgain)], [0, 0]);
  const [straight, wavy] = [even, rough].map((picture) => part(picture, [0, 1], [0.7, 1]));
  assert.ok(differing(straight, wavy) > count(straight, isSteel) / 2 && count(straight, isSteel) > 100);
});

test('a finding takes the camera to its place, where the pantograph leaves the wire', async (t) => {
  const tracks = [track('level', [0, 0], [0, 300], 'velocity 120'), track('steep', [0, 300], [0, 360], 'velocity 120')];
  const file = scenery('steep.scn', ...tracks, wire(0, 5, 300, 5), wire(300, 5, 360, 6));
  const page = await openPicture(t, file);
  assert.equal(count(await pictureOf(page), isPole), 0);
  const picture = await drawn(page, () => page.locator('#findings .row').first().click());
  assert.ok(count(part(picture, [0.48, 0.52]), isPole) > 20);

  await drawn(page, () => find(page, '0,290'));
  assert.equal(await page.textContent('#ride-cameras [aria-pressed=true]'), 'Cab');
  assert.equal(count(await drawn(page, () => press(page, 'Pantograph')), isSpark), 0);
  await drawn(page, () => press(page, 'Ride').then(() => shows(page, 'The track ends here.')));
  assert.match(await page.textContent('#ride-captions .cut'), /^Gap to the wire: 7\d\d mm/);
  assert.ok(count(await pictureOf(page), isSpark) > 500);

  // Its pole goes when the finding is mended.
  await press(page, 'Cab');
  assert.ok(count(await drawn(page, () => page.locator('#findings .row').first().click()), isPole) > 20);
  await updated(page, () => scenery(file, ...tracks, wire(0, 5, 360, 5)));
  assert.equal(count(await drawn(page, () => nudge(page)), isPole), 0);
});

test('the memory follows the view, and a lost picture comes back', async (t) => {
  const tracks = Array.from({ length: 600 }, (_, i) => track(`t${i}`, [0, 100 * i], [0, 100 * i + 100], 'uneven 9'));
  const page = await openPicture(t, scenery('far.scn', ...tracks));
  const bytes = [];
  for (const zM of [10_000, 25_000, 40_000]) {
    await updated(page, () => find(page, `0,${zM}`), 'picture');
    bytes.push(await page.evaluate(() => window.spied.bytes()));
  }
  assert.ok(bytes[0] > 1e5 && Math.max(...bytes) < 1.3 * Math.min(...bytes), `${bytes}`);

  const picture = await pictureOf(page);
  const loseAndRestore = (canvas) => {
    const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    canvas.addEventListener('webglcontextlost', () => setTimeout(() => loser.restoreContext()));
    loser.loseContext();
  };
  assert.equal(differing(picture, await drawn(page, () => page.locator('#ride-canvas').evaluate(loseAndRestore))), 0);
});

test('a scenery without track says so, until a save brings some', async (t) => {
  const { page } = await openView(t, [scenery('empty.scn', '// Nothing yet.\n')], { viewport });
  await page.getByText('no railway track to ride on').waitFor();
  const picture = await drawn(page, () => scenery('empty.scn', track('first', [0, 0], [0, 100])));
  assert.ok(count(part(picture, [0.4, 0.65], [0.6, 0.85]), isSteel) > 50);
});
