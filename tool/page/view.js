// Which part of the scenery the map shows. It is seen from above with +z up, so +x is to the left;
// turned, it has +z to the right and +x up.

import { boxOf } from 'page/data.js';
import { clamp } from 'page/dom.js';

const MOST_PIXELS_A_METRE = 200;
const FLIGHT_MS = 280;
/** What is fitted keeps this far from the map's edges and its controls, which leaves room for marks. */
const FIT_MARGIN_PX = 30;

export class View {
  x = 0;
  z = 0;
  /** Pixels for a metre. */
  scale = 1;
  isTurned = false;
  #flight = 0;
  /** Where a flight under way will end. */
  #goal = null;

  constructor(canvas, whole, onChange) {
    Object.assign(this, { canvas, whole, onChange });
    this.measure();
  }

  measure() {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
  }

  screenX(x, z) {
    return this.width / 2 + (this.isTurned ? z - this.z : this.x - x) * this.scale;
  }

  screenY(x, z) {
    return this.height / 2 + (this.isTurned ? this.x - x : this.z - z) * this.scale;
  }

  toScreen([x, z]) {
    return [this.screenX(x, z), this.screenY(x, z)];
  }

  toScenery([left, top]) {
    const { x, z } = this.dragged(this.width / 2 - left, this.height / 2 - top);
    return [x, z];
  }

  /** Whether any of a box is in sight, or nearly. */
  sees(box) {
    const [halfX, halfZ] = [(this.#pixelsOfX / 2 + 20) / this.scale, (this.#pixelsOfZ / 2 + 20) / this.scale];
    return (
      box.maxX > this.x - halfX &&
      box.minX < this.x + halfX &&
      box.maxZ > this.z - halfZ &&
      box.minZ < this.z + halfZ
    );
  }

  /** Whether a point is on the map's canvas. */
  holds(point) {
    const [left, top] = this.toScreen(point);
    return left >= 0 && left <= this.width && top >= 0 && top <= this.height;
  }

  /**
   * The view that shows a box clear of the controls, as large as it can up to `mostScale`, and then
   * as near to the middle as it can.
   */
  fitting(box, mostScale = 20) {
    const spans = [box.maxX - box.minX, box.maxZ - box.minZ];
    const [acrossM, downM] = this.isTurned ? spans.reverse() : spans;
    const fits = this.#clearings(FIT_MARGIN_PX).map(({ left, right, top, bottom }) => {
      const scale = Math.min((right - left) / acrossM, (bottom - top) / downM, mostScale);
      const shift = (low, high, spanM, middle) =>
        clamp(middle, low + (spanM * scale) / 2, high - (spanM * scale) / 2) - middle;
      return { scale, by: [shift(left, right, acrossM, this.width / 2), shift(top, bottom, downM, this.height / 2)] };
    });
    fits.sort((a, b) => b.scale - a.scale || Math.hypot(...a.by) - Math.hypot(...b.by));
    const { scale, by } = fits[0] ?? { scale: Math.min(0.1, mostScale), by: [0, 0] };
    return this.dragged(...by, { x: (box.minX + box.maxX) / 2, z: (box.minZ + box.maxZ) / 2, scale });
  }

  /** Brings a point to the middle if it is out of sight, under a control or nearly so. */
  reveal(point) {
    if (this.#goal) return;
    const [x, y] = this.toScreen(point);
    const has = ({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom;
    if (!this.#clearings(FIT_MARGIN_PX / 3).some(has)) this.flyTo(this.fitting(boxOf(point), this.scale));
  }

  /** The largest rectangles of the screen that keep `marginPx` from its edges and its controls. */
  #clearings(marginPx) {
    let clear = [{ left: marginPx, right: this.width - marginPx, top: marginPx, bottom: this.height - marginPx }];
    for (const control of this.canvas.parentElement.querySelectorAll('.float:not([hidden])')) {
      const [left, top] = [control.offsetLeft - marginPx, control.offsetTop - marginPx];
      const [right, bottom] = [left + control.offsetWidth + 2 * marginPx, top + control.offsetHeight + 2 * marginPx];
      clear = clear.flatMap((area) => [
        { ...area, right: Math.min(area.right, left) },
        { ...area, left: Math.max(area.left, right) },
        { ...area, bottom: Math.min(area.bottom, top) },
        { ...area, top: Math.max(area.top, bottom) },
      ]);
      clear = clear.filter((area) => area.left < area.right && area.top < area.bottom);
    }
    return clear;
  }

  /** The view after zooming by a factor, with a point of the screen held still. */
  zoomed(factor, [left, top] = [this.width / 2, this.height / 2], from = this) {
    const [right, down] = [left - this.width / 2, top - this.height / 2];
    const centred = this.dragged(-right, -down, from);
    return this.dragged(right, down, { ...centred, scale: this.#allowed(from.scale * factor) });
  }

  /** The view after dragging the map by so many pixels. */
  dragged(right, down, from = this) {
    const [alongX, alongZ] = this.isTurned ? [down, -right] : [right, down];
    return { x: from.x + alongX / from.scale, z: from.z + alongZ / from.scale, scale: from.scale };
  }

  /** Turns the map by a quarter, or back. */
  turn() {
    this.keepingAll(() => (this.isTurned = !this.isTurned));
  }

  /** Makes a change to the map's shape. If it showed everything, it still does. */
  keepingAll(change) {
    const showsAll = Math.abs(this.goal.scale / this.fitting(this.whole).scale - 1) < 0.01;
    change();
    this.jumpTo(showsAll ? this.fitting(this.whole) : this.goal);
  }

  /** Steps that follow one another quickly add up from here. */
  get goal() {
    return this.#goal ?? this;
  }

  jumpTo(goal) {
    cancelAnimationFrame(this.#flight);
    this.#goal = null;
    this.#set(goal);
  }

  flyTo({ x, z, scale }) {
    const goal = { x, z, scale: this.#allowed(scale) };
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return this.jumpTo(goal);
    cancelAnimationFrame(this.#flight);
    this.#goal = goal;
    const [start, startMs] = [{ x: this.x, z: this.z, scale: this.scale }, performance.now()];
    const step = () => {
      const rest = Math.max(0, 1 - (performance.now() - startMs) / FLIGHT_MS) ** 3;
      if (rest === 0) return this.jumpTo(goal);
      // With the span blended as the centre is, the point zoomed upon stays where it is.
      const blend = (from, to) => to + (from - to) * rest;
      this.#set({
        x: blend(start.x, x),
        z: blend(start.z, z),
        scale: 1 / blend(1 / start.scale, 1 / goal.scale),
      });
      this.#flight = requestAnimationFrame(step);
    };
    step();
  }

  get #pixelsOfX() {
    return this.isTurned ? this.height : this.width;
  }

  get #pixelsOfZ() {
    return this.isTurned ? this.width : this.height;
  }

  #allowed(scale) {
    const { minX, maxX, minZ, maxZ } = this.whole;
    return clamp(scale, Math.min(40 / Math.max(maxX - minX, maxZ - minZ), 0.1), MOST_PIXELS_A_METRE);
  }

  #set({ x, z, scale }) {
    Object.assign(this, { x, z, scale: this.#allowed(scale) });
    this.onChange();
  }
}
