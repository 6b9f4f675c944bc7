// What the page says of the selected path.

function valueText(path) {
  const [up, side, cross] = path.amountsMm.map((mm) => rounded(mm));
  if (valueOf(path) === 0) return 'even';
  const parts = [`vertical ${up}`, `sideways ${side}`];
  if (path.track.kind !== 'switch')
    parts.push(`cross level ${cross}`, path.dipMm ? `dips ${rounded(path.dipMm)}` : 'no dips');
  return parts.join(', ');
}

function classText({ class: key, allowsKmh }) {
  const allowed = allowsKmh === null ? 'too rough for any speed' : `allows ${allowsKmh} km/h`;
  return `${CLASS_BANDS.find((band) => band.key === key).label}; ${allowed}`;
}

function pantographText({ pantograph }) {
  if (!pantograph) return 'no wire';
  const gap = pantograph.gapMm > 0 ? `gap of ${rounded(pantograph.gapMm)} mm` : 'no gap';
  const speed = pantograph.topKmh === null ? 'at any speed' : `up to ${pantograph.topKmh} km/h`;
  return `${gap}; keeps the wire ${speed}`;
}

function buckleText({ amplitudeMm, lobeM, centreM }) {
  const side = amplitudeMm > 0 ? 'right' : 'left';
  return `${Math.abs(amplitudeMm)} mm to the ${side}, ${centreM} m from p1; lobe of ${lobeM} m`;
}

const speedText = (leg) => `${rounded(leg.kmh)} km/h${leg.isGuess ? ', a guess' : ''}`;

/** `onPath` gets another path of the same track that was asked for. */
function showFacts(path, onPath) {
  const { track, leg } = path;
  const source = element('code', {}, sourceOf(track));
  const warned = (text, isBad) => element('span', { className: isBad ? 'error' : '' }, text);
  const rows = [
    ['Source', source, copies(element('button', {}, 'Copy'), source)],
    ['Track', `${sentence(track.kind)}, ${rounded(path.lengthM)} m`],
    leg && ['Speed', speedText(leg)],
    leg && ['Value', track.uneven ? element('code', {}, `uneven ${track.uneven}`) : 'none'],
    leg && ['In effect, mm', valueText(path)],
    path.buckle && ['Buckle', warned(buckleText(path.buckle), true)],
    leg && ['Class', warned(classText(leg), leg.class === 'beyond')],
    leg && [
      'Index J',
      warned(leg.indexJ.toFixed(1) + (leg.isOver.at(-1) ? ', over its limit' : ''), leg.isOver.at(-1)),
    ],
    leg && ['All figures allow', leg.allAllowKmh === null ? 'no speed' : `${leg.allAllowKmh} km/h`],
    ['Pantograph', warned(pantographText(track), track.pantograph && marginOf(track) <= 0)],
  ];
  const items = rows
    .filter(Boolean)
    .flatMap(([term, ...value]) => [element('dt', {}, term), element('dd', {}, ...value)]);
  byId('track-name').textContent = nameOf(track);
  byId('track-values').replaceChildren(...items);

  const choices = track.paths.length > 1 ? track.paths : [];
  const choice = (other) =>
    element(
      'button',
      { ariaPressed: other === path, onclick: () => onPath(other) },
      ['Path p1-p2', 'Path p3-p4'][other.index],
    );
  byId('paths').replaceChildren(...choices.map(choice));

  const notes = track.findings.map(({ group, message }) =>
    element(
      'li',
      {},
      element('b', { className: group.severity }, ...prose(`${sentence(group.title)}: `)),
      ...prose(message),
    ),
  );
  byId('track-findings').replaceChildren(...notes);
  if (leg) byId('limit-note').textContent = `Id-14 limits at ${rounded(leg.kmh)} km/h`;
}
