// What the page says of the selected path.

function valueText(path) {
  const [up, side, cross] = path.amountsMm;
  if (valueOf(path) === 0) return say('even');
  if (path.track.kind === 'switch') return say('amounts.switch', { up, side });
  return say(path.dipMm ? 'amounts.dips' : 'amounts.noDips', { up, side, cross, dip: path.dipMm });
}

function classText({ class: key, allowsKmh: kmh }) {
  return `${say(`class.${key}`)}; ${kmh === null ? say('allowsNone') : say('allows', { kmh })}`;
}

function pantographText({ pantograph }) {
  if (!pantograph) return say('noWire');
  const { gapMm: mm, topKmh: kmh } = pantograph;
  const gap = mm > 0 ? say('gap', { mm }) : say('noGap');
  return `${gap}; ${kmh === null ? say('keepsWireAlways') : say('keepsWire', { kmh })}`;
}

const buckleText = ({ amplitudeMm, lobeM: lobe, centreM: centre }) =>
  say(amplitudeMm > 0 ? 'buckle.right' : 'buckle.left', { mm: Math.abs(amplitudeMm), centre, lobe });

const speedText = (leg) => `${figure(leg.kmh)} km/h${leg.isGuess ? `, ${say('guess')}` : ''}`;
const titleOf = (group) => prose(sentence(worded(group.title)));
const tallyText = (list, severity) => say(`count.${severity}`, { count: tally(list, severity) });

/** The file and line of a track or a finding, with a button that copies them. */
function placeOf(entry) {
  const source = element('code', {}, sourceOf(entry));
  const times = entry.count > 1 ? [`, ${say('times', { count: entry.count })}`] : [];
  return element('div', { className: 'place' }, source, ...times, copies(element('button', {}), source));
}

function noteOf(finding) {
  const title = element('b', { className: finding.group.severity }, ...titleOf(finding.group));
  return element('li', {}, title, placeOf(finding), ...prose(sentence(worded(finding.message))));
}

/** The `finding` that was picked, if any, comes first. `onPath` gets another path of the track. */
function showFacts(path, finding, onPath) {
  const { track, leg } = path;
  const warned = (text, isBad) => element('span', { className: isBad ? 'error' : '' }, text);
  const [indexJ, isOverJ] = leg ? [figure(leg.indexJ, 1), leg.isOver.at(-1)] : [];
  const rows = [
    ['fact.source', placeOf(track)],
    ['fact.track', `${sentence(say(`kind.${track.kind}`))}, ${figure(path.lengthM)} m`],
    leg && ['fact.speed', speedText(leg)],
    leg && ['fact.value', track.uneven ? element('code', {}, `uneven ${track.uneven}`) : say('noValue')],
    leg && ['fact.inEffect', valueText(path)],
    path.buckle && ['fact.buckle', warned(buckleText(path.buckle), true)],
    leg && ['fact.class', warned(classText(leg), leg.class === 'beyond')],
    leg && ['fact.indexJ', warned(isOverJ ? say('overLimit', { value: indexJ }) : indexJ, isOverJ)],
    leg && ['fact.allAllow', leg.allAllowKmh === null ? say('noSpeed') : say('allAllow', { kmh: leg.allAllowKmh })],
    ['fact.pantograph', warned(pantographText(track), track.pantograph && marginOf(track) <= 0)],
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
  byId('picked-finding').replaceChildren(...(finding ? [noteOf(finding)] : []));
  byId('track-findings').replaceChildren(...track.findings.filter((other) => other !== finding).map(noteOf));
}
