// The texts of the report's page and of the viewer, held against each other and against the source.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';

const COMMANDS = new URL('../../', import.meta.url);
const files = readdirSync(COMMANDS, { recursive: true }).filter((name) => /\.(js|html)$/.test(name));
const read = (name) => readFileSync(new URL(name, COMMANDS), 'utf8');
const holdsMessages = (name) => name.endsWith('messages.js');

const source = files.filter((name) => !holdsMessages(name)).map(read).join('\n');
/** What each call of `addMessages` is given. */
const parts = [];
for (const name of files.filter(holdsMessages)) runInNewContext(read(name), { addMessages: (part) => parts.push(part) });
const [en, pl] = ['en', 'pl'].map((code) => Object.assign({}, ...parts.map((part) => part[code])));

const captured = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const formsOf = (message) => (typeof message === 'string' ? [message] : Object.values(message));
const variablesOf = (message) => new Set(captured(formsOf(message).join(), /\{(\w+)\}/g));

test('both languages have the same messages, each once and with the same variables', () => {
  for (const part of parts) assert.deepEqual(Object.keys(part.pl).sort(), Object.keys(part.en).sort());
  assert.deepEqual(parts.flatMap((part) => Object.keys(part.en)), Object.keys(en));
  for (const key in en) assert.deepEqual(variablesOf(pl[key]), variablesOf(en[key]), key);
});

test('a message with plural forms has one for every whole number', () => {
  const plural = Object.keys(en).filter((key) => typeof en[key] !== 'string' || typeof pl[key] !== 'string');
  assert.ok(plural.includes('tracks'));
  for (const [code, messages] of Object.entries({ en, pl })) {
    const rules = new Intl.PluralRules(code);
    const needed = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count)));
    for (const key of plural.filter((key) => typeof messages[key] !== 'string')) {
      assert.deepEqual(new Set(Object.keys(messages[key])), needed, `${code}: ${key}`);
    }
  }
  // A noun that changes with its number in English does so in Polish too.
  assert.deepEqual(plural.filter((key) => typeof pl[key] === 'string'), []);
});

test('every message that the source names exists, and every message is named', () => {
  const families = new Set(Object.keys(en).flatMap((key) => captured(key, /^(\w+\.)/g)));
  const quoted = captured(source, /['"]([a-zA-Z][\w.-]*)['"]/g);
  const named = [
    ...captured(source, /\bsay\('([^']+)'/g),
    ...captured(source, /data-say[\w-]*="([^"]+)"/g),
    ...quoted.filter((word) => families.has(word.match(/^\w+\./)?.[0])),
  ];
  assert.ok(named.length > 100);
  assert.deepEqual(named.filter((key) => !Object.hasOwn(en, key)), []);

  // Some keys are put together, as in `kind.${track.kind}`.
  const stems = captured(source, /`([\w.]+\.)\$\{/g);
  const isNamed = (key) => quoted.includes(key) || stems.some((stem) => key.startsWith(stem));
  assert.deepEqual(Object.keys(en).filter((key) => !isNamed(key)), []);
});
