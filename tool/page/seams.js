// What the viewer builds on: the page's events, its selection, and its marks for a ride.
//
// The program names a track by its number, and a path by its index in the track. So a `Path` is
// `trackNumbered(track).paths[index]`, and gives both back as `path.track.number` and `path.index`.
// Paths and findings last only until the next `data` event; numbers last as long as the program runs.

import { NO_DATA, data, nearestOn } from 'page/data.js';
import { on } from 'page/events.js';
import { replaceData, showNotice } from 'page/main.js';
import { chart, goToFinding, map, select, showCar, state, view } from 'page/selection.js';

export const page = {
  /**
   * Listens to an event.
   *
   * - `data`: `data` is new. The selection has been found again in it, with no `select` event.
   * - `select` (path, finding): either may be null. `point` and `sM` are already up to date.
   * - `point` (point): follows every `select`.
   * - `route` ([from, to]): either may be null.
   * - `chart` (line): the chart shows one of `data.lines` that came without its traces.
   * - `language` (language): texts made by `say` must be made again.
   *
   * @param {'data' | 'select' | 'point' | 'route' | 'chart' | 'language'} event
   * @param {Function} listener
   */
  on,

  /** Shows other data, as the program wrote it. The map's view and the selection stay. */
  replace: replaceData,

  /** Gives a line its `ChartData`, or takes that away with null. */
  setChart(line, written) {
    Object.assign(line, { traces: null, decoded: null }, written);
    chart.repaint();
  },

  /** Whether any data has come yet. Until then, `data` is an empty scenery. */
  get hasData() {
    return data !== NO_DATA;
  },

  /** @returns {Path | null} */
  get path() {
    return state.path;
  },

  get finding() {
    return state.finding;
  },

  /** See losses.js. */
  get loss() {
    return state.loss;
  },

  /** @returns {Point | null} The point to copy. With a path selected, it lies on or near it. */
  get point() {
    return state.point;
  },

  /** @returns {number | null} How far from the selected path's start `point` lies. */
  get sM() {
    return state.path && nearestOn(state.path, state.point).share * state.path.lengthM;
  },

  /** @returns {[Point | null, Point | null]} */
  get route() {
    return state.route;
  },

  /**
   * Selects a path, or nothing, and brings it into sight on the map.
   *
   * @param {Path | null} path
   * @param {Point} [point] A point of it, if not its middle.
   */
  select(path, point) {
    select({ path, point });
    if (state.point) view.reveal(state.point);
  },

  /** Selects a finding, and goes to its place. */
  goToFinding,

  /**
   * Marks a car on the map and the chart, which follow it. It is cheap enough for every frame.
   *
   * @param {{path: Path, sM: number, point: Point, isParked?: boolean} | null} car `sM` counts from the
   *   path's start. The map and the chart stay with the selection while it is parked.
   */
  showCar,

  /**
   * Marks where a camera stands on the map, and which way it looks. As cheap as `showCar`.
   *
   * @param {{point: Point, heading: [number, number], fovRad: number} | null} camera
   */
  showCamera(camera) {
    state.camera = camera;
    map.placeMovers();
  },

  /**
   * Shows a message under the page's head until it is taken away. Its lines and spaces are kept.
   *
   * @param {string | {en: string, pl: string} | null} text
   */
  notice: showNotice,
};
