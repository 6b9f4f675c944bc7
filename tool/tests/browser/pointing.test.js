// Clicks, searches and labels lead where the reader expects, and say one thing.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  assertNear, button, clickAt, factsOf, find, labelAt, moved, onScreen, open, selected, viewOf, writings,
} from './browser.js';
import { LINE, report, run, scenery, track, wire } from './program.js';
import { openView, withoutWebGl } from './viewer.js';

/** @typedef {{text: string, start: number, x: number, y: number, width: number}} Writing */

test('a click leaves the map where it is, and a double click selects what the first one did', async (t) => {
  const names = Array.from({ length: 30 }, (_, i) => `t${i}`);
  const file = scenery('ladder.scn', ...names.map((name, i) => track(name, [0, 20 * i], [0, 20 * i + 20])));
  const page = await open(t, report(file));
  const before = await onScreen(page, [0, 300]);
  await clickAt(page, [0, 275]);
  assertNear((await onScreen(page, [0, 300]))[1], before[1], 1);
  // The panel opens over the second and the third.
  for (const z of [290, 170, 30]) {
    await moved(page, () => page.keyboard.press('Escape'));
    await moved(page, () => page.click('#zoom-all'));
    const [x, y] = await onScreen(page, [0, z]);
    await moved(page, () => page.mouse.dblclick(x, y, { delay: 60 }));
    assert.equal(await selected(page), names[(z - 10) / 20]);
  }
});

test('a click on a name selects its track', async (t) => {
  const page = await open(t, report(scenery('named.scn', track('a_long_name', [0, 0], [0, 60]))));
  /** @type {Writing[]} */
  const written = await writings(page, '#map', () => page.keyboard.press('2'));
  const name = written.find(({ text }) => text === 'a_long_name');
  assert.ok(name);
  // The side of it that is further from the track.
  await page.mouse.click(name.x + 4 * Math.sign(name.x - (await onScreen(page, [0, 30]))[0]), name.y + name.width / 3);
  assert.equal(await selected(page), 'a_long_name');
});

test('the search takes a point as we print it and as files hold it, and the key of a finding', async (t) => {
  const page = await open(t, report(LINE));
  for (const [text, point] of [
    ['X,Z 10.0,110.0', '10,110'],
    ['1192.92 0.2 -58.3139', '1192.9,-58.3'],
    ['0.38;5.8;100.2', '0.4,100.2'],
    ['1200.3 27.3', '1200.3,27.3'],
    ['1200,3 27,3', '1200.3,27.3'],
    ['\t-5 0.2 1e-05 0.0 //point 1', '-5,0'],
    ['(−7, .5).', '-7,0.5'],
    ['x 3 z 4', '3,4'],
    ['1e99,0', null],
    ['1 two', null],
  ]) {
    await page.fill('#search', String(text));
    assert.equal(await page.innerText('#matches'), point ? `Go to ${point}` : 'Nothing matches.');
  }
  const { findings } = JSON.parse(run('check', scenery('keyed.scn', track('a', [0, 0], [0, 99], 'unevn 1')), '--format', 'json'));
  const keyed = await open(t, report('keyed.scn'));
  await find(keyed, findings[0].key);
  assert.match(await keyed.innerText('.row[aria-current]'), /unevn/);
});

test('even track allows one speed, and the limits that the waves pass are explained once', async (t) => {
  const page = await open(t, report(LINE));
  await find(page, 'steep');
  const even = await factsOf(page);
  assert.deepEqual([even.Class, even['All figures allow']], ['A, good; allows 200 km/h', '200 km/h']);
  await find(page, 'rough');
  assert.match((await factsOf(page))['All figures allow'], /^\d+ km\/h$/);
  assert.equal((await page.innerText('body')).split('by its nature').length, 2);
});

test('the map and the panel give the comfort that `measure` gives', async (t) => {
  const page = await open(t, report(LINE));
  const [keys, ...rows] = run('measure', LINE, '--by', 'track', '--format', 'csv').split(/\r?\n/).map((row) => row.split(','));
  const rms = Number(rows.find((row) => row.includes('rough'))?.[keys.findIndex((key) => key.startsWith('comfort'))]);
  await button(page, 'Comfort').click();
  const [over, upTo = Infinity] = ((await labelAt(page, [0, 120])).match(/[\d.]+/g) ?? []).map(Number);
  assert.ok(over < rms && rms <= upTo, `${rms}`);
  await find(page, 'rough');
  assertNear(Number((await factsOf(page)).Comfort.match(/[\d.]+/)[0]), rms, 0.0051);
});

test('a step, a hole and a stray are red, counted, first among the margins, and marked where they are', async (t) => {
  /** @type {(name: string, z: number, ...wires: string[]) => string} */
  const wired = (name, z, ...wires) => track(name, [0, z], [0, z + 200], 'velocity 60') + wires.join('');
  const astray = wire(2050, 5.5, 2100, 5.5).replaceAll(/0 (\S+ 2100)/g, '1.2 $1');
  const back = wire(2100, 5.5, 2150, 5.5).replaceAll(/0 (\S+ 2100)/g, '1.2 $1');
  const file = scenery(
    'losses.scn',
    wired('step', 0, wire(0, 5.5, 40, 5.5), wire(40, 5.6, 200, 5.6)),
    wired('hole', 1000, wire(1000, 5.5, 1030, 5.5), wire(1050, 5.5, 1200, 5.5)),
    wired('stray', 2000, wire(2000, 5.5, 2050, 5.5), astray, back, wire(2150, 5.5, 2200, 5.5)),
    wired('near', 3000, wire(3000, 5.5, 3060, 5.5), wire(3060, 5.5, 3120, 5.948), wire(3120, 5.948, 3200, 5.948)),
  );
  const page = await open(t, report(file));
  await button(page, 'Pantograph').click();
  assert.match(await page.innerText('#legend'), /none: loses current\s+3 places, 600 m/);
  const rows = page.locator('#margins .row');
  const names = (await rows.allInnerTexts()).map((text) => text.split('\n')[0]);
  assert.deepEqual([names.slice(0, 3).sort(), names[3]], [['hole', 'step', 'stray'], 'near']);
  for (const name of names.slice(0, 3)) {
    await moved(page, () => find(page, name));
    assert.equal(await labelAt(page, [0, viewOf(page).z - 8]), 'none: loses current', name);
    assert.doesNotMatch((await factsOf(page)).Pantograph, /keeps the wire/);
  }

  const click = () => moved(page, () => rows.nth(names.indexOf('step')).click());
  for (const [id, label] of [['#map', /^\d+ mm$/], ['#chart', /^\d+ mm →$/]]) {
    /** @type {Writing[]} */
    const written = await writings(page, id, click);
    assert.equal(written.filter(({ text }) => text.match(label)).length, 1, `${id}`);
  }
  assertNear(Number((await page.innerText('#point-text')).split(',')[1]), 40, 0.5);
});

test('in Polish at 800 by 560, no label of the chart lies on another or is cut off', async (t) => {
  const options = { viewport: { width: 800, height: 560 }, locale: 'pl' };
  const viewer = async () => (await openView(t, [LINE], { ...options, prepare: withoutWebGl })).page;
  for (const openPage of [viewer, () => open(t, report(LINE, '--lang', 'pl'), options)]) {
    const page = await openPage();
    await find(page, 'smooth');
    /** @type {Writing[]} */
    const written = await writings(page, '#chart', () => moved(page, () => find(page, 'rough')));
    const box = await page.locator('#chart').boundingBox();
    assert.ok(box && written.length > 12);
    for (const one of written) {
      assert.ok(one.start >= box.x && one.start + one.width <= box.x + box.width, one.text);
      /** @param {Writing} other */
      const isUnder = (other) =>
        Math.abs(other.y - one.y) < 11 && other.start >= one.start && other.start < one.start + one.width;
      assert.deepEqual(written.filter(isUnder), [one]);
    }
    const facts = await factsOf(page);
    assert.match(facts.Klasa, /^poza klasami; tor pozwala na \d+ km\/h$/);
    await find(page, 'aside');
    assert.equal((await factsOf(page))['Nierówność, mm'], 'brak, tor jest równy');
  }
});
