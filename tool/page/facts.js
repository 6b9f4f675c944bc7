// What the page says of the selected path.

import { valueOf } from 'page/colourings.js';
import { nameOf, sourceOf, tally } from 'page/data.js';
import { twinsOf } from 'page/address.js';
import { byId, copies, element, prose, rounded, sentence } from 'page/dom.js';
import { figure, say, worded } from 'page/language.js';
import { cutsCurrent, lossText } from 'page/losses.js';

const MOST_TWINS = 10;

function valueText(path) {
  const [up, side, cross] = path.amountsMm;
  if (valueOf(path) === 0) return say('amounts-none');
  if (path.track.kind === 'switch') return say('amounts-switch', { up, side });
  return say(path.dipMm ? 'amounts-dips' : 'amounts-no-dips', { up, side, cross, dip: path.dipMm });
}

function classText({ class: key, allowsKmh: kmh }) {
  return `${say(`class-${key}`)}; ${kmh === null ? say('allows-none') : say('allows', { kmh })}`;
}

function pantographText({ pantograph }) {
  if (!pantograph) return say('no-wire');
  const { worst, topKmh: kmh } = pantograph;
  const loss = worst ? lossText(worst) : say('no-gap');
  const top = kmh !== null ? say('keeps-wire', { kmh }) : !cutsCurrent(worst) && say('keeps-wire-always');
  const isCut = cutsCurrent(worst) && worst.kind !== 'broken';
  return [isCut ? say('loss-cut', { loss, seconds: rounded(worst.cutS, 2) }) : loss, top].filter(Boolean).join('; ');
}

export const buckleText = ({ amplitudeMm, lobeM: lobe, centreM: centre }) =>
  say(amplitudeMm > 0 ? 'buckle-right' : 'buckle-left', { mm: Math.abs(amplitudeMm), centre, lobe });

export const speedText = (leg) => `${figure(leg.kmh)} km/h${leg.isGuess ? `, ${say('guess')}` : ''}`;
export const titleOf = (group) => prose(sentence(worded(group.title)));
export const tallyText = (list, severity) => say(`count-${severity}`, { [`${severity}s`]: tally(list, severity) });

/** The file and line of a track or a finding, with a button that copies them. */
export function placeOf(entry) {
  const source = element('code', {}, sourceOf(entry));
  const times = entry.count > 1 ? [`, ${say('times', { count: entry.count })}`] : [];
  return element('div', { className: 'place' }, source, ...times, copies(element('button', {}), source));
}

function noteOf(finding) {
  const title = element('b', { className: finding.group.severity }, ...titleOf(finding.group));
  return element('li', {}, title, placeOf(finding), ...prose(sentence(worded(finding.message))));
}

/** The `finding` that was picked, if any, comes first. `onPath` gets another path of the track, or a twin's. */
export function showFacts(path, finding, onPath) {
  const { track, leg } = path;
  const warned = (text, isBad) => element('span', { className: isBad ? 'error' : '' }, text);
  const [indexJ, isOverJ] = leg ? [figure(leg.indexJ, 1), leg.isOver.at(-1)] : [];
  const rows = [
    ['fact-source', placeOf(track)],
    ['fact-track', `${sentence(say(`kind-${track.kind}`))}, ${figure(path.lengthM)} m`],
    leg && ['fact-speed', speedText(leg)],
    leg && ['fact-value', track.uneven ? element('code', {}, `uneven ${track.uneven}`) : say('no-value')],
    leg && ['fact-in-effect', valueText(path)],
    path.buckle && ['fact-buckle', warned(buckleText(path.buckle), true)],
    leg && ['fact-class', warned(classText(leg), leg.class === 'beyond')],
    leg && ['fact-index-j', warned(isOverJ ? say('over-limit', { value: indexJ }) : indexJ, isOverJ)],
    leg && ['fact-all-allow', leg.allAllowKmh === null ? say('no-speed') : say('all-allow', { kmh: leg.allAllowKmh })],
    ['fact-pantograph', warned(pantographText(track), cutsCurrent(track.pantograph?.worst))],
    leg && ['fact-comfort', say('comfort', { rms: leg.comfortMS2.toFixed(2) })],
  ];
  const items = rows.filter(Boolean).flatMap(([key, value]) => [element('dt', {}, say(key)), element('dd', {}, value)]);
  byId('track-name').textContent = nameOf(track);
  byId('track-values').replaceChildren(...items);

  const choice = (other) =>
    element(
      'button',
      { ariaPressed: other === path, onclick: () => onPath(other) },
      say('path', { ends: ['p1-p2', 'p3-p4'][other.index] }),
    );
  byId('paths').replaceChildren(...(track.paths.length > 1 ? track.paths.map(choice) : []));
  const twins = twinsOf(track).filter((twin) => twin !== track);
  const toTwin = (twin) => element('button', { onclick: () => onPath(twin.paths[0]) }, sourceOf(twin));
  byId('twins').replaceChildren(...(twins.length ? [say('twins'), ' ', ...twins.slice(0, MOST_TWINS).map(toTwin)] : []));
  byId('picked-finding').replaceChildren(...(finding ? [noteOf(finding)] : []));
  byId('track-findings').replaceChildren(...track.findings.filter((other) => other !== finding).map(noteOf));
}
