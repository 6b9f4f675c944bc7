// What is selected, and how the parts of the page follow it.

/** Pixels for a metre, at which one place is looked at. */
const CLOSE_SCALE = 5;

const state = {
  colouring: colourings[0],
  path: null,
  hovered: null,
  finding: null,
  /** The x and z to copy, the two for `--route`, and the one under the chart's cursor. */
  point: null,
  route: [null, null],
  car: null,
};

const map = new TrackMap(byId('map'), state, rememberSoon);
const { view } = map;
const markInList = listFindings(goToFinding);
const chart = new Chart(byId('chart'), {
  onCursor(place) {
    state.car = place?.point;
    map.repaint();
  },
  onPick({ path, point }) {
    setPoint(point);
    if (path !== state.path) goToPath(path, view.scale);
  },
});

function setColouring(colouring) {
  state.colouring = colouring;
  colourings.forEach((other, i) => (byId('colourings').children[i].ariaPressed = other === colouring));
  showLegend(colouring);
  map.repaint();
  rememberSoon();
}

function select(path, finding = null) {
  const heightPx = view.height;
  Object.assign(state, { path, finding, car: null });
  byId('track').classList.toggle('open', Boolean(path));
  byId('help').hidden = Boolean(path);
  byId('facts').hidden = !path;
  byId('recording').hidden = !path?.leg;
  byId('previous').disabled = !neighbour(-1);
  byId('next').disabled = !neighbour(1);
  if (path) showFacts(path, select);
  if (path?.leg) chart.show(path);
  markInList(finding);
  // The panel takes its room from the bottom of the map, and the rest stays where it is.
  view.measure();
  view.jumpTo(view.dragged(0, (heightPx - view.height) / 2));
}

function neighbour(step) {
  const leg = state.path?.leg;
  return leg && data.lines[leg.line].paths[leg.order + step];
}

function setPoint(point) {
  state.point = point;
  byId('point').hidden = !point;
  if (point) byId('point-text').value = pointText(point);
  map.repaint();
}

function setRouteEnd(end) {
  state.route[end] = state.point;
  byId('route').hidden = false;
  byId('route-text').value =
    `--route ${state.route.map((point) => (point ? pointText(point) : 'X,Z')).join(' ')}`;
  byId('route-copy').disabled = state.route.includes(null);
  map.repaint();
}

function goToPath(path, mostScale = CLOSE_SCALE) {
  if (!path) return;
  select(path);
  view.flyTo(view.fitting(path.box, mostScale));
}

function goToPoint([x, z]) {
  setPoint([x, z]);
  view.flyTo({ x, z, scale: Math.max(view.scale, CLOSE_SCALE) });
}

function goToFinding(finding) {
  const awayM = ({ points }) => {
    const ends = [points.slice(0, 2), points.slice(-2)];
    return Math.min(...ends.map(([x, z]) => Math.hypot(x - finding.point[0], z - finding.point[1])));
  };
  const own = rails.filter((path) => path.track === data.tracks[finding.track]);
  select(own.sort((a, b) => awayM(a) - awayM(b))[0] ?? null, finding);
  goToPoint(finding.point);
}

/** A mark of several findings opens up; where they lie too close for that, clicks go through them. */
function openMark(list) {
  const opened = view.fitting(boxOf(list.flatMap(({ point }) => point)), CLOSE_SCALE);
  if (view.scale < opened.scale && opened.scale < CLOSE_SCALE) view.flyTo(opened);
  else goToFinding(list[(list.indexOf(state.finding) + 1) % list.length]);
}

function pick(at, reachPx) {
  const { findings: list, path = null, point = view.toScenery(at) } = map.pick(at, reachPx);
  hover(null);
  if (list) return openMark(list);
  select(path);
  setPoint(point);
  if (path && view.screenY(...point) > view.height - 60)
    view.flyTo(view.dragged(0, view.height / 2 - view.screenY(...point)));
}

function hover(at) {
  const { findings: list, path = null } = at ? map.pick(at, 9) : {};
  if (path !== state.hovered) map.repaint();
  state.hovered = path;
  const tip = byId('tip');
  tip.hidden = !list && !path;
  byId('map').classList.toggle('over', !tip.hidden);
  if (tip.hidden) return;
  const [title, detail] = list
    ? [
        prose(sentence(list[0].group.title)),
        list.length > 1 ? `and ${list.length - 1} more` : sourceOf(list[0]),
      ]
    : [
        [nameOf(path.track)],
        path.leg ? `${speedText(path.leg)}, uneven ${path.track.uneven || 0}` : sourceOf(path.track),
      ];
  tip.replaceChildren(element('div', {}, ...title), faint(detail));
  tip.style.translate = `${clamp(at[0] + 14, 0, view.width - tip.offsetWidth)}px ${clamp(at[1] + 16, 0, view.height - tip.offsetHeight)}px`;
}

// The address keeps the view, so that a reload after a new report comes back to the same place.
let rememberTimer;

function rememberSoon() {
  clearTimeout(rememberTimer);
  rememberTimer = setTimeout(() => {
    const fields = {
      x: rounded(view.x, 2),
      z: rounded(view.z, 2),
      scale: view.scale.toPrecision(5),
      colour: state.colouring.name,
    };
    if (view.isTurned) fields.turned = 'yes';
    if (state.path) fields.path = state.path.id;
    history.replaceState(null, '', `#${new URLSearchParams(fields)}`);
  }, 200);
}

function recall() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [x, z, scale] = ['x', 'z', 'scale'].map((key) => parseFloat(fields.get(key)));
  view.isTurned = fields.has('turned');
  setColouring(colourings.find(({ name }) => name === fields.get('colour')) ?? colourings[0]);
  select(rails.find(({ id }) => String(id) === fields.get('path')) ?? null);
  view.jumpTo(
    [x, z, scale].every((value) => Math.abs(value) < 1e8) ? { x, z, scale } : view.fitting(view.whole),
  );
}

function showSummary() {
  const tally = (severity) => findings.filter(({ group }) => group.severity === severity).length;
  const unevenM = lengthOf(rails.filter((path) => valueOf(path) > 0));
  document.title = `${data.title}: track report`;
  byId('title').textContent = data.title;
  byId('summary').textContent = [
    counted(rails.filter(({ index }) => index === 0).length, 'track'),
    `${distance(lengthOf(rails))}, ${unevenM ? distance(unevenM) : 'none'} of it uneven`,
    counted(tally('error'), 'error'),
    counted(tally('warning'), 'warning'),
  ].join(' · ');
}

byId('colourings').append(
  ...colourings.map((colouring) =>
    element('button', { onclick: () => setColouring(colouring) }, colouring.name),
  ),
);
byId('legend').open = view.width > 560;
byId('map').onfocus = byId('map').onblur = map.repaint;
byId('route-from').onclick = () => setRouteEnd(0);
byId('route-to').onclick = () => setRouteEnd(1);
byId('previous').onclick = () => goToPath(neighbour(-1), view.goal.scale);
byId('next').onclick = () => goToPath(neighbour(1), view.goal.scale);
byId('close').onclick = () => {
  select(null);
  setPoint(null);
};
copies(byId('point-copy'), byId('point-text'));
copies(byId('route-copy'), byId('route-text'));
steer(byId('map'), view, { onPick: pick, onHover: hover });
offerSearch({ onPath: goToPath, onPoint: goToPoint });
onKeys(document.body, {
  ...Object.fromEntries(colourings.map((colouring, i) => [i + 1, () => setColouring(colouring)])),
  '[': byId('previous').onclick,
  ']': byId('next').onclick,
  '/': () => byId('search').focus(),
  Escape: byId('close').onclick,
});
// In a small window, the lists lie under the map.
document.querySelector('aside').addEventListener('click', ({ target }) => {
  if (target.closest('button.row')) byId('map').scrollIntoView({ block: 'nearest' });
});
addEventListener('hashchange', recall);
listRoughest(goToPath);
listBuckles(goToPath);
showSummary();
recall();
