// The page's modules and texts, held against each other. This needs no browser.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { after, test } from 'node:test';

import { Linter } from 'eslint';
import globals from 'globals';

import { startView } from './serving.js';

/** @typedef {string | [name: string, variants?: Record<string, Part[]>]} Part See messages/page.rs. */
/** @typedef {import('estree').Node} Node */

const view = await startView('--demo');
after(view.end);
const html = await (await fetch(view.address)).text();
/** @param {string} mark A part of a script's opening tag. */
const embedded = (mark) => JSON.parse(html.split(mark)[1].match(/>([^<]*)/)?.[1] ?? '');
/** @type {Record<string, Record<string, Part[]>>} */
const { en, pl } = embedded('id="texts"');

const PAGE = new URL('../../page/', import.meta.url);
const files = readdirSync(PAGE, { recursive: true, encoding: 'utf8' });
const sources = files.map((file) => (/\.(js|html)$/.test(file) ? readFileSync(new URL(file, PAGE), 'utf8') : ''));

/** For each module: what it imports and exports, the names that it leaves open, and its calls of `say`. */
const modules = new Map(
  files.flatMap((file, i) => {
    if (!file.endsWith('.js')) return [];
    const linter = new Linter();
    assert.deepEqual(linter.verify(sources[i], {}), [], file);
    const code = linter.getSourceCode();
    const { globalScope } = code.scopeManager;
    const uses = code.scopeManager.scopes.flatMap(({ references }) => references);
    const calls = uses.flatMap(({ identifier }) => {
      const { parent } = /** @type {import('eslint').Rule.Node} */ (identifier);
      return identifier.name === 'say' && parent?.type === 'CallExpression' ? [parent.arguments] : [];
    });
    const exported = code.ast.body.flatMap((node) =>
      node.type === 'ExportNamedDeclaration' && node.declaration ? code.getDeclaredVariables(node.declaration) : [],
    );
    const facts = {
      imports: code.ast.body.flatMap((node) => (node.type === 'ImportDeclaration' ? [String(node.source.value)] : [])),
      exports: exported.filter(({ scope }) => scope.type === 'module').map(({ name }) => name),
      open: globalScope?.through.map(({ identifier }) => identifier.name) ?? [],
      calls,
    };
    return [[`page/${file}`, facts]];
  }),
);

/**
 * @param {Part[]} text
 * @returns {Part[]} With those of its variants.
 */
const partsOf = (text) =>
  text.flatMap((part) => [part, ...(Array.isArray(part) ? Object.values(part[1] ?? {}).flatMap(partsOf) : [])]);
/** @param {Part[]} text */
const variablesOf = (text) => new Set(partsOf(text).flatMap((part) => (Array.isArray(part) ? [part[0]] : [])));
/** @param {RegExp} pattern */
const captured = (pattern) => [...sources.join('\n').matchAll(pattern)].map((match) => match[1]);

/**
 * @param {Node} node
 * @returns {string[]} The ids that it may stand for, as far as the source tells.
 */
function idsOf(node) {
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(idsOf);
  return node.type === 'Literal' ? [String(node.value)] : [];
}

test('the document holds every module', () => {
  assert.deepEqual(Object.keys(embedded('type="importmap"').imports).sort(), [...modules.keys()].sort());
});

test('no modules import each other in a circle', () => {
  const left = new Map(modules);
  for (let round = 0; round < modules.size; round++) {
    for (const [name, { imports }] of left) if (!imports.some((other) => left.has(other))) left.delete(name);
  }
  assert.deepEqual([...left.keys()], []);
});

test('a module imports all that it takes from another', () => {
  const exported = new Set([...modules.values()].flatMap(({ exports }) => exports));
  for (const [name, { open }] of modules) {
    assert.deepEqual(open.filter((word) => exported.has(word) || !(word in globals.browser)), [], name);
  }
});

test('both languages have the same texts with the same variables, and Polish its own plurals', () => {
  assert.deepEqual(Object.keys(pl), Object.keys(en));
  /** @param {Part[]} text */
  const isCounted = (text) => partsOf(text).some((part) => Array.isArray(part) && part[1]?.one);
  for (const id in en) {
    assert.deepEqual(variablesOf(pl[id]), variablesOf(en[id]), id);
    assert.ok(isCounted(pl[id]) || !isCounted(en[id]), id);
  }
});

test('every text that the source names exists, and is given its variables', () => {
  const marked = captured(/data-say[\w-]*="([^"]+)"/g).map((id) => ({ id, args: undefined }));
  const calls = [...modules.values()].flatMap(({ calls }) => calls);
  const said = calls.flatMap(([first, args]) => idsOf(first).map((id) => ({ id, args })));
  assert.ok(marked.length > 30 && said.length > 80);
  for (const { id, args } of [...marked, ...said]) {
    assert.ok(id in en, id);
    // `say` itself refuses to go without a variable, where only running the page can tell.
    if (args && args.type !== 'ObjectExpression') continue;
    const given = args?.properties.map((one) => one.type === 'Property' && 'name' in one.key && one.key.name) ?? [];
    assert.deepEqual([...variablesOf(en[id])].filter((name) => !given.includes(name)), [], id);
  }
});

test('no text is unused', () => {
  const quoted = captured(/['"]([a-z][\w-]*)['"]/g);
  // Some ids are put together, as in `kind-${track.kind}`.
  const stems = captured(/`([\w-]+-)\$\{/g);
  const isNamed = (/** @type {string} */ id) => quoted.includes(id) || stems.some((stem) => id.startsWith(stem));
  assert.deepEqual(Object.keys(en).filter((id) => !isNamed(id)), []);
});
