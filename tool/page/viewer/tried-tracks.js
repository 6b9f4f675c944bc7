// Lists the tracks of each route on which a value is tried, since its attribute must go on them all.

import { data, nameOf } from 'page/data.js';
import { byId, element } from 'page/dom.js';
import { placeOf } from 'page/facts.js';
import { say } from 'page/language.js';
import { listRow } from 'page/lists.js';
import { page } from 'page/seams.js';
import { trials } from 'page/viewer/trials.js';

const section = element('section', { id: 'tried' });
byId('matches').after(section);
/** That of `data`. After a save, the trials have the tracks' new indices before it does. */
let revision = null;

function item(track) {
  const row = listRow(() => page.select(track.paths[0]), [nameOf(track)]);
  return element('li', {}, row, placeOf(track));
}

function show() {
  if (revision !== trials.shown[0].revision) return;
  const routes = trials.attempts.flatMap(({ scope, answers }) => (scope.route && answers.find(Boolean)) || []);
  const lists = routes.map(({ override, count }, i) =>
    element(
      'details',
      { open: section.children[i]?.open ?? false },
      element('summary', {}, say('trial-tracks', { total: count })),
      element('ul', {}, ...override.tracks.map((index) => item(data.tracks[index]))),
    ),
  );
  section.replaceChildren(...lists);
}

page.on('data', () => {
  ({ revision } = trials.shown[0]);
  show();
});
page.on('language', show);
trials.on('change', show);
