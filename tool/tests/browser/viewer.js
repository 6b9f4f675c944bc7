// `maszyna-track view`, and its page in a browser with WebGL drawn in software.

import assert from 'node:assert/strict';

import { PERMISSIONS, browser, find } from './browser.js';
import { startView } from './serving.js';

/**
 * Starts `view` and opens its page, which has its data on return. The test fails if the page logs an
 * error, or asks for anything but the program.
 *
 * @param {import('node:test').TestContext} t
 * @param {string[]} args Those after `view`.
 * @param {Record<string, any>} [options] Those of the browser's context, and `prepare(page)`, which runs before
 *   the page is loaded.
 */
export async function openView(t, args, { prepare, ...options } = {}) {
  const view = await startView(...args);
  const context = await browser.newContext({
    viewport: { width: 1100, height: 700 },
    locale: 'en',
    reducedMotion: 'reduce',
    permissions: PERMISSIONS,
    ...options,
  });
  const page = await context.newPage();
  // It only ends a test that has failed, and a busy machine draws very slowly.
  page.setDefaultTimeout(120_000);
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.stack));
  page.on('console', (message) => {
    // The browser logs every refusal of the program, which is for the page to deal with.
    const isRefusal = message.text().startsWith('Failed to load resource');
    if (message.type() === 'error' && !isRefusal) complaints.push(message.text());
  });
  const isOwn = (url) => url.startsWith(view.address) || url.startsWith('data:');
  page.on('request', (request) => isOwn(request.url()) || complaints.push(request.url()));
  t.after(async () => {
    await context.close();
    await view.end();
    assert.deepEqual(complaints, []);
  });
  await prepare?.(page);
  await page.goto(view.address);
  await page.waitForFunction(() => performance.getEntriesByName('data').length > 0);
  return { page, ...view };
}

/** Does something that brings the page new `data` or a new `picture`, such as a save, and waits for that. */
export async function updated(page, action, mark = 'data') {
  await page.evaluate((mark) => performance.clearMarks(mark), mark);
  await action();
  await page.waitForFunction((mark) => performance.getEntriesByName(mark).length > 0, mark);
}

/** Most tests look at no picture, and drawing one in software is slow. */
export const withoutWebGl = (page) =>
  page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === '2d' ? getContext.call(this, kind, ...rest) : null;
    };
  });

export async function tryValue(page, scope, value) {
  await page.selectOption('#trial-scope', scope);
  await page.fill('#trial-value', value);
  await page.press('#trial-value', 'Enter');
}

/** The attribute that the panel gives for a track. */
export async function valueOf(page, name) {
  await find(page, name);
  assert.equal(await page.textContent('#track-name'), name);
  return /uneven ([\d;]+)/.exec(await page.innerText('#track-values'))?.[1] ?? null;
}

/** For tests of the ride that look at no picture. */
export const withoutDrawing = (page) =>
  page.addInitScript(() => {
    for (const name of ['clear', 'drawArrays', 'drawArraysInstanced', 'drawElements']) {
      WebGL2RenderingContext.prototype[name] = () => {};
    }
  });

export const shows = (page, text) => page.locator('#ride').getByText(text).first().waitFor();

export async function markRoute(page, ...points) {
  for (const [i, end] of ['from', 'to'].entries()) {
    await find(page, points[i]);
    await page.click(`#route-${end}`);
  }
}
