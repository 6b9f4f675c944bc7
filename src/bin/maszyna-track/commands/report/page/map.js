// Draws the map, and tells what lies at a point of it.

/** Findings nearer to one another than this share a mark. */
const CLUSTER_PX = 26;
/** A mark stands this far above and to the left of its place, so as not to hide the track. */
const MARK_OFFSET_PX = 15;
const JOINTS_FROM_SCALE = 0.7;
const NAMES_FROM_SCALE = 3.5;

const surroundings = paths.filter((path) => path.track.category !== 'rail');

class TrackMap {
  /** The marks as last drawn. */
  #marks = [];

  constructor(canvas, state, onMove) {
    const corners = (rails.length ? rails : paths).flatMap(({ box }) => [
      box.minX,
      box.minZ,
      box.maxX,
      box.maxZ,
    ]);
    this.state = state;
    this.repaint = painted(canvas, (context) => this.#paint(context));
    this.view = new View(canvas, boxOf(corners.length ? corners : [-50, -50, 50, 50]), () => {
      this.repaint();
      onMove();
    });
  }

  /** The findings of the mark at a point of the screen, or else the nearest railway path. */
  pick([left, top], reachPx) {
    const mark = this.#marks.find(
      ({ x, y }) =>
        Math.hypot(x - MARK_OFFSET_PX - left, y - MARK_OFFSET_PX - top) <= Math.min(reachPx + 1, 14),
    );
    if (mark) return { findings: mark.findings };
    const [x, z] = this.view.toScenery([left, top]);
    let nearest = { distanceM: reachPx / this.view.scale };
    for (const path of rails) {
      const { box, points } = path;
      if (Math.max(box.minX - x, x - box.maxX, box.minZ - z, z - box.maxZ) > nearest.distanceM) continue;
      for (let i = 0; i + 2 < points.length; i += 2) {
        const [alongX, alongZ] = [points[i + 2] - points[i], points[i + 3] - points[i + 1]];
        const share =
          ((x - points[i]) * alongX + (z - points[i + 1]) * alongZ) / (alongX ** 2 + alongZ ** 2 || 1);
        const point = [points[i] + alongX * clamp(share, 0, 1), points[i + 1] + alongZ * clamp(share, 0, 1)];
        const distanceM = Math.hypot(point[0] - x, point[1] - z);
        if (distanceM < nearest.distanceM) nearest = { distanceM, path, point };
      }
    }
    return nearest;
  }

  #paint(context) {
    const { view, state } = this;
    view.measure();
    const widthPx = clamp(2.6 + view.scale * 0.8, 2.8, Math.max(5, view.scale * 0.25));
    this.#paintGrid(context);
    this.#paintSurroundings(context);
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
    if (view.scale >= NAMES_FROM_SCALE) this.#paintNames(context, inSight, widthPx);
    this.#paintMarks(context);
    this.#paintPoints(context);
    this.#paintScale(context);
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
      if (y > 150 && y < view.height - 15) write(context, label, view.width - 4, y - 8, 'none', 'right');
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

  /** A name runs along its track, where that is long enough and no other name is in the way. */
  #paintNames(context, list, widthPx) {
    const taken = [];
    for (const path of list) {
      const { name } = path.track;
      const lengthPx = name && path.index === 0 ? context.measureText(name).width : Infinity;
      if (lengthPx > path.lengthM * this.view.scale) continue;
      const [[x1, y1], [x, y], [x2, y2]] = [0.45, 0.5, 0.55].map((share) =>
        this.view.toScreen(pointOn(path, share)),
      );
      const angle = Math.atan((y2 - y1) / (x2 - x1));
      const overlaps = (other) => {
        const [right, down] = [other.x - x, other.y - y];
        const [along, across] = [
          right * Math.cos(angle) + down * Math.sin(angle),
          down * Math.cos(angle) - right * Math.sin(angle),
        ];
        return Math.abs(across) < 12 && Math.abs(along) < (lengthPx + other.lengthPx) / 2 + 6;
      };
      if (taken.some(overlaps)) continue;
      taken.push({ x, y, lengthPx });
      context.save();
      context.translate(x, y);
      context.rotate(angle);
      Object.assign(context, { textAlign: 'center', strokeStyle: colour('ground'), lineWidth: 3 });
      context.strokeText(name, 0, -widthPx / 2 - 7);
      write(context, name, 0, -widthPx / 2 - 7, 'ink', 'center');
      context.restore();
    }
  }

  /** Errors come first among the findings, so a shared mark stands at one and looks like one. */
  #cluster() {
    const { view } = this;
    const cells = new Map();
    const around = [-1, 0, 1].flatMap((column) => [-1, 0, 1].map((row) => column * 4096 + row));
    for (const finding of findings) {
      if (!finding.point) continue;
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
      else cells.set(cell, { x, y, findings: [finding] });
    }
    return [...cells.values()];
  }

  #paintMarks(context) {
    this.#marks = this.#cluster();
    context.font = `bold ${FONT}`;
    for (const { x, y, findings: list } of this.#marks.toReversed()) {
      const [{ severity }, left, top] = [list[0].group, x - MARK_OFFSET_PX, y - MARK_OFFSET_PX];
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
      write(
        context,
        list.length > 99 ? '99+' : list.length > 1 ? list.length : '!',
        left,
        top + 0.5,
        'paper',
        'center',
      );
    }
    context.font = FONT;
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
      if (label) write(context, label, x - 8, y, 'ink', 'right');
    };
    dot(state.point, 'paper');
    dot(state.route[0], 'accent', 'from');
    dot(state.route[1], 'accent', 'to');
    dot(state.car, 'ink');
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
