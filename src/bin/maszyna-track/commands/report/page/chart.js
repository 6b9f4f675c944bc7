// The recording car's chart: a strip for each parameter, along the line that holds the selected path.

const CHART_MARGIN = { left: 84, right: 84, top: 20, bottom: 20 };
/** A narrower chart leaves out the scales at its right. */
const NARROW_CHART_PX = 480;
/** The least that is shown of the line before and after the path. */
const CONTEXT_M = 15;
const LEAST_SPAN_M = 120;

class Chart {
  #path = null;
  /** The distance along the line that the pointer is at. */
  #cursorM = null;

  /** `onCursor` gets the place under the pointer, or null; `onPick` a path that was clicked. */
  constructor(canvas, { onCursor, onPick }) {
    this.canvas = canvas;
    this.repaint = painted(canvas, (...size) => this.#path && this.#paint(...size));
    const placeAt = (event) => {
      const atM = event && this.#atM(event.offsetX);
      this.#cursorM = event && atM >= this.fromM && atM <= this.toM ? atM : null;
      this.repaint();
      return this.#cursorM === null ? null : placeOnLine(this.line, atM);
    };
    canvas.onpointermove = (event) => onCursor(placeAt(event));
    canvas.onpointerleave = () => onCursor(placeAt(null));
    canvas.onclick = (event) => {
      const place = placeAt(event);
      if (place) onPick(place);
    };
  }

  show(path) {
    const { startM, line, peaksMm } = path.leg;
    const contextM = Math.max(CONTEXT_M, path.lengthM / 5, (LEAST_SPAN_M - path.lengthM) / 2);
    this.line = data.lines[line];
    this.fromM = Math.max(0, startM - contextM);
    this.toM = Math.max(this.fromM + 1, Math.min(this.line.lengthM, startM + path.lengthM + contextM));
    this.#path = path;
    this.#cursorM = null;
    const peaks = data.parameters.map((label, i) => `${label} ${rounded(peaksMm[i])} mm`);
    this.canvas.ariaLabel = `Chart of the recording car. Peaks: ${peaks.join(', ')}`;
    this.repaint();
  }

  get #right() {
    const width = this.canvas.clientWidth;
    return width - (width < NARROW_CHART_PX ? 0 : CHART_MARGIN.right);
  }

  get #pixelsAMetre() {
    return (this.#right - CHART_MARGIN.left) / (this.toM - this.fromM);
  }

  #atM(x) {
    return this.fromM + (x - CHART_MARGIN.left) / this.#pixelsAMetre;
  }

  #paint(context, width, height) {
    const [left, pixelsAMetre] = [CHART_MARGIN.left, this.#pixelsAMetre];
    const frame = {
      left,
      right: this.#right,
      width,
      top: CHART_MARGIN.top,
      bottom: height - CHART_MARGIN.bottom,
      x: (atM) => left + (clamp(atM, this.fromM, this.toM) - this.fromM) * pixelsAMetre,
      paths: this.line.paths.filter(
        ({ leg, lengthM }) => leg.startM <= this.toM && leg.startM + lengthM >= this.fromM,
      ),
    };
    const stripPx = (frame.bottom - frame.top) / data.parameters.length;
    data.parameters.forEach((_, index) =>
      this.#paintStrip(context, frame, index, frame.top + stripPx * index, stripPx),
    );
    this.#paintTracks(context, frame);
    this.#paintDistances(context, frame);
    if (this.#cursorM !== null) {
      context.beginPath();
      segment(context, frame.x(this.#cursorM), frame.top, frame.x(this.#cursorM), frame.bottom);
      stroke(context, 'ink', 1);
    }
  }

  #paintStrip(context, frame, index, top, heightPx) {
    const first = Math.ceil(this.fromM / data.stepM);
    const traces = tracesOf(this.line)[index].map((trace) =>
      trace.subarray(first, Math.floor(this.toM / data.stepM) + 1),
    );
    const limitsMm = this.#path.leg.limitsMm[index];
    const peakMm = traces.reduce(
      (peak, trace) => trace.reduce((most, mm) => Math.max(most, Math.abs(mm)), peak),
      2,
    );
    const reachMm = Math.ceil(Math.max(peakMm, ...limitsMm.map(Math.abs)));
    const middle = top + heightPx / 2;
    const y = (mm) => middle - (clamp(mm / reachMm, -1.1, 1.1) * heightPx) / 2.4;

    context.beginPath();
    segment(context, frame.left, middle, frame.right, middle);
    stroke(context, 'grid', 1);
    context.beginPath();
    segment(context, 0, top, frame.width, top);
    stroke(context, 'rule', 1);

    context.beginPath();
    for (const { leg, lengthM } of frame.paths) {
      const inSight = leg.limitsMm[index].filter((mm) => Math.abs(mm) <= reachMm);
      for (const mm of inSight)
        segment(context, frame.x(leg.startM), y(mm), frame.x(leg.startM + lengthM), y(mm));
    }
    stroke(context, 'error', 1, [5, 3]);
    write(context, `scale ±${reachMm}`, frame.right + 7, middle - 7, 'faint');
    const [low, high] = limitsMm.map((mm) => rounded(mm));
    const limit = `limit ${low === `-${high}` ? '±' : `${low}/+`}${high}`;
    write(context, limit, frame.right + 7, middle + 7, 'error');

    traces.forEach((trace, rail) => {
      context.beginPath();
      trace.forEach((mm, i) => context.lineTo(frame.x((first + i) * data.stepM), y(mm)));
      stroke(context, traces.length === 1 ? 'ink' : ['left', 'right'][rail], 1.25);
    });

    const ownMm = this.#path.leg.peaksMm[index];
    const sample = Math.round(this.#cursorM / data.stepM) - first;
    const readings = traces.map((trace) => (trace[clamp(sample, 0, trace.length - 1)] ?? 0).toFixed(1));
    const isOver = this.#cursorM === null && this.#path.leg.isOver[index];
    write(context, sentence(data.parameters[index]), 10, middle - 7, 'ink');
    write(
      context,
      this.#cursorM === null ? `peak ${ownMm.toFixed(1)}` : readings.join(' | '),
      10,
      middle + 7,
      isOver ? 'error' : 'faint',
    );
  }

  /** Names each track above its stretch, and veils all but the selected one. */
  #paintTracks(context, frame) {
    for (const path of frame.paths) {
      const [from, to] = [frame.x(path.leg.startM), frame.x(path.leg.startM + path.lengthM)];
      const isSelected = path === this.#path;
      context.beginPath();
      context.rect(
        from,
        isSelected ? 3 : frame.top + 1,
        to - from,
        isSelected ? frame.top - 3 : frame.bottom - frame.top,
      );
      context.globalAlpha = 0.55;
      fill(context, isSelected ? 'halo' : 'paper');
      context.globalAlpha = 1;
      context.beginPath();
      for (const x of [from, to]) segment(context, x, 3, x, frame.bottom);
      stroke(context, 'rule', 1);
      const name = path.track.name || `line ${path.track.line}`;
      if (context.measureText(name).width < to - from - 6) {
        write(context, name, (from + to) / 2, frame.top / 2 + 2, isSelected ? 'ink' : 'faint', 'center');
      }
    }
  }

  /** Metres from the selected path's first point. */
  #paintDistances(context, frame) {
    const { leg, lengthM } = this.#path;
    const [zeroM, sign] = leg.forward ? [leg.startM, 1] : [leg.startM + lengthM, -1];
    const stepM = roundStep(55 / this.#pixelsAMetre);
    context.beginPath();
    segment(context, 0, frame.bottom, frame.width, frame.bottom);
    for (let i = Math.ceil((this.fromM - zeroM) / stepM); zeroM + i * stepM <= this.toM; i++) {
      const x = frame.x(zeroM + i * stepM);
      segment(context, x, frame.bottom, x, frame.bottom + 4);
      write(context, `${rounded(sign * i * stepM)} m`, x, frame.bottom + 12, 'faint', 'center');
    }
    stroke(context, 'rule', 1);
  }
}
