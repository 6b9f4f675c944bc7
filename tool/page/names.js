// Writes the tracks' names on the map, where none can be taken for that of another track.

import { awayFrom, boxOf, pointOn, toeOf } from 'page/data.js';
import { clamp, segment, stroke, write } from 'page/dom.js';

const NAME_HEIGHT_PX = 12;
/** How much further a name keeps from other tracks than from its own. */
const NAME_CLEARANCE_PX = 3;
/** Switches lie close together, so the name of one may stand this many rows out, on a thread. */
const SWITCH_NAME_ROWS = 6;

/** Where a name may stand, the best first. A label is a rectangle of the screen, turned by `angle`. */
function* labelsFor(view, path, lengthPx, widthPx) {
  const isSwitch = path.track.kind === 'switch';
  if (!isSwitch && lengthPx > path.lengthM * view.scale) return;
  // A switch's name starts at its symbol, and a plain track's keeps within its ends.
  const spare = (1 - lengthPx / (path.lengthM * view.scale)) / 2;
  const shares = isSwitch ? [toeOf(path.track)] : [0.5, 0.5 - spare / 2, 0.5 + spare / 2];
  for (let row = 0; row < (isSwitch ? SWITCH_NAME_ROWS : 1); row++) {
    for (const share of shares) {
      const [[x1, y1], foot, [x2, y2]] = [-0.05, 0, 0.05].map((step) => view.toScreen(pointOn(path, share + step)));
      const angle = Math.atan((y2 - y1) / (x2 - x1)) || 0;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const towardsHeel = Math.sign((x2 - x1) * cos + (y2 - y1) * sin) * (share ? -1 : 1);
      for (const along of isSwitch ? [1, -1].map((way) => (way * towardsHeel * lengthPx) / 2) : [0]) {
        for (const side of [-1, 1]) {
          const across = side * (widthPx / 2 + 2 + NAME_HEIGHT_PX * (row + 0.5) + (isSwitch ? 3 : 0));
          const [x, y] = [foot[0] + along * cos - across * sin, foot[1] + along * sin + across * cos];
          const thread = isSwitch && [foot, [foot[0] - across * sin, foot[1] + across * cos]];
          yield { x, y, angle, cos, sin, side, lengthPx, thread };
        }
      }
    }
  }
}

/** Whether a line through some points of the screen comes within `marginPx` of a label. */
function touches({ x, y, cos, sin, side, lengthPx }, points, marginPx) {
  const reach = lengthPx / 2 + marginPx;
  const [near, far] = [-NAME_HEIGHT_PX / 2 - marginPx, NAME_HEIGHT_PX / 2 + marginPx + NAME_CLEARANCE_PX];
  const turned = points.map(([left, top]) => [
    (left - x) * cos + (top - y) * sin,
    side * ((top - y) * cos - (left - x) * sin),
  ]);
  return turned.slice(1).some(([along2, out2], i) => {
    const [along1, out1] = turned[i];
    if (Math.min(along1, along2) > reach || Math.max(along1, along2) < -reach) return false;
    const slope = (out2 - out1) / (along2 - along1 || 1);
    const outs = [turned[i], turned[i + 1]].map(([along, out]) => out + (clamp(along, -reach, reach) - along) * slope);
    return Math.min(...outs) < far && Math.max(...outs) > near;
  });
}

/** Whether a point of the screen is on a label. */
export function isOnLabel({ x, y, cos, sin, lengthPx }, [left, top]) {
  const [along, across] = [(left - x) * cos + (top - y) * sin, (top - y) * cos - (left - x) * sin];
  return Math.abs(along) <= lengthPx / 2 + 2 && Math.abs(across) <= NAME_HEIGHT_PX / 2 + 1;
}

/** Switches choose first, as their names are the ones that authors look for. Returns the labels. */
export function paintNames(context, view, inSight, widthPx) {
  const obstacles = inSight.map((path) => {
    const points = Array.from({ length: path.points.length / 2 }, (_, i) =>
      view.toScreen(path.points.slice(2 * i, 2 * i + 2)),
    );
    return { path, points, box: boxOf(points.flat()), marginPx: widthPx / 2 };
  });
  const labels = [];
  const named = inSight.filter(({ track, index }) => track.name && index === 0);
  for (const path of named.sort((a, b) => b.track.paths.length - a.track.paths.length)) {
    const lengthPx = context.measureText(path.track.name).width;
    for (const label of labelsFor(view, path, lengthPx, widthPx)) {
      const isInTheWay = ({ path: other, points, box, marginPx }) =>
        other !== path &&
        awayFrom(box, [label.x, label.y]) < lengthPx / 2 + 2 * NAME_HEIGHT_PX &&
        touches(label, points, marginPx);
      if (obstacles.some(isInTheWay)) continue;
      const points = [-0.5, 0.5].map((end) => [label.x + end * lengthPx * label.cos, label.y + end * lengthPx * label.sin]);
      obstacles.push({ points, box: boxOf(points.flat()), marginPx: NAME_HEIGHT_PX / 2 - 1 });
      paintName(context, path.track.name, label);
      labels.push({ ...label, path });
      break;
    }
  }
  return labels;
}

function paintName(context, name, { x, y, angle, thread }) {
  if (thread) {
    context.beginPath();
    segment(context, ...thread.flat());
    stroke(context, 'faint', 1);
  }
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  write(context, name, 0, 0, 'ink', 'center');
  context.restore();
}
