import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { test } from 'node:test';

import {
  assertNear,
  button,
  chartTexts,
  clickAt,
  clipboard,
  colourAt,
  factsOf,
  find,
  labelAt,
  moved,
  onScreen,
  open,
  selected,
  viewOf,
} from './browser.js';
import { isFirefox } from './launch.js';
import { HOSTILE_NAMES, LINE, inScratch, needsShared, report, run, scenery, shared, track } from './program.js';

test('each colouring draws a track as its legend says', async (t) => {
  const page = await open(t, report(LINE));
  const expected = {
    Value: ['up to 5', 'over 20, to 30', 'even'],
    Class: ['A, good', 'beyond the limit', 'A, good'],
    Speed: ['over 70, to 100', 'over 100, to 120', 'over 40, to 70'],
    Pantograph: ['over 7 mm', 'no wire', 'none: loses current'],
  };
  for (const [name, labels] of Object.entries(expected)) {
    await button(page, name).click();
    const seen = [];
    for (const z of [30, 120, 215]) seen.push(await labelAt(page, [0, z]));
    assert.deepEqual(seen, labels, name);
  }
  await page.keyboard.press('3');
  assert.match(await page.textContent('#legend'), /a guess100 m/);
});

test('a click on a track shows its place in the file and the figures of `measure`', async (t) => {
  const page = await open(t, report(LINE));
  const texts = await chartTexts(page, () => clickAt(page, [0, 120]));
  const facts = await factsOf(page);
  assert.equal(await page.textContent('#track-name'), 'rough');
  assert.deepEqual(
    [facts.Source, facts.Speed, facts.Value],
    ['line.scn:4Copy', '120 km/h', 'uneven 28;28;20'],
  );

  const measured = table(run('measure', LINE, '--by', 'track', '--format', 'csv')).find((row) =>
    Object.values(row).includes('rough'),
  );
  const peaks = texts.filter((text) => text.startsWith('peak ')).map((text) => Number(text.slice(5)));
  assert.equal(peaks.length, 6);
  ['vertical_mm', 'horizontal_mm', 'twist_mm', 'gauge_mm', 'cross_level_mm', 'gauge_gradient_mm'].forEach((key, i) =>
    assertNear(peaks[i], measured[key], 0.056),
  );
  assert.equal(facts.Class, `beyond the limit; allows ${measured.allowed_speed_kmh} km/h`);
});

test('the chart has the limits of every parameter for the speed', async (t) => {
  const page = await open(t, report(LINE));
  const limits = async (action) =>
    (await chartTexts(page, action)).filter((text) => text.startsWith('limit ')).map((text) => text.slice(6));
  assert.deepEqual(await limits(() => clickAt(page, [0, 120])), ['±10', '±9', '±12', '-7/+9', '±12', '±1']);
  assert.deepEqual(await limits(() => page.keyboard.press('[')), ['±18', '±17', '±16', '-8/+10', '±20', '±2']);
});

test('the chart reads the samples of `measure` under the pointer', async (t) => {
  const page = await open(t, report(LINE));
  await clickAt(page, [0, 120]);
  // The track lies in the middle of the chart, whose margins are equal.
  const texts = await chartTexts(page, () => page.hover('#chart'));
  const readings = texts
    .filter((text) => /^-?\d+\.\d( \| |$)/.test(text))
    .flatMap((text) => text.split(' | '));
  const sample = table(run('measure', LINE, '--samples', '-')).find((row) => Number(row.z_m) === 150);
  const expected = Object.keys(sample).filter((key) => key.endsWith('_mm'));
  assert.equal(readings.length, 8);
  expected.forEach((key, i) => assertNear(Number(readings[i]), sample[key], 0.056));
});

test('a point and a route can be copied, and `grade` takes them', async (t) => {
  const page = await open(t, report(LINE));
  await clickAt(page, [-80, 20]);
  await page.click('#point-copy');
  assert.match(await clipboard(page), /^-80,(19|20)(\.\d)?$/);
  await page.click('#route-from');
  await page.keyboard.press('Escape');
  await moved(page, () => page.click('#zoom-all'));
  await clickAt(page, [0.1, 380]);
  await page.click('#route-to');
  await page.click('#route-copy');
  const route = await clipboard(page);
  assert.match(route, /^--route -80,\S+ 0\.1,3(79|80)\S*$/);
  run('grade', LINE, ...route.split(' '));
});

test('the findings are those of `check`, and each leads from the list to the map and back', async (t) => {
  const page = await open(t, report(LINE));
  const list = await page.textContent('#findings');
  for (const words of [
    'An included file is missing',
    'include nowhere.inc end',
    'does not link',
    'wire rises',
    'Id-14',
  ]) {
    assert.ok(list.includes(words), words);
  }
  const row = page.locator('#findings details', { hasText: 'does not link' }).locator('.row');
  const view = await moved(page, () => row.click());
  assertNear(view.z, 300, 0.1);
  assert.match(await page.textContent('#track-name'), /steep|apart/);

  await moved(page, () => page.keyboard.press('Escape'));
  assert.equal(await row.getAttribute('aria-current'), null);
  const [x, y] = await onScreen(page, [0, 300]);
  const errorColour = await page.locator('#legend .error').evaluate((mark) => getComputedStyle(mark).color);
  assert.equal(await colourAt(page, [x - 10, y - 15]), errorColour);
  await page.mouse.click(x - 15, y - 15);
  assert.equal(await row.getAttribute('aria-current'), 'true');
});

test('the mouse drags the map, and zooms about the pointer', async (t) => {
  const page = await open(t, report(LINE), { reducedMotion: 'no-preference' });
  const [x, y] = await onScreen(page, [-40, 150]);
  const { scale } = viewOf(page);
  await page.mouse.move(x, y);
  const view = await moved(page, async () => {
    await page.mouse.down();
    await page.mouse.move(x + 120, y - 70, { steps: 4 });
    await page.mouse.up();
    await page.mouse.wheel(0, -120);
    await page.mouse.wheel(0, -120);
  });
  assertNear(view.scale / scale, 2.2, 0.1);
  (await onScreen(page, [-40, 150])).forEach((pixels, axis) =>
    assertNear(pixels, [x + 120, y - 70][axis], 1.5),
  );
  assert.ok(await page.isHidden('#point'), 'a drag is no click');
});

test('two fingers zoom the map, and a tap picks a track', { skip: isFirefox && 'it needs DevTools' }, async (t) => {
  const page = await open(t, report(LINE), {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 390, height: 780 },
  });
  const devtools = await page.context().newCDPSession(page);
  const [x, y] = await onScreen(page, [0, 120]);
  const touch = (type, spread) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: spread
        ? [
            { x: x - spread, y },
            { x: x + spread, y },
          ]
        : [],
    });
  const { scale } = viewOf(page);
  const view = await moved(page, async () => {
    await touch('touchStart', 30);
    for (const spread of [50, 70, 90]) await touch('touchMove', spread);
    await touch('touchEnd');
  });
  assertNear(view.scale / scale, 3, 0.05);
  await page.touchscreen.tap(x + 12, y);
  assert.equal(await page.textContent('#track-name'), 'rough');
});

test('the keyboard pans, zooms and picks, and a reload keeps the view', async (t) => {
  const page = await open(t, report(LINE));
  const whole = viewOf(page);
  const press = (...keys) =>
    moved(page, async () => {
      for (const key of keys) await page.keyboard.press(key);
    });
  // The map comes after the two languages.
  await press('Tab', 'Tab', 'Tab');
  const view = await press('ArrowLeft', 'ArrowDown', '+');
  assert.ok(view.x > whole.x && view.z < whole.z, '+x is to the left, and +z up');
  assertNear(view.scale, 2 * whole.scale, 0.001);
  assert.deepEqual(await press('0'), whole);
  const picked = await press('ArrowLeft', 'ArrowDown', 'Enter');
  await page.reload();
  assert.equal(await page.textContent('#track-name'), 'rough');
  assert.deepEqual(await moved(page, () => page.keyboard.press('2')), picked);
});

test('turned, the map has +z to the right and +x up, and fills the window', async (t) => {
  const page = await open(t, report(LINE));
  const upright = viewOf(page);
  const view = await moved(page, () => page.click('#turn'));
  assert.ok(view.scale > upright.scale);
  const { x, y, width, height } = await page.locator('#map').boundingBox();
  await page.mouse.click(
    x + width / 2 + (30 - view.z) * view.scale,
    y + height / 2 - (-80 - view.x) * view.scale,
  );
  assert.equal(await page.textContent('#track-name'), 'aside');
});

test('names from the scenery stay text', async (t) => {
  const entries = HOSTILE_NAMES.map((name, i) =>
    track(name, [0, 100 * i], [0, 100 * i + 99.9], `velocity 160 uneven 40 ${name}`),
  );
  const file = scenery(
    '<img src=x onerror=window.hacked=1>{{data}}.scn',
    ...entries,
    'include <img/src=x> end',
  );
  const page = await open(t, report(file));
  assert.equal(await page.textContent('h1'), file);
  for (const [i, name] of HOSTILE_NAMES.entries()) {
    await page.fill('#search', name);
    await moved(page, () => page.keyboard.press('Enter'));
    assert.equal(await page.textContent('#track-name'), name);
    // Firefox tells of no move to where the pointer is already.
    await page.mouse.move(...(await onScreen(page, [0, 100 * i + 40 + i])));
    assert.ok((await page.textContent('#tip')).includes(name));
  }
  assert.ok((await page.textContent('#findings')).includes('include <img/src=x> end'));
  assert.deepEqual(
    await page.evaluate(() => [window.hacked, document.images.length, document.scripts.length]),
    [undefined, 0, 4],
  );
});

test('`grade --report` shows what a report on the copies shows', async (t) => {
  const shown = async (command) => {
    const page = await open(t, command);
    const texts = await chartTexts(page, () => clickAt(page, [-80, 50]));
    return { ...(await factsOf(page)), Source: null, texts, legend: await page.textContent('#legend') };
  };
  const graded = await shown(['grade', LINE, '--regrade', '--out', '../graded', '--report']);
  assert.match(graded.Value, /^uneven \d/);
  assert.deepEqual(graded, await shown(report('../graded/line.scn')));
});

test('a track of no length, far out, still gives a page', async (t) => {
  const page = await open(
    t,
    report(scenery('dot.scn', track('dot', [800000, 800000], [800000, 800000], 'uneven 18'))),
  );
  await clickAt(page, [800000, 800000]);
  assert.equal(await page.textContent('#track-name'), 'dot');
});

test('the page fits windows of any size', async (t) => {
  const page = await open(t, ['report', '--demo', '-o'], { colorScheme: 'dark' });
  await page.locator('#roughest button').first().click();
  for (const [width, height] of [
    [320, 568],
    [740, 360],
    [800, 600],
    [2560, 1440],
  ]) {
    await page.setViewportSize({ width, height });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${width}`);
    for (const id of ['#map', '#chart']) {
      const box = await page.locator(id).boundingBox();
      assert.ok(box.width >= 300 && box.height >= 200, `${id} at ${width}`);
    }
  }
});

test('the report on linia053 is under 5 MB, and works', needsShared, async (t) => {
  const page = await open(t, ['grade', shared('linia053-misja5.scm'), '--report']);
  assert.ok(statSync(inScratch('report.html')).size < 5e6);
  const texts = await chartTexts(page, () => page.locator('#roughest button').first().click());
  assert.ok(texts.includes('Vertical'));
});

/** The rows of a CSV text without quotes. */
function table(text) {
  const [keys, ...rows] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(keys.map((key, i) => [key, row[i]])));
}

test('a buckle is listed, coloured and described', async (t) => {
  const file = scenery('buckle.scn', track('hot', [0, 0], [0, 100], 'buckle 400;14;30;-1'));
  const page = await open(t, report(file));
  assert.match(await page.locator('#legend-rows').innerText(), /buckled/);
  await page.locator('#buckle-rows button').click();
  assert.match(await page.locator('#track-values').innerText(), /400 mm to the left, 30 m from p1/);
});

test('the page takes the language of `--lang`, or else the browser\'s, and keeps the reader\'s choice', async (t) => {
  const asked = await open(t, report(LINE, '--lang', 'pl'));
  assert.match(await asked.textContent('#summary'), /^5 torów · .* błędy · .* ostrzeże/);
  await find(asked, 'line.scn:20');
  const polish = await asked.innerText('body');
  assert.match(polish, /Przewód wznosi się szybciej[^]*Rozłóż zmianę wysokości/);
  assert.doesNotMatch(polish, /\b(the|of|is|at|track|wire|Copy|undefined)\b/);

  await moved(asked, () => button(asked, 'EN').click());
  assert.match(await asked.textContent('#picked-finding'), /^The wire rises/);
  await asked.reload();
  assert.deepEqual([await selected(asked), await asked.getAttribute('html', 'lang')], ['steep', 'en']);

  // The tests choose English by the variable, as `--lang` would.
  const { MASZYNA_TRACK_LANG } = process.env;
  t.after(() => Object.assign(process.env, { MASZYNA_TRACK_LANG }));
  process.env.MASZYNA_TRACK_LANG = '';
  for (const [locale, heading] of Object.entries({ 'pl-PL': 'Usterki', 'de-DE': 'Findings' })) {
    const page = await open(t, report(LINE), { locale });
    assert.equal(await page.textContent('#lists > h2'), heading);
  }
});
