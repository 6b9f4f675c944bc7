// What the reader has chosen outlasts saves, reloads and other tabs.

import assert from 'node:assert/strict';
import { linkSync, mkdirSync } from 'node:fs';
import { test } from 'node:test';

import { button, clipboard, factsOf, find, moved, open, selected } from './browser.js';
import { inScratch, report, scenery, track, turnout } from './program.js';
import { markRoute, openView, shows, tryValue, updated, valueOf, withoutDrawing, withoutWebGl } from './viewer.js';

/** @typedef {import('playwright-core').Page} Page */

/** @type {(name: string, z: number, attributes?: string) => string} */
const along = (name, z, attributes) => track(name, [0, z], [0, z + 100], attributes);
/** @param {Page} page */
const rows = (page) => page.locator('#trial-list li').allTextContents();

/** @type {(page: Page, scope: string, left: string, right: string) => Promise<void>} */
async function compare(page, scope, left, right) {
  await page.selectOption('#trial-scope', scope);
  await page.fill('#trial-value', left);
  await page.fill('#trial-other', right);
  await page.keyboard.press('Enter');
}

test('after a file is cut and written whole, the selection, the vehicle and the values are back', async (t) => {
  // Its flaw comes back too, and must not hold it back.
  const half = along('early', 0);
  const whole = [half, along('none', 100), turnout('fork', [0, 200], [0, 230], [3, 230]), 'include a.inc 1end\n'];
  scenery('a.inc', '');
  const file = scenery('cut.scn', ...whole);
  const { page } = await openView(t, [file], { prepare: withoutDrawing });
  await find(page, '0,170');
  await updated(page, () => tryValue(page, 'track', '18'));
  await page.click('#ride-throw');
  await shows(page, 'now leads to the left');

  for (const cut of [half, '// Nothing.\n']) {
    await updated(page, () => scenery(file, cut));
    assert.equal(await selected(page), null);
    assert.match((await rows(page))[0], /not in the scenery/);
    await shows(page, 'The vehicle’s track is gone');
  }
  await updated(page, () => scenery(file, along('new', 900), ...whole));
  const facts = await factsOf(page);
  assert.deepEqual([facts.Source, facts.Value], ['cut.scn:7Copy', 'uneven 18']);
  await shows(page, 'Standing · unnamed');
  await page.click('#ride-throw');
  await shows(page, 'fork, 30 m ahead, now leads to the right.');
});

test('a value stays on its tracks when a link breaks, and when a track is renamed', async (t) => {
  const station = [
    along('approach', 0),
    turnout('in', [0, 100], [0, 130], [4, 130]),
    track('loop', [4, 130], [4, 230]),
    turnout('out', [0, 260], [0, 230], [4, 230]),
    along('departure', 260),
    along('twice', 600),
  ];
  const file = scenery('link.scn', ...station, along('main', 130), along('twice', 800));
  const { page } = await openView(t, [file], { prepare: withoutWebGl });
  await markRoute(page, 'approach', 'departure');
  await updated(page, () => tryValue(page, 'route', '30'));
  await page.locator('#stretches button').click();
  assert.equal(await clipboard(page), '{ from = "approach", to = "departure", uneven = "30" },');
  await find(page, '0,850');
  await updated(page, () => tryValue(page, 'track', '7'));

  await updated(page, () => scenery(file, track('main', [0, 130], [0, 229]), along('renamed', 800), ...station));
  assert.equal(await selected(page), 'renamed');
  const values = [];
  for (const name of ['main', 'loop', 'renamed', 'twice']) values.push(await valueOf(page, name));
  assert.deepEqual(values, ['30', null, '7', null]);
  await page.locator('#stretches', { hasText: 'from = "renamed"' }).waitFor();
  assert.deepEqual(await page.locator('#stretches li > code').allTextContents(), [
    '{ from = "approach", to = "main", uneven = "30" },\n{ from = "out", to = "departure", uneven = "30" },',
    '{ from = "renamed", to = "renamed", uneven = "7" },',
  ]);
});

test('each place has one row, whatever the order of the steps, and the narrower one wins', async (t) => {
  const { page } = await openView(t, ['--demo'], { prepare: withoutWebGl });
  await find(page, 'bridge');
  await updated(page, () => tryValue(page, 'track', '18'));
  await compare(page, 'track', '18', '30;22');
  await updated(page, () => button(page, 'Swap the sides. The map, the chart and the findings follow the left one.').click());
  assert.deepEqual(await rows(page), ['uneven 30;22Copy⇄uneven 18Copyon bridge×']);

  await updated(page, () => compare(page, 'track', '', '18'));
  await updated(page, () => compare(page, 'all', '5', '6'));
  assert.deepEqual((await rows(page)).map((row) => row.split('Copy')[0]), ['uneven 5', 'uneven 18']);
  assert.deepEqual([await valueOf(page, 'bridge'), await valueOf(page, 'bridge_exit')], ['18', '5']);
});

test('a reload keeps the second of two duplicates, and each leads to its twin', async (t) => {
  const page = await open(t, report(scenery('twins.scn', along('a', 0), along('b', 100), along('a', 0))));
  await moved(page, () => find(page, 'twins.scn:7'));
  await page.reload();
  assert.equal((await factsOf(page)).Source, 'twins.scn:7Copy');
  await button(page, 'twins.scn:1').click();
  assert.equal((await factsOf(page)).Source, 'twins.scn:1Copy');
  assert.equal(await page.textContent('#twins button'), 'twins.scn:7');
});

test('seven tabs all follow a save and answer at once, also when the first is closed', async (t) => {
  const file = scenery('tabs.scn', along('a', 0));
  const { page: first, address } = await openView(t, [file], { prepare: withoutWebGl });
  const context = first.context();
  let waiting = 0;
  context.on('request', (request) => request.url().endsWith('/news') && waiting++);
  /** @type {Page[]} */
  const tabs = [];
  while (tabs.length < 6) {
    const tab = await context.newPage();
    await withoutWebGl(tab);
    await tab.goto(address);
    await tab.locator('#summary', { hasText: '1 track' }).waitFor();
    tabs.push(tab);
  }
  // Each has asked once how things stand. Only the first tab waits, and asks again every 25 s.
  assert.ok(waiting < 2 * tabs.length, `${waiting}`);
  await updated(tabs[5], () => tryValue(tabs[5], 'all', '18'));
  await first.close();
  scenery(file, along('a', 0), along('b', 100));
  for (const tab of tabs) await tab.locator('#summary', { hasText: '2 tracks' }).waitFor();
});

test('a page that the reader has started to leave still says when the program ends, and stops the ride', async (t) => {
  const file = scenery('leave.scn', track('long', [0, 0], [0, 5000], 'velocity 20'));
  const { page, end } = await openView(t, [file], { prepare: withoutDrawing });
  await shows(page, 'Standing · long');
  await page.evaluate(() => {
    dispatchEvent(new Event('beforeunload'));
    stop();
  });
  await updated(page, () => scenery(file, track('longer', [0, 0], [0, 6000], 'velocity 20')));
  await page.click('#ride-play');
  await shows(page, '20 km/h · longer');
  await end();
  await page.locator('#notice', { hasText: 'The program has ended' }).waitFor();
  await shows(page, 'Standing');
  assert.ok(await page.isDisabled('#ride-play'));
});

test('a save that gives no event is shown', async (t) => {
  mkdirSync(inScratch('repo'));
  linkSync(inScratch(scenery('repo/linked.scn', along('a', 0))), inScratch('linked.scn'));
  const { page } = await openView(t, ['linked.scn'], { prepare: withoutWebGl });
  scenery('repo/linked.scn', along('a', 0), along('b', 100));
  await page.locator('#summary', { hasText: '2 tracks' }).waitFor();
});

test('settings are followed from when their file appears', async (t) => {
  const { page } = await openView(t, [scenery('set.scn', along('a', 0), along('b', 100))], { prepare: withoutWebGl });
  await find(page, 'a');
  await updated(page, () => scenery('set.track.toml', 'speeds = [{ from = "a", to = "b", kmh = 75 }]'));
  assert.equal((await factsOf(page)).Speed, '75 km/h');
});

test('with an overlay the page says which file it reads, and finds a line by either path', async (t) => {
  for (const folder of ['game', 'work']) mkdirSync(inScratch(folder));
  const file = scenery('game/top.scn', along('original', 0));
  scenery('work/top.scn', along('copied', 0));
  const { page } = await openView(t, [file, '--overlay', 'work'], { prepare: withoutWebGl });
  assert.equal(await page.innerText('#copies summary'), 'Reads work/top.scn in place of game/top.scn');
  for (const text of ['game/top.scn:2', 'work\\top.scn:2']) {
    await page.fill('#search', text);
    assert.deepEqual(await page.locator('#matches .row').allTextContents(), ['copiedwork/top.scn:1']);
  }
});
