// What the report's map and lists say, and that nothing in them hides or contradicts anything else.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { colourAt, factsOf, find, moved, onScreen, open, selected, writings } from './browser.js';
import { report, scenery, track, turnout, wire } from './program.js';

const colourOf = (page, selector) => page.locator(selector).evaluate((node) => getComputedStyle(node).color);

test('"All" leaves no track under a control', async (t) => {
  const corners = [0, 1500].flatMap((x) => [0, 1000].map((z) => [x, z]));
  const entries = corners.map(([x, z]) => track('none', [x, z], [x, z + 1]));
  const page = await open(t, report(scenery('wide.scn', ...entries)), { viewport: { width: 1024, height: 640 } });
  for (const prepare of [() => {}, () => find(page, '0,0')]) {
    await prepare();
    await moved(page, () => page.click('#zoom-all'));
    for (const corner of corners) {
      const at = await onScreen(page, corner);
      assert.equal(await page.evaluate((at) => document.elementFromPoint(...at).id, at), 'map', `${corner}`);
    }
  }
});

test('a mark counts only findings of its own colour, and a kind of finding has one heading', async (t) => {
  // Each track has the same steep wire: an error at a known speed, and a warning at a guessed one.
  const steep = (z, attributes) => track('none', [0, z], [0, z + 100], attributes) + wire(z + 20, 5, z + 80, 6.2);
  const entries = [steep(0, 'velocity 60'), steep(300, 'velocity 60'), ...[600, 900, 1200].map((z) => steep(z))];
  const page = await open(t, report(scenery('marks.scn', ...entries, track('far', [0, 80000], [0, 80100]))));
  const titles = await page.locator('#findings summary').allTextContents();
  assert.deepEqual(titles, ['The wire rises faster than a pantograph can 2 errors 3 warnings']);

  const marks = (await writings(page, '#map', () => page.keyboard.press('2'))).filter(({ text }) => /^\d$/.test(text));
  const seen = {};
  for (const { text, x, y } of marks) seen[text] = await colourAt(page, [x, y]);
  assert.deepEqual(seen, { 2: await colourOf(page, '#legend .error'), 3: await colourOf(page, '#legend .warning') });
});

test('a warning does not hide under the error beside it', async (t) => {
  const entries = [track('typo', [10, 0], [10, 1], 'velocity 1120'), track('canted', [0, 0], [0, 1]).replace('0 0  0 0 0', '0 80  0 0 0')];
  const page = await open(t, report(scenery('beside.scn', ...entries)));
  // At this scale the two lie as far apart as their marks stand off towards each other.
  const written = await writings(page, '#map', () => moved(page, () => page.evaluate(() => (location.hash = 'x=0&z=0&scale=3'))));
  const [one, other] = written.filter(({ text }) => text === '!');
  assert.ok(Math.hypot(one.x - other.x, one.y - other.y) > 20);
});

test('in a slip, each switch has a symbol and a name that lies on no track', async (t) => {
  const toes = { zw_a: [-1.8, -16], zw_b: [1.8, -16], zw_c: [-1.8, 16], zw_d: [1.8, 16] };
  const paths = Object.values(toes).flatMap((toe) => [0, Math.sign(toe[0])].map((x) => [toe, [x, 0]]));
  const switches = Object.entries(toes).map(([name, toe]) => turnout(name, toe, [0, 0], [Math.sign(toe[0]), 0]));
  const beside = [-4.5, 4.5].map((x) => [-40, 40].map((z) => [x, z]));
  const page = await open(t, report(scenery('slip.scn', ...switches, ...beside.map((ends) => track('none', ...ends)))));
  const written = await writings(page, '#map', () => moved(page, () => page.click('#zoom-out')));
  for (const [name, toe] of Object.entries(toes)) {
    const { x, y, width, angle } = written.find(({ text }) => text === name);
    for (const ends of [...paths, ...beside]) {
      const [from, to] = await Promise.all(ends.map((end) => onScreen(page, end)));
      for (let share = 0; share <= 1; share += 0.002) {
        const [right, down] = [x, y].map((centre, axis) => from[axis] + share * (to[axis] - from[axis]) - centre);
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        assert.ok(Math.abs(right * cos + down * sin) > width / 2 || Math.abs(down * cos - right * sin) > 8, name);
      }
    }
    const [left, top] = await onScreen(page, toe);
    assert.equal(await colourAt(page, [left, top + 9 * Math.sign(toe[1])]), 'rgb(255, 255, 255)', name);
  }
});

test('the least pantograph margins are ranked', async (t) => {
  const wired = (name, z, kmh) =>
    track(name, [0, z], [0, z + 100], `velocity ${kmh}`) + wire(z + 20, 5.5, z + 80, 6.1);
  const entries = [wired('slow', 0, 20), wired('near', 200, 44.7), wired('fast', 400, 60)];
  const page = await open(t, report(scenery('margins.scn', ...entries)));
  const rows = await page.locator('#margins .row').allTextContents();
  assert.equal(rows.length, 2);
  assert.match(rows[0], /^fastno margin: gap of 1[56]\d(\.\d)? mm at 60 km\/h$/);
  assert.match(rows[1], /^nearmargin of [23](\.\d)? mm at 44.7 km\/h$/);
  await page.locator('#margins .row').last().click();
  assert.equal(await selected(page), 'near');
});

test('a finding names the track that has its top speed, and that track says the same', async (t) => {
  // The long climb opens its widest gap over `b`, but a short steep one makes `a` the slower track.
  const tracks = [track('a', [0, 0], [0, 100], 'velocity 80'), track('b', [0, 100], [0, 200], 'velocity 80')];
  const wires = [wire(0, 5.5, 10, 5.5), wire(10, 5.5, 12, 5.6), wire(12, 5.6, 70, 5.6), wire(70, 5.6, 150, 6.4)];
  const page = await open(t, report(scenery('top.scn', ...tracks, ...wires)));
  const rows = await page.locator('#findings .row').allTextContents();
  assert.equal(rows.length, 2);
  for (const row of rows) {
    const [, name, words] = row.match(/over (\w) at \S+ a pantograph (keeps the wire up to \d+ km\/h)/);
    await find(page, name);
    assert.ok((await factsOf(page)).Pantograph.endsWith(words), row);
  }
});

test('only a scenery with track has nothing to mend', async (t) => {
  const sound = await open(t, report(scenery('sound.scn', track('a', [0, 0], [0, 100]))));
  assert.equal(await sound.textContent('#findings'), 'Nothing to mend.');
  const empty = await open(t, report(scenery('empty.scn', '')));
  assert.match(await empty.textContent('#summary'), /^0 tracks/);
  assert.match(await empty.textContent('#findings'), /^No railway track was found/);
});
