// The program under test, and small sceneries for it.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const scratch = mkdtempSync(join(tmpdir(), 'maszyna-track-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
/** The program runs here, which leaves room for copies outside the scenery's root. */
const folder = join(scratch, 'scenery');
mkdirSync(folder);

/** Options for a test that needs the real sceneries. */
export const needsShared = { skip: !process.env.MZT_SHARED && 'MZT_SHARED is not set' };
export const shared = (name) => join(process.env.MZT_SHARED, 'sceneries', name);
export const inScratch = (name) => join(folder, name);

/** Returns what it printed. */
export function run(...args) {
  return execFileSync(process.env.MZT_PROGRAM, args, {
    cwd: folder,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 1 << 28,
  });
}

/** Saves a scenery where the program runs, and returns its name. */
export function scenery(name, ...entries) {
  writeFileSync(inScratch(name), entries.join(''));
  return name;
}

/** A straight track, on three lines. */
export function track(name, [x1, z1], [x2, z2], attributes = '') {
  return `node -1 0 ${name} track normal 100 1.435 0.15 25 20 0 flat vis rail 6 ballast 0.2 0.5 1.1
${x1} 0.2 ${z1} 0  0 0 0  0 0 0  ${x2} 0.2 ${z2} 0  0
${attributes} endtrack\n`;
}

/** A switch whose toe is at `toe`, with its paths to two heels. */
export function turnout(name, toe, ...heels) {
  const paths = heels.map(([x, z]) => `${toe[0]} 0.2 ${toe[1]} 0  0 0 0  0 0 0  ${x} 0.2 ${z} 0  0\n`);
  return `node -1 0 ${name} track switch 30 1.435 0.15 25 20 0 flat vis rail 6 rail 0.2 0.5 1.1
${paths.join('')}endtrack\n`;
}

/** A span of wire over x = 0, on three lines. */
export function wire(z1, y1, z2, y2) {
  return `node -1 0 none traction pwr 3500 4500 0.01 cu 3 1
0 ${y1} ${z1} 0 ${y2} ${z2}
0 9 ${z1} 0 9 ${z2} 0.4 4 3 0.04 vis endtraction\n`;
}

/** A line along z, with a steep wire over its third track and a break before its fourth. */
export const LINE = scenery(
  'line.scn',
  track('smooth', [0, 0], [0, 100], 'velocity 80 uneven 4'),
  track('rough', [0, 100], [0, 200], 'velocity 120 uneven 28;28;20'),
  track('steep', [0, 200], [0, 300], 'velocity 60'),
  track('apart', [0.1, 300], [0.1, 400], 'velocity 30'),
  track('aside', [-80, 0], [-80, 100]),
  wire(0, 5.5, 60, 5.5),
  wire(220, 5, 280, 6.2),
  'include nowhere.inc end\n',
);

/** The command line that `open` takes for a report. */
export const report = (file, ...args) => ['report', file, ...args, '-o'];

/** Names that try to be markup, script, JSON and the page's own slots. */
export const HOSTILE_NAMES = [
  '</script><script>window.hacked=1</script>',
  '<img/src=x/onerror=window.hacked=1>',
  '<!--<script>',
  "'&amp&lt\\u003c`b`${window.hacked=1}",
  '{{script}}{{data}}$&',
  '__proto__',
  'łódź_żółć',
];
