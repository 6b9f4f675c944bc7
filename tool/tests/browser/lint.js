// Runs ESLint and a strict `tsc` on every script of the page and its tests, but those in untyped.txt.

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import js from '@eslint/js';
import { ESLint } from 'eslint';
import globals from 'globals';

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const tool = here('../..');
const untyped = readFileSync(here('untyped.txt'), 'utf8').split('\n').filter((line) => line.endsWith('.js'));

const eslint = new ESLint({
  cwd: tool,
  overrideConfigFile: true,
  overrideConfig: [
    { ignores: untyped },
    js.configs.recommended,
    { languageOptions: { globals: globals.browser }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
    { files: ['tests/**'], languageOptions: { globals: globals.node } },
  ],
});
const complaints = await (await eslint.loadFormatter()).format(await eslint.lintFiles(['page', 'tests/browser']));

// `tsc` must read the untyped scripts for the types of what they export, and cannot be told to keep quiet on them.
const tsc = spawnSync(here('node_modules/.bin/tsc'), ['-p', here('.'), '--pretty', 'false'], { cwd: tool, encoding: 'utf8' });
if (tsc.error || tsc.signal || tsc.stderr) throw tsc.error ?? new Error(`tsc has failed: ${tsc.signal ?? tsc.stderr}`);
const errors = tsc.stdout.split(/^(?=\S)/m).filter((error) => !untyped.includes(error.split('(')[0]));

const said = complaints + errors.join('');
process.stdout.write(said);
process.exitCode = said ? 1 : 0;
