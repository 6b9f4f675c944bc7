// Starts the page, and shows it anew when its data or its language changes.

import { MOVED_M, bookmarkOf, readAddress, selectionAt } from 'page/address.js';
import { colourings, showLegend, sortIntoBands, valueOf } from 'page/colourings.js';
import { NO_DATA, SEVERITIES, adopt, data, findings, lengthOf, nearestOf, railTracks, rails, wholeBox } from 'page/data.js';
import { byId, copies, distance, element, prose } from 'page/dom.js';
import { emit } from 'page/events.js';
import { tallyText } from 'page/facts.js';
import { onKeys, steer } from 'page/gestures.js';
import { language, say, translate, useLanguage, worded } from 'page/language.js';
import { listOutstanding, stepThroughRows } from 'page/lists.js';
import { offerSearch } from 'page/search.js';
import {
  chart, findingList, goToFinding, goToLoss, goToNeighbour, goToPath, goToPoint, hover, map, pick, rememberSoon,
  select, setRoute, setSelection, showCar, showSelection, state, view,
} from 'page/selection.js';

let notice = null;

function setColouring(colouring) {
  state.colouring = colouring;
  colourings.forEach((other, i) => (byId('colourings').children[i].ariaPressed = other === colouring));
  showLegend(colouring);
  map.repaint();
  rememberSoon();
}

function setMapLarge(isLarge) {
  byId('large-map').ariaPressed = state.isMapLarge = isLarge;
  document.body.classList.toggle('large-map', isLarge);
  view.measure();
  byId('legend').open = view.width > 560;
  rememberSoon();
}

export function showNotice(text) {
  notice = text;
  byId('notice').hidden = !text;
  byId('notice').replaceChildren(...prose(text ? worded(text) : ''));
}

function showSummary() {
  byId('summary').textContent = say('loading');
  if (data === NO_DATA) return;
  const unevenM = lengthOf(rails.filter((path) => valueOf(path) > 0));
  const lengths = { all: distance(lengthOf(rails)), uneven: distance(unevenM) };
  document.title = say('title', { name: worded(data.title) });
  byId('title').textContent = worded(data.title);
  byId('summary').textContent = [
    say('tracks', { tracks: railTracks.length }),
    ...(rails.length ? [say(unevenM ? 'lengths' : 'lengths-even', lengths)] : []),
    ...SEVERITIES.map((severity) => tallyText(findings, severity)),
  ].join(' · ');
}

function showCopies() {
  const lines = data.copies.map(([copy, original]) => say('copy-of', { copy, original }));
  const [summary, advice, list] = byId('copies').children;
  byId('copies').hidden = !lines.length;
  summary.textContent = lines.length > 1 ? `${lines[0]} (${say('and-more', { count: lines.length - 1 })})` : lines[0];
  advice.replaceChildren(...prose(say('copy-advice')));
  list.replaceChildren(...lines.slice(1).map((line) => element('li', {}, line)));
}

/** Makes every text again, but for those of the selection. */
function showTexts() {
  const { scrollTop } = byId('lists');
  for (const button of byId('languages').children) button.ariaPressed = button.value === language;
  translate(document);
  showSummary();
  showCopies();
  showNotice(notice);
  setColouring(state.colouring);
  findingList.show();
  listOutstanding(goToPath, goToLoss);
  searchAgain();
  hover(null);
  byId('lists').scrollTop = scrollTop;
}

function setLanguage(code) {
  if (code === language) return;
  useLanguage(code);
  showTexts();
  showSelection();
  chart.repaint();
  emit('language', code);
}

/** Takes the view and the selection from the address. */
function recall() {
  const address = readAddress();
  view.isTurned = address.isTurned;
  state.route = address.route;
  setLanguage(address.language);
  setMapLarge(address.isMapLarge);
  setColouring(address.colouring);
  setSelection(selectionAt(address.bookmark));
  findingList.mark(state.finding, true);
  view.jumpTo(address.sight ?? view.fitting(view.whole));
}

export function replaceData(written) {
  const [isFirst, hadNoTrack, bookmark] = [data === NO_DATA, !rails.length, bookmarkOf(state)];
  const { car } = state;
  adopt(written);
  sortIntoBands();
  view.whole = wholeBox();
  state.car = null;
  chart.forget();
  showTexts();
  if (isFirst) recall();
  else setSelection({ ...selectionAt(bookmark), heading: state.heading });
  if (!isFirst && hadNoTrack) view.jumpTo(view.fitting(view.whole));
  // The car is where it was, on whichever path lies there now.
  const under = car && nearestOf(rails, car.point, MOVED_M);
  showCar(under ? { path: under.path, sM: under.share * under.path.lengthM, point: under.point } : null);
  emit('data');
}

const searchAgain = offerSearch({
  onPath: goToPath,
  onFinding: goToFinding,
  onPoint: goToPoint,
  onLeave: () => byId('map').focus(),
});
for (const colouring of colourings) {
  const button = element('button', { onclick: () => setColouring(colouring) });
  button.dataset.say = `colouring-${colouring.key}`;
  byId('colourings').append(button);
}
for (const button of byId('languages').children) button.onclick = () => setLanguage(button.value);
byId('large-map').onclick = () => view.keepingAll(() => setMapLarge(!state.isMapLarge));
byId('map').onfocus = byId('map').onblur = map.repaint;
byId('route-from').onclick = () => setRoute([state.point, state.route[1]]);
byId('route-to').onclick = () => setRoute([state.route[0], state.point]);
byId('route-clear').onclick = () => setRoute([null, null]);
byId('previous').onclick = () => goToNeighbour(-1);
byId('next').onclick = () => goToNeighbour(1);
byId('close').onclick = () => select({});
copies(byId('point-copy'), byId('point-text'));
copies(byId('route-copy'), byId('route-text'));
steer(byId('map'), view, { onPick: pick, onHover: hover });
onKeys(byId('lists'), { ArrowDown: () => stepThroughRows(1), ArrowUp: () => stepThroughRows(-1) });
onKeys(document.body, {
  ...Object.fromEntries(colourings.map((colouring, i) => [i + 1, () => setColouring(colouring)])),
  '[': byId('previous').onclick,
  ']': byId('next').onclick,
  '/': () => byId('search').focus(),
  Escape: byId('close').onclick,
});
byId('lists').addEventListener('click', ({ target }) => {
  if (!target.closest('.row')) return;
  // The panel takes its room from the lists; and in a small window, they lie under the map.
  target.closest('#lists section .row')?.scrollIntoView({ block: 'nearest' });
  byId('map').scrollIntoView({ block: 'nearest' });
});
addEventListener('hashchange', () => {
  recall();
  emit('select', state.path, state.finding);
  emit('point', state.point);
  emit('route', state.route);
});
replaceData(JSON.parse(byId('data').textContent) ?? NO_DATA);
