// A report in a browser, seen only as a user sees it: by its text, its pixels and its address.

import assert from 'node:assert/strict';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';

import { isFirefox, launch } from './launch.js';
import { inScratch, run } from './program.js';

export const browser = await launch();
after(() => browser.close());

export const PERMISSIONS = isFirefox ? [] : ['clipboard-read', 'clipboard-write'];

/**
 * Writes a report and opens it. The test fails if the page logs an error or asks for anything.
 * `command` is the command line up to the page's name.
 */
export async function open(t, command, options = {}) {
  run(...command, 'report.html');
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    offline: true,
    locale: 'en-GB',
    reducedMotion: 'reduce',
    permissions: PERMISSIONS,
    ...options,
  });
  const page = await context.newPage();
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.stack));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('request', (request) => request.isNavigationRequest() || request.url().startsWith('data:') || complaints.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(pathToFileURL(inScratch('report.html')).href);
  await page.waitForURL(/scale=/);
  return page;
}

const painting = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** The centre and scale of the map, from the address. */
export function viewOf(page) {
  const fields = new URLSearchParams(new URL(page.url()).hash.slice(1));
  return Object.fromEntries(['x', 'z', 'scale'].map((key) => [key, Number(fields.get(key))]));
}

/** Does something that moves the map, and returns the view after it. */
export async function moved(page, action) {
  await action();
  // A flight ends with the first frame after its time, and the address follows a moment later. The
  // page's own timers keep that order on a busy machine too.
  const wait = (ms) => page.evaluate((ms) => new Promise((done) => setTimeout(done, ms)), ms);
  if (await page.evaluate(() => !matchMedia('(prefers-reduced-motion)').matches)) await wait(300);
  await painting(page);
  await wait(220);
  const address = await page.evaluate(() => location.href);
  await page.waitForURL((url) => url.href === address);
  return viewOf(page);
}

/** Where a point of the scenery is in the window. */
export async function onScreen(page, [x, z]) {
  const [view, box] = [viewOf(page), await page.locator('#map').boundingBox()];
  return [
    box.x + box.width / 2 - (x - view.x) * view.scale,
    box.y + box.height / 2 - (z - view.z) * view.scale,
  ];
}

/** The colour of the map at a point of the window, as CSS gives it. */
export async function colourAt(page, point) {
  await painting(page);
  return page.locator('#map').evaluate((canvas, [x, y]) => {
    const { left, top } = canvas.getBoundingClientRect();
    const [red, green, blue] = canvas.getContext('2d').getImageData(x - left, y - top, 1, 1).data;
    return `rgb(${red}, ${green}, ${blue})`;
  }, point);
}

/** The legend's label for the colour at a point of the scenery. */
export async function labelAt(page, point) {
  const colour = await colourAt(page, await onScreen(page, point));
  const rows = await page
    .locator('#legend li')
    .evaluateAll((items) =>
      items.map((item) => [getComputedStyle(item.firstChild).color, item.childNodes[1].textContent]),
    );
  return rows.find(([swatch]) => swatch === colour)?.[1];
}

export async function factsOf(page) {
  const [terms, values] = await Promise.all(['dt', 'dd'].map((tag) => page.locator(tag).allTextContents()));
  return Object.fromEntries(terms.map((term, i) => [term, values[i]]));
}

/**
 * What a canvas last writes while it follows an action: each `text` with its place in the window,
 * its `start` and `width`, and the `angle` by which it is turned.
 */
export async function writings(page, id, action) {
  await page.locator(id).evaluate((canvas) => {
    const context = canvas.getContext('2d');
    canvas.writings = [];
    context.clearRect = function (...args) {
      canvas.writings = [];
      CanvasRenderingContext2D.prototype.clearRect.apply(this, args);
    };
    context.fillText = (text, x, y) => {
      const [matrix, { left, top }] = [context.getTransform(), canvas.getBoundingClientRect()];
      const at = matrix.transformPoint({ x, y });
      const [{ width }, angle] = [context.measureText(text), Math.atan2(matrix.b, matrix.a)];
      const start = left + at.x - width * { left: 0, center: 0.5, right: 1 }[context.textAlign];
      canvas.writings.push({ text: String(text), start, x: left + at.x, y: top + at.y, width, angle });
    };
  });
  await action();
  await painting(page);
  return page.locator(id).evaluate((canvas) => canvas.writings);
}

/** What the chart writes while it follows an action, as lines of text. */
export const chartTexts = async (page, action) => (await writings(page, '#chart', action)).map(({ text }) => text);

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
export const clickAt = (page, point) => moved(page, async () => page.mouse.click(...(await onScreen(page, point))));

/** Searches, and takes the first match. */
export async function find(page, text) {
  await page.fill('#search', text);
  await page.keyboard.press('Enter');
}

/** The name of the selected track, or null. */
export const selected = async (page) =>
  (await page.isVisible('#track-name')) ? page.textContent('#track-name') : null;

export function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
