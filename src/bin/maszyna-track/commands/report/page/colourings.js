// The four ways to colour the map, and the legend. `band` gives the index of a path's band.

/** How many of the rising `bounds` a value is over. */
const over = (value, bounds) => bounds.filter((bound) => value > bound).length;

function steps(bounds) {
  const labels = bounds.map((bound, i) => (i ? `over ${bounds[i - 1]}, to ${bound}` : `up to ${bound}`));
  return [...labels, `over ${bounds.at(-1)}`].map((label, i) => ({ label, colour: `step-${i + 1}` }));
}

const VALUE_BOUNDS_MM = [5, 10, 15, 20, 30];
const SPEED_BOUNDS_KMH = [20, 40, 70, 100, 120];
const MARGIN_BOUNDS_MM = [0, 4, 7];
const CLASS_BANDS = [
  { key: 'A', label: 'A, good', colour: 'good' },
  { key: 'B', label: 'B, fair', colour: 'fair' },
  { key: 'C', label: 'C, within the limit', colour: 'poor' },
  { key: 'beyond', label: 'beyond the limit', colour: 'bad' },
];
const BUCKLED = { label: 'buckled', colour: 'bad', isRare: true };
const UNMEASURED = { label: 'not measured', colour: 'none', isRare: true };

const valueOf = (path) => Math.max(...path.amountsMm, path.dipMm);
const marginOf = (track) => data.tripGapMm - track.pantograph.gapMm;

const colourings = [
  {
    name: 'Value',
    title: 'Largest field of uneven, mm',
    bands: [...steps(VALUE_BOUNDS_MM), BUCKLED, { label: 'even', colour: 'none' }],
    band: (path) => (path.buckle ? -2 : valueOf(path) > 0 ? over(valueOf(path), VALUE_BOUNDS_MM) : -1),
  },
  {
    name: 'Class',
    title: 'Id-14 class at the speed',
    bands: [...CLASS_BANDS, UNMEASURED],
    band: ({ leg }) => CLASS_BANDS.findIndex(({ key }) => key === leg?.class),
  },
  {
    name: 'Speed',
    title: 'Speed, km/h',
    bands: [...steps(SPEED_BOUNDS_KMH), UNMEASURED],
    band: ({ leg }) => (leg ? over(leg.kmh, SPEED_BOUNDS_KMH) : -1),
    dotted: { label: 'a guess', holds: ({ leg }) => leg?.isGuess },
  },
  {
    name: 'Pantograph',
    title: `Margin to a ${data.tripGapMm} mm gap`,
    bands: [
      { label: 'none: loses the wire', colour: 'bad' },
      { label: `up to ${MARGIN_BOUNDS_MM[1]} mm`, colour: 'poor' },
      { label: `up to ${MARGIN_BOUNDS_MM[2]} mm`, colour: 'fair' },
      { label: `over ${MARGIN_BOUNDS_MM[2]} mm`, colour: 'good' },
      { label: 'no wire', colour: 'none' },
    ],
    band: ({ track }) => (track.pantograph ? over(marginOf(track), MARGIN_BOUNDS_MM) : -1),
  },
];

for (const colouring of colourings) {
  colouring.bands = colouring.bands.map((band) => ({ ...band, paths: [] }));
  for (const path of rails) colouring.bands.at(colouring.band(path)).paths.push(path);
}

function showLegend(colouring) {
  const row = (key, label, list) =>
    element('li', {}, key, label, faint(list?.length ? distance(lengthOf(list)) : ''));
  const swatch = (name, className = '') =>
    element('span', { className: `swatch ${className}`, style: `color: var(--${name})` });
  const bands = colouring.bands.filter((band) => band.paths.length || !band.isRare);
  const rows = bands.map((band) => row(swatch(band.colour), band.label, band.paths));
  const dotted = rails.filter(colouring.dotted?.holds ?? (() => false));
  if (dotted.length) rows.push(row(swatch('faint', 'dashed'), colouring.dotted.label, dotted));
  for (const [severity, sign] of [
    ['error', '●'],
    ['warning', '◆'],
  ]) {
    if (findings.some((finding) => finding.point && finding.group.severity === severity)) {
      rows.push(row(element('span', { className: `mark ${severity}` }, sign), severity));
    }
  }
  byId('legend-title').textContent = colouring.title;
  byId('legend-rows').replaceChildren(...rows);
}
