// Draws the map, and tells what lies at a point of it.

import { SEVERITIES, apart, boxOf, findings, nearestOf, nearestOn, pointOn, rails, surroundings, toeOf, wholeBox } from 'page/data.js';
import { FONT, byId, clamp, distance, fill, painted, roundStep, rounded, segment, stroke, write } from 'page/dom.js';
import { say } from 'page/language.js';
import { headingOf, lossLabel } from 'page/losses.js';
import { isOnLabel, paintNames } from 'page/names.js';
import { View } from 'page/view.js';

/** Findings nearer to one another than this share a mark. */
const CLUSTER_PX = 26;
/** A mark stands off its place, so as not to hide the track: by the first of these that hides no mark. */
const MARK_OFFSETS_PX = {
  error: [[-15, -15]],
  warning: [[15, -15], [15, 15], [-15, 15], [-15, -15]],
};
const MARK_WIDTH_PX = 23;
const SWITCH_SYMBOL_PX = 13;
const JOINTS_FROM_SCALE = 0.7;
const NAMES_FROM_SCALE = 3.5;

export class TrackMap {
  /** The marks and the names as last drawn. */
  #marks = [];
  #labels = [];

  constructor(canvas, state, onMove) {
    this.state = state;
    this.repaint = painted(canvas, (context) => this.#paint(context));
    this.view = new View(canvas, wholeBox(), () => {
      this.repaint();
      onMove();
    });
  }

  /** The findings of the mark at a point of the screen, or else the path of the name there, or the nearest one. */
  pick(at, reachPx) {
    const mark = this.#marks.find(({ head }) => apart(head, at) <= Math.min(reachPx + 1, 14));
    const [label, point] = [this.#labels.find((label) => isOnLabel(label, at)), this.view.toScenery(at)];
    return mark ?? (label ? nearestOn(label.path, point) : nearestOf(rails, point, reachPx / this.view.scale)) ?? {};
  }

  /** Car and camera are elements over the canvas, so that they move without it being painted. */
  placeMovers() {
    for (const id of ['car', 'camera']) {
      const mover = this.state[id];
      byId(id).hidden = !mover;
      if (mover) byId(id).style.translate = `${this.view.toScreen(mover.point).join('px ')}px`;
    }
    if (!this.state.camera) return;
    const { point, heading, fovRad } = this.state.camera;
    const [[x, y], [aheadX, aheadY]] = [0, 1].map((far) =>
      this.view.toScreen(point.map((value, axis) => value + far * heading[axis])),
    );
    byId('camera').style.rotate = `${Math.atan2(aheadX - x, y - aheadY) - fovRad / 2}rad`;
    byId('camera').style.setProperty('--fov', `${fovRad}rad`);
  }

  #paint(context) {
    const { view, state } = this;
    view.measure();
    const widthPx = clamp(2.6 + view.scale * 0.8, 2.8, Math.max(5, view.scale * 0.25));
    this.#paintSurroundings(context);
    this.#paintGrid(context);
    context.lineCap = 'round';
    for (const [path, extraPx] of [
      [state.hovered, 5],
      [state.path, 11],
    ]) {
      this.#trace(context, path ? [path] : []);
      stroke(context, 'halo', widthPx + extraPx);
    }
    const isDotted = state.colouring.dotted?.holds ?? (() => false);
    // What has no value goes under the rest, and what is worst on top.
    for (const band of state.colouring.bands.toSorted((a, b) => layerOf(a) - layerOf(b))) {
      this.#trace(
        context,
        band.paths.filter((path) => !isDotted(path)),
      );
      stroke(context, band.colour, widthPx);
      this.#trace(context, band.paths.filter(isDotted));
      stroke(context, band.colour, widthPx, [0.1, 1.7 * widthPx]);
    }
    context.lineCap = 'butt';
    const inSight = view.scale >= JOINTS_FROM_SCALE ? rails.filter((path) => view.sees(path.box)) : [];
    this.#paintJoints(context, inSight, widthPx);
    this.#labels = view.scale >= NAMES_FROM_SCALE ? paintNames(context, view, inSight, widthPx) : [];
    this.#paintSwitches(context, inSight, widthPx);
    this.#paintMarks(context);
    if (state.loss) this.#paintLoss(context, state.loss);
    this.#paintPoints(context);
    this.#paintScale(context);
    this.placeMovers();
  }

  /** Starts a canvas path with those of `list` that are in sight. */
  #trace(context, list) {
    const { view } = this;
    context.beginPath();
    for (const { box, points } of list) {
      if (!view.sees(box)) continue;
      let [lastX, lastY] = view.toScreen(points);
      context.moveTo(lastX, lastY);
      for (let i = 2; i < points.length; i += 2) {
        const [x, y] = [view.screenX(points[i], points[i + 1]), view.screenY(points[i], points[i + 1])];
        if (i + 2 < points.length && Math.abs(x - lastX) + Math.abs(y - lastY) < 3) continue;
        context.lineTo(x, y);
        [lastX, lastY] = [x, y];
      }
    }
  }

  #paintGrid(context) {
    const { view } = this;
    const stepM = roundStep(110 / view.scale);
    const { minX, maxX, minZ, maxZ } = boxOf([
      ...view.toScenery([0, 0]),
      ...view.toScenery([view.width, view.height]),
    ]);
    const multiples = (least, most) =>
      Array.from(
        { length: Math.ceil((most - least) / stepM) },
        (_, i) => (Math.ceil(least / stepM) + i) * stepM,
      );
    const xs = multiples(minX, maxX).map((x) => [`x ${rounded(x)}`, view.toScreen([x, view.z])]);
    const zs = multiples(minZ, maxZ).map((z) => [`z ${rounded(z)}`, view.toScreen([view.x, z])]);
    const [columns, rows] = view.isTurned ? [zs, xs] : [xs, zs];
    context.beginPath();
    for (const [, [x]] of columns) segment(context, x, 0, x, view.height);
    for (const [, [, y]] of rows) segment(context, 0, y, view.width, y);
    stroke(context, 'grid', 1);
    // The corners belong to the scale and the buttons.
    for (const [label, [x]] of columns) if (x > 170) write(context, label, x + 4, view.height - 10, 'none');
    for (const [label, [, y]] of rows)
      if (y > 160 && y < view.height - 15) write(context, label, view.width - 4, y - 8, 'none', 'right');
  }

  #paintSurroundings(context) {
    for (const category of ['river', 'road']) {
      const byWidth = new Map();
      for (const path of surroundings) {
        if (path.track.category !== category || !this.view.sees(path.box)) continue;
        const widthPx = Math.max(1, Math.round(path.track.widthM * this.view.scale));
        if (!byWidth.has(widthPx)) byWidth.set(widthPx, []);
        byWidth.get(widthPx).push(path);
      }
      for (const [widthPx, list] of byWidth) {
        this.#trace(context, list);
        stroke(context, category, widthPx);
      }
    }
  }

  #paintJoints(context, list, widthPx) {
    context.beginPath();
    for (const { points } of list) {
      for (const [end, inner] of [
        [0, 2],
        [points.length - 2, points.length - 4],
      ]) {
        const [[x, y], [innerX, innerY]] = [end, inner].map((i) =>
          this.view.toScreen(points.slice(i, i + 2)),
        );
        const angle = Math.atan2(innerY - y, innerX - x);
        const [right, down] = [Math.sin(angle), -Math.cos(angle)].map((part) => part * (widthPx / 2 + 2));
        segment(context, x - right, y - down, x + right, y + down);
      }
    }
    stroke(context, 'faint', 1);
  }

  /** A wedge that has its tip at the toe, and opens the way the paths part. */
  #paintSwitches(context, list, widthPx) {
    const lengthPx = clamp(this.view.scale * 8, 8, Math.max(SWITCH_SYMBOL_PX, 2 * widthPx));
    for (const path of list) {
      if (path.track.kind !== 'switch' || path.index > 0) continue;
      const toe = toeOf(path.track);
      const [[x, y], [towardsX, towardsY]] = [toe, 0.5].map((share) => this.view.toScreen(pointOn(path, share)));
      const angle = Math.atan2(towardsY - y, towardsX - x);
      context.beginPath();
      context.moveTo(x, y);
      for (const turn of [-0.42, 0.42]) {
        context.lineTo(x + lengthPx * Math.cos(angle + turn), y + lengthPx * Math.sin(angle + turn));
      }
      context.closePath();
      fill(context, 'paper');
      stroke(context, 'ink', 1.25);
    }
  }

  /** The marks of one severity, so that a mark's number counts only what its colour says. */
  #cluster(severity) {
    const { view } = this;
    const cells = new Map();
    const around = [-1, 0, 1].flatMap((column) => [-1, 0, 1].map((row) => column * 4096 + row));
    for (const finding of findings) {
      if (!finding.point || finding.group.severity !== severity) continue;
      const [x, y] = view.toScreen(finding.point);
      if (
        Math.abs(x - view.width / 2) > view.width / 2 + 60 ||
        Math.abs(y - view.height / 2) > view.height / 2 + 60
      )
        continue;
      // No two marks fit in one cell.
      const cell = Math.floor(x / CLUSTER_PX) * 4096 + Math.floor(y / CLUSTER_PX);
      const isNear = (mark) => mark && Math.max(Math.abs(mark.x - x), Math.abs(mark.y - y)) <= CLUSTER_PX;
      const mark = around.map((offset) => cells.get(cell + offset)).find(isNear);
      if (mark) mark.findings.push(finding);
      else cells.set(cell, { x, y, severity, findings: [finding] });
    }
    return [...cells.values()];
  }

  /** Errors go on top. */
  #paintMarks(context) {
    this.#marks = [];
    for (const mark of SEVERITIES.flatMap((severity) => this.#cluster(severity))) {
      const heads = MARK_OFFSETS_PX[mark.severity].map(([right, down]) => [mark.x + right, mark.y + down]);
      const isFree = (head) => this.#marks.every((other) => apart(other.head, head) >= MARK_WIDTH_PX);
      this.#marks.push({ ...mark, head: heads.find(isFree) ?? heads[0] });
    }
    context.font = `bold ${FONT}`;
    for (const { x, y, head, severity, findings: list } of this.#marks.toReversed()) {
      const [left, top] = head;
      const radius = list.length > 9 ? 10.5 : 8.5;
      context.beginPath();
      segment(context, x, y, left, top);
      stroke(context, severity, 1.5);
      context.beginPath();
      if (severity === 'error') context.arc(left, top, radius, 0, 2 * Math.PI);
      else
        for (const [right, down] of [
          [1, 0],
          [0, 1],
          [-1, 0],
          [0, -1],
        ])
          context.lineTo(left + right * radius * 1.25, top + down * radius * 1.25);
      context.closePath();
      if (list.includes(this.state.finding)) stroke(context, 'halo', 10);
      stroke(context, 'paper', 2.5);
      fill(context, severity);
      const text = list.length > 99 ? '99+' : list.length > 1 ? list.length : '!';
      write(context, text, left, top + 0.5, 'paper', 'center');
    }
    context.font = FONT;
  }

  /** An arrow that comes to the place as the train does, and the figure. */
  #paintLoss(context, loss) {
    const [heading, [x, y]] = [headingOf(loss), this.view.toScreen(loss.point)];
    const [aheadX, aheadY] = this.view.toScreen(loss.point.map((value, axis) => value + heading[axis]));
    const angle = Math.atan2(aheadY - y, aheadX - x);
    context.beginPath();
    for (const [backPx, turn] of [[32, 0], [48, -0.18], [44, 0], [48, 0.18]]) {
      context.lineTo(x - backPx * Math.cos(angle + turn), y - backPx * Math.sin(angle + turn));
    }
    context.closePath();
    stroke(context, 'paper', 3);
    fill(context, 'ink');
    const label = lossLabel(loss);
    const widthPx = context.measureText(label).width + 8;
    context.beginPath();
    context.roundRect(x + 14, y + 12, widthPx, 16, 4);
    fill(context, 'ink');
    write(context, label, x + 18, y + 20.5, 'paper');
  }

  #paintPoints(context) {
    const { view, state } = this;
    const dot = (point, inside, label) => {
      if (!point) return;
      const [x, y] = view.toScreen(point);
      context.beginPath();
      context.arc(x, y, 4, 0, 2 * Math.PI);
      fill(context, inside);
      stroke(context, 'ink', 1.5);
      if (!label) return;
      const widthPx = context.measureText(label).width + 8;
      context.beginPath();
      context.roundRect(x - 7 - widthPx, y - 8, widthPx, 16, 4);
      fill(context, 'accent');
      write(context, label, x - 11, y + 0.5, 'paper', 'right');
    };
    dot(state.point, 'paper');
    dot(state.route[0], 'accent', say('from'));
    dot(state.route[1], 'accent', say('to'));
    dot(state.cursor, 'ink');
    if (view.canvas.matches(':focus-visible')) {
      const [x, y] = [view.width / 2, view.height / 2];
      context.beginPath();
      segment(context, x - 9, y, x + 9, y);
      segment(context, x, y - 9, x, y + 9);
      stroke(context, 'accent', 1.5);
    }
  }

  #paintScale(context) {
    const { view } = this;
    const lengthM = roundStep(45 / view.scale);
    const [end, y] = [14 + lengthM * view.scale, view.height - 12];
    context.beginPath();
    for (const [x, rise] of [
      [14, 5],
      [14, 0],
      [end, 0],
      [end, 5],
    ])
      context.lineTo(x, y - rise);
    stroke(context, 'faint', 1.5);
    write(context, distance(lengthM), end + 6, y - 2, 'faint');
  }
}

const layerOf = (band) => ({ none: -1, poor: 1, bad: 2 })[band.colour] ?? 0;
