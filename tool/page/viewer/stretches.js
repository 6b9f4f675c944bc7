// Gives each value that is tried on a route or a track as lines for the scenery's settings.

import { byId, copies, element, prose } from 'page/dom.js';
import { say } from 'page/language.js';
import { page } from 'page/seams.js';
import { ask } from 'page/viewer/ask.js';
import { trials } from 'page/viewer/trials.js';

/** @typedef {{lines: string[], left: number}} Answer See lines.rs. */

const section = element('section', { id: 'stretches', hidden: true });
byId('matches')?.after(section);

/** @type {Answer[]} */
let answers = [];
let asking = new AbortController();

/** @param {Answer} answer */
function item({ lines, left }) {
  const code = element('code', {}, lines.join('\n'));
  const copyable = lines.length ? [code, copies(element('button', {}), code)] : [];
  const lack = left ? [element('p', { className: 'warning' }, ...prose(say('stretches-left', { count: left })))] : [];
  return element('li', { className: 'place' }, ...copyable, ...lack);
}

function show() {
  const items = answers.filter(({ lines, left }) => lines.length + left > 0).map(item);
  const advice = element('p', { className: 'advice' }, ...prose(say('stretches-advice')));
  section.replaceChildren(advice, element('ul', {}, ...items));
  section.hidden = !items.length;
}

/** A save may change what a name or a point means, so the lines are made anew after each. */
async function update() {
  asking.abort();
  const { signal } = (asking = new AbortController());
  /** @type {{override: {tracks: number[] | null}}[]} */
  const tried = trials.attempts.flatMap((/** @type {any} */ { answers }) => answers.filter(Boolean));
  const overrides = tried.map(({ override }) => override).filter(({ tracks }) => tracks);
  try {
    const fresh = await Promise.all(overrides.map(async (one) => (await ask('lines', one, [], signal)).json()));
    signal.throwIfAborted();
    answers = fresh;
    show();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
  }
}

trials.on('change', update);
page.on('language', show);
