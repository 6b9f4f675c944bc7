// The recording car's chart: a strip for each parameter, along the line that holds the selected path
// or the car.

import { data, placeOnLine, tracesOf } from 'page/data.js';
import { byId, clamp, fill, painted, roundStep, segment, stroke, write } from 'page/dom.js';
import { figure, say } from 'page/language.js';
import { lossLabel, pathOf } from 'page/losses.js';

const CHART_MARGIN = { left: 98, right: 98, top: 20, bottom: 20 };
/** A narrower chart leaves out the scales at its right. */
const NARROW_CHART_PX = 480;
/** The least that is shown of the line before and after the path. */
const CONTEXT_M = 15;
const LEAST_SPAN_M = 120;
/** When the car runs off the chart, this much of the line is shown, most of it ahead of the car. */
const CAR_SPAN_M = 300;

export class Chart {
  /** A pantograph's, to be marked. */
  loss = null;
  #selected = null;
  /** The path whose peaks and limits are written: the selected one while it is in sight. */
  #path = null;
  /** The car's path, and its distance along that path's line. */
  #car = null;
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

  get isEmpty() {
    return !this.#path;
  }

  /** Drops the paths of data that is gone. */
  forget() {
    this.#selected = this.#path = this.#car = this.loss = null;
  }

  /** Shows the selected path. Without one that is measured, it shows the car, if there is one. */
  show(path) {
    this.#selected = path?.leg ? path : null;
    this.#path = this.#selected;
    if (this.#selected) {
      const contextM = Math.max(CONTEXT_M, path.lengthM / 5, (LEAST_SPAN_M - path.lengthM) / 2);
      this.#frame(path, path.leg.startM - contextM, path.leg.startM + path.lengthM + contextM);
    } else if (this.#car) {
      this.#follow(0);
    }
    this.#cursorM = null;
    this.repaint();
  }

  showCar(car) {
    const [before, leg] = [this.#car, car?.path.leg];
    this.#car = leg && { path: car.path, atM: leg.startM + (leg.forward ? car.sM : car.path.lengthM - car.sM) };
    if (before?.path === this.#car?.path && before?.atM === this.#car?.atM) return;
    if (!this.#car) return this.show(this.#selected);
    // A car that only turns up, or is put somewhere, does not take the chart from the selection.
    if ((before && !car.isParked) || !this.#selected) {
      this.#follow(before?.path.leg.line === leg.line ? Math.sign(this.#car.atM - before.atM) : 0);
    }
    this.repaint();
  }

  /** `heading` is 1 or -1 as the car runs along its line or against it, and 0 if that is not known. */
  #follow(heading) {
    const { path, atM } = this.#car;
    if (!this.#path || !this.#showsCar) {
      const fromM = atM - CAR_SPAN_M * (0.5 - 0.4 * heading);
      this.#frame(path, fromM, fromM + CAR_SPAN_M);
    }
    this.#path = this.#inSight.includes(this.#selected) ? this.#selected : path;
  }

  #frame(path, fromM, toM) {
    this.line = data.lines[path.leg.line];
    this.fromM = Math.max(0, fromM);
    this.toM = Math.max(this.fromM + 1, Math.min(this.line.lengthM, toM));
  }

  get #showsCar() {
    if (!this.#car || data.lines[this.#car.path.leg.line] !== this.line) return false;
    const atM = clamp(this.#car.atM, 0, this.line.lengthM);
    return atM >= this.fromM && atM <= this.toM;
  }

  get #inSight() {
    return this.line.paths.filter(({ leg, lengthM }) => leg.startM <= this.toM && leg.startM + lengthM >= this.fromM);
  }

  /** Says in words what the canvas shows. */
  #describe() {
    const { peaksMm, kmh } = this.#path.leg;
    const peaks = data.parameters.map((key, i) => `${say(`parameter-${key}`)} ${figure(peaksMm[i])} mm`);
    const [label, note] = [say('chart-label', { peaks: peaks.join(', ') }), say('chart-limits', { kmh })];
    if (this.canvas.ariaLabel !== label) this.canvas.ariaLabel = label;
    if (byId('limit-note').textContent !== note) byId('limit-note').textContent = note;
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
      paths: this.#inSight,
    };
    const stripPx = (frame.bottom - frame.top) / data.parameters.length;
    data.parameters.forEach((_, index) =>
      this.#paintStrip(context, frame, index, frame.top + stripPx * index, stripPx),
    );
    this.#paintTracks(context, frame);
    this.#paintDistances(context, frame);
    for (const [atM, name, widthPx] of [
      [this.#showsCar ? this.#car.atM : null, 'car', 2.5],
      [this.#cursorM, 'ink', 1],
    ]) {
      context.beginPath();
      if (atM !== null) segment(context, frame.x(atM), frame.top, frame.x(atM), frame.bottom);
      stroke(context, name, widthPx);
    }
    if (this.loss) this.#paintLoss(context, frame);
    this.#describe();
  }

  #paintLoss(context, frame) {
    const { leg, lengthM } = pathOf(this.loss);
    const atM = leg.startM + (leg.forward ? this.loss.sM : lengthM - this.loss.sM);
    if (data.lines[leg.line] !== this.line || atM < this.fromM - 0.1 || atM > this.toM + 0.1) return;
    const label = leg.forward === this.loss.forward ? `${lossLabel(this.loss)} →` : `← ${lossLabel(this.loss)}`;
    const [x, halfPx] = [frame.x(atM), context.measureText(label).width / 2 + 4];
    const middle = clamp(x, frame.left + halfPx, frame.right - halfPx);
    context.beginPath();
    segment(context, x, frame.top, x, frame.bottom);
    stroke(context, 'ink', 1.5, [2, 3]);
    context.beginPath();
    context.roundRect(middle - halfPx, frame.top, 2 * halfPx, 15, 4);
    fill(context, 'ink');
    write(context, label, middle, frame.top + 8, 'paper', 'center');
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
    const [upper, lower] = [-1, 1].map((side) => middle + side * clamp(heightPx / 4, 5.5, 7));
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
    const alarm = data.byNature[index] ? 'faint' : 'error';
    stroke(context, alarm, 1, [5, 3]);
    if (frame.right < frame.width) {
      write(context, say('chart-scale', { mm: reachMm }), frame.right + 7, upper, 'faint');
      const [low, high] = limitsMm.map((mm) => figure(mm));
      const limit = say('chart-limit', { range: `${low === `-${high}` ? '±' : `${low}/+`}${high}` });
      write(context, limit, frame.right + 7, lower, alarm);
    }

    traces.forEach((trace, rail) => {
      context.beginPath();
      trace.forEach((mm, i) => context.lineTo(frame.x((first + i) * data.stepM), y(mm)));
      stroke(context, traces.length === 1 ? 'ink' : ['left', 'right'][rail], 1.25);
    });

    const ownMm = this.#path.leg.peaksMm[index];
    const sample = Math.round(this.#cursorM / data.stepM) - first;
    const readings = traces.map((trace) => figure(trace[clamp(sample, 0, trace.length - 1)] ?? 0, 1));
    const isOver = this.#cursorM === null && this.#path.leg.isOver[index];
    write(context, say(`parameter-${data.parameters[index]}`), 10, upper, 'ink');
    write(
      context,
      this.#cursorM === null ? say('chart-peak', { mm: figure(ownMm, 1) }) : readings.join(' | '),
      10,
      lower,
      isOver ? alarm : 'faint',
    );
  }

  /** Names each track above its stretch, and veils all but the selected one and the car's. */
  #paintTracks(context, frame) {
    for (const path of frame.paths) {
      const [from, to] = [frame.x(path.leg.startM), frame.x(path.leg.startM + path.lengthM)];
      const isSelected = path === this.#selected;
      const isVeiled = !isSelected && path !== this.#car?.path;
      context.beginPath();
      context.rect(
        from,
        isSelected ? 3 : frame.top + 1,
        to - from,
        isSelected ? frame.top - 3 : frame.bottom - frame.top,
      );
      context.globalAlpha = 0.55;
      if (isSelected || isVeiled) fill(context, isSelected ? 'halo' : 'paper');
      context.globalAlpha = 1;
      context.beginPath();
      for (const x of [from, to]) segment(context, x, 3, x, frame.bottom);
      stroke(context, 'rule', 1);
      const name = path.track.name || say('at-line', { line: String(path.track.line) });
      if (context.measureText(name).width < to - from - 6) {
        write(context, name, (from + to) / 2, frame.top / 2 + 2, isVeiled ? 'faint' : 'ink', 'center');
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
      const text = `${figure(sign * i * stepM)} m`;
      if (x + context.measureText(text).width / 2 < frame.width) write(context, text, x, frame.bottom + 12, 'faint', 'center');
    }
    stroke(context, 'rule', 1);
  }
}
