// Lists the tracks of each route on which a value is tried, since its attribute must go on them all.

import { nameOf } from 'page/data.js';
import { byId, element } from 'page/dom.js';
import { placeOf } from 'page/facts.js';
import { say } from 'page/language.js';
import { listRow } from 'page/lists.js';
import { page } from 'page/seams.js';
import { tracksOf, trials } from 'page/viewer/trials.js';

const section = element('section', { id: 'tried' });
byId('matches').after(section);

function item(track) {
  const row = listRow(() => page.select(track.paths[0]), [nameOf(track)]);
  return element('li', {}, row, placeOf(track));
}

function show() {
  const routes = trials.attempts.filter(({ kind }) => kind === 'route').map(tracksOf);
  const lists = routes.map((tracks, i) =>
    element(
      'details',
      { open: section.children[i]?.open ?? false },
      element('summary', {}, say('trial-tracks', { total: tracks.length })),
      element('ul', {}, ...tracks.map(item)),
    ),
  );
  section.replaceChildren(...lists);
}

page.on('data', show);
page.on('language', show);
trials.on('change', show);
