// The page of `view` follows the files, and tries values without them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { find } from './browser.js';
import { inScratch, scenery, track } from './program.js';
import { markRoute, openView, tryValue, updated, valueOf, withoutWebGl } from './viewer.js';

const [first, second, third] = ['first', 'second', 'third'].map(
  (name, i) => (attributes) => track(name, [0, 100 * i], [0, 100 * i + 100], attributes),
);

/** For a test that waits in its own way, so that it can fail. */
const PATIENCE = { timeout: 180_000 };

const open = (t, file, options) => openView(t, [file], { prepare: withoutWebGl, ...options });

test('a save brings new findings and keeps the selection; a broken one keeps all, and says why', async (t) => {
  const file = scenery('live.scn', first(), second());
  const { page, end } = await open(t, file);
  assert.match(await page.innerText('#scene-pane'), /^The 3D view needs WebGL 2/);
  await find(page, 'second');
  assert.match(await page.textContent('#summary'), /2 tracks.*0 errors/);

  await updated(page, () => scenery(file, second('uneven 60'), third(), 'include lost.inc end'));
  assert.equal(await page.textContent('#track-name'), 'second');
  assert.match(await page.innerText('#track-values'), /uneven 60/);
  assert.match(await page.textContent('#findings'), /lost\.inc/);

  scenery(file, second(), third().slice(0, 90));
  await page.locator('#notice', { hasText: 'live.scn:4' }).waitFor();
  assert.match(await page.innerText('#track-values'), /uneven 60/);
  await updated(page, () => page.click('#show-anyway'));
  assert.match(await page.textContent('#summary'), /1 track\b/);
  assert.ok(await page.isHidden('#notice'));

  await end();
  await page.locator('#notice', { hasText: 'The program has ended' }).waitFor();
  await page.click('#languages [value=pl]');
  assert.match(await page.innerText('#scene-pane'), /^Widok 3D wymaga WebGL 2/);
});

test('a save says how many findings are gone, and leads to the new ones', async (t) => {
  const include = (name) => `include ${name}.inc end\n`;
  const file = scenery('news.scn', first(), include('a'), include('b'));
  const { page } = await open(t, file);
  assert.doesNotMatch(await page.textContent('#changes'), /finding/);

  await updated(page, () => scenery(file, include('b'), first(), second('unevn 18'), include('c')));
  assert.match(await page.innerText('#changes'), /1 finding is gone\s+2 new findings/);
  for (const text of [/c\.inc/, /unevn/, /c\.inc/]) {
    await page.click('#new-findings');
    assert.match(await page.textContent('.row[aria-current]'), text);
  }
  await updated(page, () => scenery(file, first(), include('b'), second('unevn 18'), include('c')));
  assert.match(await page.innerText('#changes'), /the findings are the same/);
  assert.ok(await page.isHidden('#new-findings'));
});

test('a save changes the picture, and leaves the camera where it was', PATIENCE, async (t) => {
  const file = scenery('camera.scn', first(), second(), third());
  const { page } = await openView(t, [file], { viewport: { width: 900, height: 500 } });
  await find(page, 'second');
  await page.locator('#ride-captions', { hasText: 'second' }).waitFor();
  await page.press('#ride-canvas', 'a');
  await updated(page, () => page.getByRole('button', { name: 'Free' }).click(), 'picture');
  // The middle of the picture has no text over it.
  const { x, y, width, height } = await page.locator('#ride-canvas').boundingBox();
  const clip = { x: x + 0.3 * width, y: y + 0.45 * height, width: 0.4 * width, height: 0.15 * height };
  const camera = () => page.getAttribute('#camera', 'style');
  const [stood, seen] = [await camera(), await page.screenshot({ clip })];
  const looksAsBefore = async () => seen.equals(await page.screenshot({ clip }));

  const hidden = second().replace(' vis rail 6 ballast 0.2 0.5 1.1', ' novis');
  await updated(page, () => scenery(file, hidden, third(), first()));
  while (await looksAsBefore());
  assert.equal(await camera(), stood);
  await updated(page, () => scenery(file, first(), second(), third()));
  while (!(await looksAsBefore()));
});

test('the chart of a line is fetched when it is shown, and again if the request is dropped', PATIENCE, async (t) => {
  const { page } = await open(t, scenery('chart.scn', first('uneven 18')));
  const asked = new Promise((done) => page.route('**/chart', done));
  await page.route('**/chart', (route) => route.abort(), { times: 1 });
  await find(page, 'first');
  const request = await asked;
  const bare = await page.evaluate(async () => {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return document.getElementById('chart').toDataURL();
  });
  await request.continue();
  await page.waitForFunction((bare) => document.getElementById('chart').toDataURL().length > 1.2 * bare.length, bare);
});

test('a value is tried on all, a route or a track, outlasts a save, and changes no file', async (t) => {
  const file = scenery('trial.scn', first(), second(), third());
  const { page } = await open(t, file);
  const values = async () => [await valueOf(page, 'second'), await valueOf(page, 'third')];

  await updated(page, () => tryValue(page, 'all', '60'));
  assert.deepEqual(await values(), ['60', '60']);
  assert.match(await page.textContent('#findings'), /trial\.scn:1/);

  await markRoute(page, '0,50', '0,150');
  assert.equal(await page.inputValue('#trial-scope'), 'route');
  await updated(page, () => tryValue(page, 'route', 'uneven 9; 4'));
  assert.deepEqual(await values(), ['9;4', '60']);
  await updated(page, () => tryValue(page, 'track', '5'));
  assert.deepEqual(await values(), ['9;4', '5']);
  assert.equal(readFileSync(inScratch(file), 'utf8'), first() + second() + third());

  await updated(page, () => scenery(file, third(), first(), second('uneven 2')));
  assert.deepEqual(await values(), ['9;4', '5']);

  await page.click('#tried summary');
  const places = await page.locator('#tried code').allInnerTexts();
  assert.deepEqual(places.sort(), ['trial.scn:4', 'trial.scn:7']);
  await page.locator('#tried .row', { hasText: 'first' }).click();
  assert.equal(await page.textContent('#track-name'), 'first');

  const onRoute = page.locator('#trial-list li', { hasText: 'on a route of 2 tracks' });
  await onRoute.getByRole('button', { name: 'Copy' }).click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), 'uneven 9;4');
  await updated(page, () => onRoute.getByRole('button', { name: 'Stop trying this' }).click());
  assert.deepEqual(await values(), ['60', '5']);
  assert.equal(await page.textContent('#tried'), '');
});

test('the map follows the left of two compared values, and a bad one changes nothing', async (t) => {
  const { page } = await open(t, scenery('two.scn', first('uneven 3')), {
    locale: 'pl',
    viewport: { width: 1024, height: 640 },
  });
  await page.fill('#trial-value', '20');
  await updated(page, () => page.getByRole('button', { name: 'Porównaj z' }).click());
  assert.match(await page.textContent('#trial-list'), /uneven 20.*jak w pliku.*na jedynym torze/);
  assert.equal(await valueOf(page, 'first'), '20');
  await updated(page, () => page.getByRole('button', { name: 'Zamień strony' }).click());
  assert.equal(await valueOf(page, 'first'), '3');

  await tryValue(page, 'all', '<b>1,5');
  await page.locator('#trial-error', { hasText: 'uneven <b>1,5' }).waitFor();
  await tryValue(page, 'route', '5');
  await page.locator('#trial-error', { hasText: 'wyznacz trasę' }).waitFor();
  assert.equal(await page.locator('#trial-list li').count(), 1);

  // The head is now as tall as it gets, and the rest gives way.
  scenery('two.scn', first().slice(0, 90));
  await page.locator('#show-anyway').waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 640);
});
