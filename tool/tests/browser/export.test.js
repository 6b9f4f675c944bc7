import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import validator from 'gltf-validator';

import { HOSTILE_NAMES, inScratch, needsShared, run, scenery, shared, track } from './program.js';

const YARD = fileURLToPath(new URL('../../../tests/data/yard.scn', import.meta.url));
const SLEEPERS = 'sleepermodel 0.6 wood.t3d none 0 0 -0.18 -0.05';
const UNEVEN = ['--uneven', '18', '--uneven-switch', '18;35'];

async function assertValid(...args) {
  run('export', ...args, '-o', 'track.glb');
  const bytes = new Uint8Array(readFileSync(inScratch('track.glb')));
  // There are no textures, but the coordinates are kept for the user's own.
  const { issues, info } = await validator.validateBytes(bytes, {
    ignoredIssues: ['UNUSED_OBJECT'],
    maxIssues: 20,
  });
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity < 2),
    [],
  );
  assert.ok(!issues.truncated && info.totalTriangleCount > 0, JSON.stringify(issues.messages[0]));
}

for (const factor of ['0', '1', '25', '1000']) {
  test(`the demo is valid glTF at --exaggerate ${factor}`, () =>
    assertValid('--demo', '--exaggerate', factor));
}

test('a yard is valid glTF', () => assertValid(YARD, ...UNEVEN, '--exaggerate', '5'));

test('odd tracks are valid glTF', () =>
  assertValid(
    scenery(
      'odd.scn',
      ...HOSTILE_NAMES.map((name, i) => track(name, [5 * i, 0], [5 * i, 10])),
      track('no_length', [50, 0], [50, 0], `uneven 18 ${SLEEPERS}`),
      track('short', [60, 0], [60, 0.02], `uneven 100 ${SLEEPERS}`),
      track('buckled', [70, 0], [70, 100], `uneven 18 buckle 1000;4 ${SLEEPERS}`),
      track('far', [800000, -800000], [800100, -800000], `uneven 18 ${SLEEPERS}`),
      track('past_16_bit_indices', [100, 0], [100, 6000], SLEEPERS),
    ),
    '--exaggerate',
    '10',
  ));

test('the real sceneries are valid glTF', needsShared, async () => {
  for (const name of ['td.scn', 'linia053-misja5.scm']) await assertValid(shared(name), ...UNEVEN);
});
