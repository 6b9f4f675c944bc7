// Finding things on the report's page, and keeping them selected.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { chartTexts, clipboard, factsOf, find, moved, open, selected, viewOf } from './browser.js';
import { LINE, inScratch, report, run, scenery, track, turnout, wire } from './program.js';
import { openView, updated, withoutWebGl } from './viewer.js';

const SMALL = { viewport: { width: 1024, height: 640 } };
const matches = (page) => page.locator('#matches code').allTextContents();

async function copied(page, within) {
  await within.getByRole('button', { name: 'Copy', exact: true }).click();
  return clipboard(page);
}

test('a search by name, line or point moves the panel, the chart and the point together', async (t) => {
  const page = await open(t, report(LINE));
  for (const [text, name, point] of [
    ['ASID', 'aside', '-80,50'],
    ['0.5, 130', 'rough', '0.5,130'],
    ['line.scn:9', 'steep', '0,250'],
  ]) {
    const texts = await chartTexts(page, () => find(page, text));
    assert.deepEqual([await selected(page), await page.textContent('#point-text')], [name, point]);
    assert.ok(texts.includes(name), text);
  }
  await page.click('#route-from');
  await find(page, 'smooth');
  await page.click('#route-to');
  assert.equal(await page.textContent('#route-text'), '--route 0,250 0,50');

  const { x, z } = await moved(page, () => find(page, '-12.5, 340'));
  assert.deepEqual([x, z, await selected(page)], [-12.5, 340, null]);
});

test('every finding copies its own line, and any line of a wire can be found', async (t) => {
  const page = await open(t, report(LINE));
  const section = (hasText) => page.locator('#findings details', { hasText });
  assert.equal(await copied(page, section('included file')), 'line.scn:22');
  assert.equal(await copied(page, section('wire rises')), 'line.scn:20');

  await find(page, 'line.scn:21');
  assert.equal(await selected(page), 'steep');
  assert.equal(await section('wire rises').locator('[aria-current]').count(), 1);
  assert.equal(await copied(page, page.locator('#picked-finding')), 'line.scn:20');
  assert.equal(await copied(page, page.locator('#track-values')), 'line.scn:7');

  const sound = await open(t, report(scenery('wired.scn', track('a', [0, 0], [0, 100]), wire(0, 5.5, 90, 5.5))));
  await find(sound, 'wired.scn:6');
  assert.deepEqual([await selected(sound), await sound.textContent('#point-text')], ['a', '0,45']);
});

test('a file is matched by whole names, however its path is written', async (t) => {
  mkdirSync(inScratch('sub'));
  scenery('stary_tor.scm', track('old', [0, 0], [0, 100]));
  scenery('sub/tor.scm', track('new', [9, 0], [9, 100]));
  const page = await open(t, report(scenery('top.scn', 'include stary_tor.scm end include sub/tor.scm end')));
  const [old, fresh] = ['stary_tor.scm:1', 'sub/tor.scm:1'];
  for (const [text, expected] of [
    ['tor.scm:1', [fresh]],
    ['SUB\\Tor.scm:2', [fresh]],
    ['"C:\\MaSzyna\\scenery\\sub\\tor.scm":3', [fresh]],
    [`${inScratch('stary_tor.scm')}:2:14:`, [old]],
    ['./stary_tor.scm:1', [old]],
    ['other/tor.scm:1', []],
    ['tor.scm:4', []],
    ['2', [old, fresh]],
    [':2', [old, fresh]],
  ]) {
    await page.fill('#search', text);
    assert.deepEqual(await matches(page), expected, text);
  }
});

test('after a search the keys work on the map, and the arrows go through the matches', async (t) => {
  const page = await open(t, report(LINE));
  const found = await moved(page, () => find(page, 'rough'));
  assert.ok((await moved(page, () => page.keyboard.press('ArrowUp'))).z > found.z);
  await page.keyboard.press('Escape');
  assert.equal(await selected(page), null);

  for (const key of ['/', 's', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  assert.equal(await selected(page), 'steep');
  for (const key of ['/', 'Escape', '[']) await page.keyboard.press(key);
  assert.deepEqual([await page.inputValue('#search'), await selected(page)], ['', 'rough']);
});

test('in a small window each selection starts at the top of the panel, and a route shows whole', async (t) => {
  const far = (z) => [-123456.7, -123456.7 + z];
  const entries = [0, 100].map((z) => track(`at${z}`, far(z), far(z + 100), 'velocity 120 uneven 30'));
  const page = await open(t, report(scenery('far.scn', ...entries)), SMALL);
  const rows = page.locator('#findings .row');
  await rows.first().click();
  await page.click('#route-from');
  assert.ok(await page.locator('#facts').evaluate((facts) => ((facts.scrollTop = 999), facts.scrollTop > 0)));
  await rows.last().click();
  assert.equal(await page.locator('#facts').evaluate((facts) => facts.scrollTop), 0);

  await page.click('#route-to');
  const [route, map] = await Promise.all(['#route-text', '#map'].map((id) => page.locator(id).boundingBox()));
  assert.ok(route.x >= map.x && route.x + route.width <= map.x + map.width);
  assert.ok(await page.locator('#route-text').evaluate((text) => text.scrollWidth <= text.clientWidth));
});

test('a row that was clicked stays in sight when the panel opens', async (t) => {
  const page = await open(t, ['report', '--demo', '--uneven', '28', '-o'], SMALL);
  const row = page.locator('#roughest .row').last();
  await row.click();
  const [box, lists] = await Promise.all([row, page.locator('#lists')].map((node) => node.boundingBox()));
  assert.ok(box.y + box.height <= lists.y + lists.height + 1);
});

test('"previous" goes on past the toe of a switch, whichever way the tracks there were entered', async (t) => {
  const file = scenery(
    'toe.scn',
    track('near', [0, 0], [0, -50]),
    track('far', [0, -50], [0, -100]),
    turnout('points', [0, 0], [0, 30], [3, 30]),
    track('branch', [3, 30], [8, 80]),
  );
  const page = await open(t, report(file));
  await find(page, 'branch');
  const seen = [];
  for (const key of '[[[]]') {
    await page.keyboard.press(key);
    seen.push(await selected(page));
  }
  assert.deepEqual(seen, ['points', 'near', 'far', 'near', 'points']);
});

const part = (name, z, endZ = z + 100) => track(name, [0, z], [0, endZ]);
const [A, B, C, D] = [part('a', 0), part('b', 100), part('none', 200), part('none', 300)];
/** What is searched for, the scenery after an edit, and the line on which the selection then starts. */
const EDITS = [
  ['b', [B, C, D], 1],
  ['b', [D, C, part('new', 400), A, B], 13],
  ['b', [A, part('b', 900), C], 4],
  ['b', [A, part('renamed', 100)], 4],
  ['b', [A, C, D], null],
  ['0,250', [D, C], 4],
  ['0,250', [B, part('none', 200, 299.5), D], 4],
  ['0,250', [A, B, D], null],
];
const selectedLine = async (page) =>
  (await selected(page)) && Number((await factsOf(page)).Source.match(/:(\d+)/)[1]);

test('a reload keeps the selected track through edits of the file, and never takes another', async (t) => {
  const write = (...entries) => run(...report(scenery('edited.scn', ...entries)), 'report.html');
  const page = await open(t, report(scenery('edited.scn', A, B, C, D)));
  const addresses = {};
  for (const text of ['b', '0,250']) {
    await moved(page, () => find(page, text));
    addresses[text] = page.url();
  }
  for (const [text, entries, line] of EDITS) {
    write(...entries);
    await page.goto('about:blank');
    await page.goto(addresses[text]);
    assert.equal(await selectedLine(page), line, entries.join(''));
  }
});

/** The data of a report, as text. */
function dataOf(...entries) {
  run(...report(scenery('edited.scn', ...entries)), 'other.html');
  return readFileSync(inScratch('other.html'), 'utf8').match(/"application\/json">(.*)<\/script>/)[1];
}

/** Opens a report with one more script, which leaves the viewer's seams and the data in `window`. */
async function openWithSeams(t, ...entries) {
  const page = await open(t, report(scenery('edited.scn', ...entries)));
  const html = readFileSync(inScratch('report.html'), 'utf8');
  const script = `import { page } from 'page/seams.js'; import { data } from 'page/data.js';
    window.seams = page; window.pathOf = (index) => data.tracks[index].paths[0];`;
  writeFileSync(inScratch('report.html'), html.replace(/<\/script>\s*<\/body>/, `${script}$&`));
  await page.reload();
  return page;
}

const replace = (page, json) => page.evaluate((json) => window.seams.replace(JSON.parse(json)), json);

test('a save keeps the selected track in the same way', async (t) => {
  const { page } = await openView(t, [scenery('saved.scn', A)], { prepare: withoutWebGl });
  for (const [text, entries, line] of EDITS) {
    await updated(page, () => scenery('saved.scn', A, B, C, D));
    await find(page, text);
    await updated(page, () => scenery('saved.scn', ...entries));
    assert.equal(await selectedLine(page), line, entries.join(''));
  }
});

test('new data keeps the view, the finding and what is unfolded, and selects nothing anew', async (t) => {
  const entries = [track('steep', [0, 0], [0, 100], 'velocity 60'), wire(20, 5, 80, 6.2), 'include nowhere end\n'];
  const page = await openWithSeams(t, ...entries);
  const sections = page.locator('#findings details');
  await sections.filter({ hasText: 'included file' }).locator('summary').click();
  const view = await moved(page, () => sections.filter({ hasText: 'wire rises' }).locator('.row').click());
  await page.evaluate(() => {
    window.events = [];
    window.seams.on('select', () => window.events.push('select'));
    window.seams.on('data', () => window.events.push('data'));
  });
  assert.deepEqual(await moved(page, () => replace(page, dataOf(part('new', 500), ...entries))), view);
  assert.match(await page.textContent('#picked-finding'), /wire rises.*edited\.scn:8/);
  assert.equal(await sections.filter({ hasText: 'included file' }).getAttribute('open'), null);
  assert.deepEqual(await page.evaluate(() => window.events), ['data']);
});

test('the map and the chart follow a car, and the selection stays', async (t) => {
  const page = await openWithSeams(t, A, B, part('c', 200, 900), part('d', 900));
  await moved(page, () => find(page, 'a'));
  const drive = (index, sM, z) =>
    page.evaluate(([i, sM, z]) => window.seams.showCar({ path: window.pathOf(i), sM, point: [0, z] }), [index, sM, z]);
  await drive(0, 50, 50);
  const texts = await chartTexts(page, () => moved(page, () => drive(3, 40, 940)));
  assert.deepEqual([texts.includes('d'), texts.includes('a'), await selected(page)], [true, false, 'a']);
  assert.equal(viewOf(page).z, 940);
  const [car, map] = await Promise.all(['#car', '#map'].map((id) => page.locator(id).boundingBox()));
  assert.ok(Math.abs(car.y + car.height / 2 - map.y - map.height / 2) < 1);
});
