// What is selected, and how the parts of the page follow it.

import { findingSelection, lossSelection, writeAddress } from 'page/address.js';
import { Chart } from 'page/chart.js';
import { colourings } from 'page/colourings.js';
import { NO_DATA, apart, boxOf, data, nameOf, nearestOf, pointOn, rails, sourceOf } from 'page/data.js';
import { byId, clamp, element, faint, pointText } from 'page/dom.js';
import { emit } from 'page/events.js';
import { showFacts, speedText, titleOf } from 'page/facts.js';
import { say } from 'page/language.js';
import { FindingList } from 'page/lists.js';
import { TrackMap } from 'page/map.js';

/** Pixels for a metre, at which one place is looked at. */
const CLOSE_SCALE = 5;
/** A point that is searched for selects the nearest track within this distance. */
const POINT_REACH_M = 3;

export const state = {
  colouring: colourings[0],
  isMapLarge: false,
  path: null,
  finding: null,
  /** Where the pantograph leaves the wire, if the finding or the margin that was picked tells of that. */
  loss: null,
  /** The point to copy. */
  point: null,
  /** 1 while "next" goes the way of the path's line, and -1 once it has met a line from its end. */
  heading: 1,
  /** The part of the selection's bookmark that the data lacks. */
  awaited: null,
  route: [null, null],
  hovered: null,
  /** The point under the chart's cursor. */
  cursor: null,
  car: null,
  camera: null,
};

export const map = new TrackMap(byId('map'), state, rememberSoon);
export const { view } = map;
export const findingList = new FindingList(goToFinding);
export const chart = new Chart(byId('chart'), {
  onCursor(place) {
    state.cursor = place?.point;
    map.repaint();
  },
  onPick({ path, point }) {
    select({ path, point, finding: path === state.path ? state.finding : null });
    view.reveal(point);
  },
});

let rememberTimer;

/** The address keeps the view and the selection, so that a reload comes back to them. */
export function rememberSoon() {
  clearTimeout(rememberTimer);
  if (data !== NO_DATA) rememberTimer = setTimeout(() => writeAddress(state, view), 200);
}

/** Path, finding and point change only together, so none is ever left over from another. */
export function setSelection({ path = null, finding = null, loss = null, point = null, heading = 1, awaited = null }) {
  point ??= path && pointOn(path, 0.5);
  Object.assign(state, { path, finding, loss, point, heading, awaited, cursor: null });
  chart.loss = loss;
  chart.show(path);
  showSelection();
}

/** A selection that the reader has made. */
export function select(selection) {
  setSelection(selection);
  byId('facts').scrollTop = 0;
  findingList.mark(state.finding, true);
  emit('select', state.path, state.finding);
  emit('point', state.point);
}

export function showSelection() {
  const { path, finding, point, route } = state;
  byId('help').hidden = Boolean(path);
  byId('selected').hidden = !path;
  byId('previous').disabled = !neighbour(-1);
  byId('next').disabled = !neighbour(1);
  if (path) showFacts(path, finding, (other) => select({ path: other }));
  findingList.mark(finding, false);

  byId('point-row').hidden = !point;
  byId('point-text').textContent = point ? pointText(point) : '';
  byId('route').hidden = !route.some(Boolean);
  byId('route-text').textContent = `--route ${route.map((end) => (end ? pointText(end) : 'X,Z')).join(' ')}`;
  byId('route-copy').disabled = route.includes(null);
  byId('point').hidden = !point && byId('route').hidden;
  showPanel();
}

/** The panel takes its room from the bottom of the map, and the rest stays where it is. */
function showPanel() {
  // This is the height as last drawn. The panel's new text may have changed the real one already.
  const heightPx = view.height;
  byId('track').classList.toggle('open', Boolean(state.path) || !chart.isEmpty);
  byId('recording').hidden = chart.isEmpty;
  view.measure();
  view.jumpTo(view.dragged(0, (heightPx - view.height) / 2, view.goal));
}

export function showCar(car) {
  const [before, wasEmpty] = [state.car, chart.isEmpty];
  state.car = car;
  chart.showCar(car);
  if (chart.isEmpty !== wasEmpty) showPanel();
  // A reader who has moved the map away from the car is left there.
  const hasMoved = car && !car.isParked && before && apart(car.point, before.point) > 0;
  if (hasMoved && view.holds(before.point)) view.reveal(car.point);
  map.placeMovers();
}

export function setRoute(route) {
  state.route = route;
  showSelection();
  emit('route', route);
}

/** The selection one track further on or back. Past a line's end, it is on the line that it joins. */
function neighbour(step) {
  const leg = state.path?.leg;
  if (!leg) return null;
  const [line, way] = [data.lines[leg.line], step * state.heading];
  if (line.paths[leg.order + way]) return { path: line.paths[leg.order + way], heading: state.heading };
  const beyond = line.beyond[way > 0 ? 1 : 0];
  const path = beyond && data.tracks[beyond.track].paths[beyond.path];
  return path && { path, heading: beyond.forward === path.leg.forward ? step : -step };
}

export function goToNeighbour(step) {
  const selection = neighbour(step);
  if (!selection) return;
  select(selection);
  view.flyTo(view.fitting(selection.path.box, view.goal.scale));
}

export function goToPath(path, point) {
  select({ path, point });
  view.flyTo(view.fitting(path.box, CLOSE_SCALE));
}

const lookAt = (point) => view.flyTo(view.fitting(boxOf(point), Math.max(view.scale, CLOSE_SCALE)));

export function goToPoint(point) {
  select({ path: nearestOf(rails, point, POINT_REACH_M)?.path, point });
  lookAt(point);
}

export function goToFinding(finding) {
  select(findingSelection(finding));
  if (state.point) lookAt(state.point);
}

export function goToLoss(loss) {
  select(lossSelection(loss));
  lookAt(loss.point);
}

/** A mark of several findings opens up; where they lie too close for that, clicks go through them. */
function openMark(list) {
  const opened = view.fitting(boxOf(list.flatMap(({ point }) => point)), CLOSE_SCALE);
  if (view.scale < opened.scale && opened.scale < CLOSE_SCALE) view.flyTo(opened);
  else goToFinding(list[(list.indexOf(state.finding) + 1) % list.length]);
}

export function pick(at, reachPx) {
  const { findings: list, path, point = view.toScenery(at) } = map.pick(at, reachPx);
  hover(null);
  if (list) return openMark(list);
  select({ path, point });
  // The map stays under the pointer, unless the panel has opened over the place.
  if (path && !view.holds(point)) view.reveal(point);
}

export function hover(at) {
  const { findings: list, path = null } = at ? map.pick(at, 9) : {};
  if (path !== state.hovered) map.repaint();
  state.hovered = path;
  const tip = byId('tip');
  tip.hidden = !list && !path;
  byId('map').classList.toggle('over', !tip.hidden);
  if (tip.hidden) return;
  const [title, detail] = list
    ? [titleOf(list[0].group), list.length > 1 ? say('and-more', { count: list.length - 1 }) : sourceOf(list[0])]
    : [
        [nameOf(path.track)],
        path.leg ? `${speedText(path.leg)}, uneven ${path.track.uneven || 0}` : sourceOf(path.track),
      ];
  tip.replaceChildren(element('div', {}, ...title), faint(detail));
  tip.style.translate = `${clamp(at[0] + 14, 0, view.width - tip.offsetWidth)}px ${clamp(at[1] + 16, 0, view.height - tip.offsetHeight)}px`;
}
