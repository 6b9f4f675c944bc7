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
