// The controls of the ride, seen by their words and by the vehicle's mark on the map.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, button, find, moved, onScreen } from './browser.js';
import { scenery, track, turnout, wire } from './program.js';
import { markRoute, openView, shows, updated, withoutDrawing } from './viewer.js';

/** @typedef {import('playwright-core').Page} Page */

const FORKS = scenery(
  'forks.scn',
  track('start', [0, 0], [0, 500], 'velocity 20'),
  turnout('near', [0, 500], [0, 530], [-3, 530]),
  track('siding', [-3, 530], [-9, 590]),
  track('between', [0, 530], [0, 560]),
  turnout('far', [0, 560], [0, 590], [3, 590]),
  track('hot', [0, 590], [0, 790], 'buckle 400;14;60'),
);

/**
 * @param {import('node:test').TestContext} t
 * @param {string} file
 * @returns {Promise<Page>}
 */
async function open(t, file) {
  const { page } = await openView(t, [file], { prepare: withoutDrawing });
  await updated(page, () => page.dispatchEvent('#ride-canvas', 'wheel'), 'picture');
  return page;
}

/** @type {(page: Page, action: () => Promise<unknown>) => Promise<unknown>} */
const placed = (page, action) => moved(page, () => updated(page, action, 'picture'));

/**
 * How far along z the vehicle's mark is.
 *
 * @param {Page} page
 */
async function vehicleZ(page) {
  const [[, zero], [, metre]] = [await onScreen(page, [0, 0]), await onScreen(page, [0, 1])];
  const box = await page.locator('#car').boundingBox();
  assert.ok(box);
  return (box.y + box.height / 2 - zero) / (metre - zero);
}

test('the vehicle waits before a selected switch or buckle, and Throw switch says what it has done', async (t) => {
  const page = await open(t, FORKS);
  await placed(page, () => find(page, 'near'));
  assertNear(await vehicleZ(page), 486, 0.5);
  await page.click('#ride-throw');
  await shows(page, 'near, 14 m ahead, now leads to the right.');

  await placed(page, () => find(page, '0,140'));
  await page.click('#ride-throw');
  await shows(page, 'near, 360 m ahead, now leads to the left.');

  await placed(page, () => page.click('#buckle-rows button'));
  assertNear(await vehicleZ(page), 590 + 60 - 35, 0.5);
  await page.click('#ride-throw');
  await shows(page, 'The track does not divide anywhere ahead.');
});

test('Space rides from the start and after a click on anything, and only then is a speed shown', async (t) => {
  const page = await open(t, scenery('space.scn', track('long', [0, 0], [0, 3000], 'velocity 20')));
  await shows(page, 'Standing · long');
  await page.keyboard.press('Space');
  await shows(page, '20 km/h · long');
  await button(page, 'Large map').click();
  await page.keyboard.press('Space');
  await shows(page, 'Standing · long');
  assert.equal(await page.getAttribute('#large-map', 'aria-pressed'), 'true');

  // A button that the keyboard has come to is pressed as ever.
  for (const key of ['Tab', 'Tab', 'Space']) await page.keyboard.press(key);
  await shows(page, 'Postój · long');
});

test('a route that is cleared lets the vehicle go, and puts its switches back', async (t) => {
  const page = await open(t, FORKS);
  await markRoute(page, '0,300', 'siding');
  await page.click('#ride-route');
  await shows(page, 'its switches are set');
  await page.keyboard.press('Space');
  await placed(page, () => page.click('#route-clear'));
  await page.fill('#ride-speed', '400');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Space');
  await shows(page, 'The track ends here.');
  await shows(page, 'Standing · hot');
});

test('a finding and a margin bring the vehicle to the gap the way it opens, with the same figure', async (t) => {
  // The wire climbs against the vehicle's heading.
  const file = scenery(
    'climb.scn',
    track('start', [0, 0], [0, 200], 'velocity 100'),
    track('end', [0, 200], [0, 400], 'velocity 100'),
    wire(0, 5.8, 190, 5.8),
    wire(190, 5.8, 210, 5.5),
    wire(210, 5.5, 400, 5.5),
  );
  const page = await open(t, file);
  await button(page.locator('#ride'), 'Pantograph').click();
  const mm = (await page.innerText('#findings .row')).match(/gap of (\d+) mm/)?.[1];
  for (const row of ['#findings .row', '#margins .row']) {
    await placed(page, () => find(page, '0,50'));
    await placed(page, () => page.click(row));
    assert.equal(await page.textContent('#ride-cameras [aria-pressed=true]'), 'Pantograph');
    assertNear(await vehicleZ(page), 250, 0.6);
    await page.keyboard.press('Space');
    await shows(page, new RegExp(`at most ${mm} mm`));
    await page.keyboard.press('Space');
    await shows(page, 'Standing');
    assert.match(await page.innerText('#ride-captions .gap'), new RegExp(`at most ${mm} mm`));
  }
});
