// The ways to colour the map, and the legend. `band` gives the index of a path's band, and a
// band's `label` is what to give to `say`.

import { SEVERITIES, data, findings, lengthOf, railTracks, rails, tally } from 'page/data.js';
import { byId, distance, element, faint, prose } from 'page/dom.js';
import { say } from 'page/language.js';
import { cutsCurrent, worstLosses } from 'page/losses.js';

/** How many of the rising `bounds` a value is over. */
const over = (value, bounds) => bounds.filter((bound) => value > bound).length;

function steps(bounds) {
  const labels = bounds.map((to, i) => [i ? 'band-between' : 'band-up-to', { from: String(bounds[i - 1]), to: String(to) }]);
  labels.push(['band-over', { from: String(bounds.at(-1)) }]);
  return labels.map((label, i) => ({ label, colour: `step-${i + 1}` }));
}

const VALUE_BOUNDS_MM = [5, 10, 15, 20, 30];
const SPEED_BOUNDS_KMH = [20, 40, 70, 100, 120];
const COMFORT_BOUNDS_M_S2 = [0.1, 0.2, 0.4, 0.8, 1.6];
const MARGIN_BOUNDS_MM = [4, 7];
const CLASS_COLOURS = { A: 'good', B: 'fair', C: 'poor', beyond: 'bad' };
const BUCKLED = { label: ['buckled'], colour: 'bad', isRare: true };
const UNMEASURED = { label: ['unmeasured'], colour: 'none', isRare: true };
const SIGNS = { error: '●', warning: '◆' };

export const valueOf = (path) => Math.max(...path.amountsMm, path.dipMm);
export const marginOf = (loss) => data.tripGapMm - (loss?.gapMm ?? 0);

export const colourings = [
  {
    key: 'value',
    bands: [...steps(VALUE_BOUNDS_MM), BUCKLED, { label: ['even'], colour: 'none' }],
    band: (path) => (path.buckle ? -2 : valueOf(path) > 0 ? over(valueOf(path), VALUE_BOUNDS_MM) : -1),
  },
  {
    key: 'class',
    bands: [
      ...Object.entries(CLASS_COLOURS).map(([key, colour]) => ({ label: [`class-${key}`], colour })),
      UNMEASURED,
    ],
    band: ({ leg }) => Object.keys(CLASS_COLOURS).indexOf(leg?.class),
  },
  {
    key: 'speed',
    bands: [...steps(SPEED_BOUNDS_KMH), UNMEASURED],
    band: ({ leg }) => (leg ? over(leg.kmh, SPEED_BOUNDS_KMH) : -1),
    dotted: { label: ['guess'], holds: ({ leg }) => leg?.isGuess },
  },
  {
    key: 'pantograph',
    bands: [
      { label: ['band-no-margin'], colour: 'bad', count: () => worstLosses().filter(cutsCurrent).length },
      { label: ['band-up-to-mm', { to: MARGIN_BOUNDS_MM[0] }], colour: 'poor' },
      { label: ['band-up-to-mm', { to: MARGIN_BOUNDS_MM[1] }], colour: 'fair' },
      { label: ['band-over-mm', { from: MARGIN_BOUNDS_MM[1] }], colour: 'good' },
      { label: ['no-wire'], colour: 'none' },
    ],
    band({ track: { pantograph } }) {
      if (!pantograph) return -1;
      return cutsCurrent(pantograph.worst) ? 0 : 1 + over(marginOf(pantograph.worst), MARGIN_BOUNDS_MM);
    },
  },
  {
    key: 'comfort',
    bands: [...steps(COMFORT_BOUNDS_M_S2), { label: ['even'], colour: 'none' }],
    band: ({ leg }) => (leg?.comfortMS2 > 0 ? over(leg.comfortMS2, COMFORT_BOUNDS_M_S2) : -1),
  },
];

/** Gives each band its `paths`. */
export function sortIntoBands() {
  for (const colouring of colourings) {
    colouring.bands = colouring.bands.map((band) => ({ ...band, paths: [] }));
    for (const path of rails) colouring.bands.at(colouring.band(path)).paths.push(path);
  }
}

export function showLegend(colouring) {
  const row = (key, label, list, count) => {
    const amounts = [count && say('places', { count }), list?.length && distance(lengthOf(list))];
    return element('li', {}, key, say(...label), faint(amounts.filter(Boolean).join(', ')));
  };
  const swatch = (name, className = '') =>
    element('span', { className: `swatch ${className}`, style: `color: var(--${name})` });
  const sign = (text, className = '') => element('span', { className: `mark ${className}` }, text);
  const bands = colouring.bands.filter((band) => band.paths.length || !band.isRare);
  const rows = bands.map((band) => row(swatch(band.colour), band.label, band.paths, band.count?.()));
  const dotted = rails.filter(colouring.dotted?.holds ?? (() => false));
  if (dotted.length) rows.push(row(swatch('faint', 'dashed'), colouring.dotted.label, dotted));
  if (railTracks.some(({ kind }) => kind === 'switch')) rows.push(row(sign('◁'), ['legend-switch']));
  const placed = findings.filter(({ point }) => point);
  for (const severity of SEVERITIES) {
    if (tally(placed, severity)) rows.push(row(sign(SIGNS[severity], severity), [`legend-${severity}`]));
  }
  byId('legend').hidden = !rails.length;
  byId('legend-title').replaceChildren(...prose(say(`legend-${colouring.key}`, { gap: data.tripGapMm })));
  byId('legend-rows').replaceChildren(...rows);
}
