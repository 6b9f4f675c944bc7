// The 3D picture of the scenery. This class is all that the rest of the page uses of it.

import { SceneLens } from 'page/viewer/scene/lens.js';
import { ScenePainter } from 'page/viewer/scene/painter.js';
import { SceneSupply } from 'page/viewer/scene/supply.js';

export class Scene {
  static #THROW_MS = 900;
  /** A larger picture is stretched, to spare a laptop with a dense screen. */
  static #MOST_PIXELS = 3e6;
  /** After so many frames in a row that take so long, a moving picture gives up pixels for speed. */
  static #SLOW = { frames: 3, seconds: 0.05 };
  static #SHARPNESSES = [1, 0.7, 0.5];

  /** Called when another frame would look different. */
  onchange = () => {};
  /** The browser's reason why there is no WebGL 2, or null. Without it, nothing is drawn. */
  failure = null;

  #canvas;
  #gl;
  /** Both are null while the context is lost. */
  #painter = null;
  #supply = null;
  /** For each switch that was ever set: its path, and from where and when it started for that. */
  #switches = new Map();
  /** The pictures of the last frame, and whether it showed all as it will stay. */
  #entries = [];
  #wasWhole = false;
  #slowFrames = 0;
  #sharpness = 1;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    let reason = '';
    canvas.addEventListener('webglcontextcreationerror', (event) => (reason = event.statusMessage));
    this.#gl = canvas.getContext('webgl2', { powerPreference: 'high-performance' });
    if (!this.#gl) {
      this.failure = reason || 'WebGL 2';
      return;
    }
    canvas.addEventListener('webglcontextlost', (event) => {
      // This asks the browser to restore it.
      event.preventDefault();
      this.#supply?.close();
      this.#painter = this.#supply = null;
      this.#entries = [];
      this.#wasWhole = false;
    });
    canvas.addEventListener('webglcontextrestored', () => {
      this.#start();
      this.onchange();
    });
    this.#start();
  }

  /** Whether the last frame had all its geometry, and no blade was on its way. */
  get isSettled() {
    return this.#wasWhole;
  }

  /** The height of the ground near the first camera, or null before it is known. */
  get groundM() {
    return this.#entries.length ? this.#groundOf(0) : null;
  }

  /** @param {number | null} seconds How long the last frame took, or null if the picture now stands still. */
  pace(seconds) {
    this.#slowFrames = seconds > Scene.#SLOW.seconds ? this.#slowFrames + 1 : 0;
    if (seconds === null) this.#sharpness = 1;
    if (this.#slowFrames < Scene.#SLOW.frames) return;
    this.#slowFrames = 0;
    this.#sharpness = Scene.#SHARPNESSES.find((next) => next < this.#sharpness) ?? this.#sharpness;
  }

  /**
   * Draws a frame. Geometry that it lacks is fetched, and the old is shown until then.
   * @param {{trial: object, camera: SceneCamera, viewport: number[], solids: SceneSolid[]}[]} entries
   *   One for each picture. A viewport is x, y, width and height as shares of the canvas, from its top left.
   */
  draw(entries) {
    const canvas = this.#canvas;
    const { clientWidth, clientHeight } = canvas;
    const scale = Math.min(devicePixelRatio, Math.sqrt(Scene.#MOST_PIXELS / (clientWidth * clientHeight)));
    const sizePx = [clientWidth, clientHeight].map((size) => Math.round(size * scale * this.#sharpness));
    if (!this.#painter || sizePx.includes(0)) return;
    const isResized = canvas.width !== sizePx[0] || canvas.height !== sizePx[1];
    if (isResized) [canvas.width, canvas.height] = sizePx;

    const sights = (list) => JSON.stringify(list.map(({ camera, viewport }) => [camera, viewport]));
    const isStill = !isResized && sights(entries) === sights(this.#entries);
    this.#entries = entries;
    const areasPx = entries.map(({ viewport }) => this.#areaPx(viewport));
    this.#supply.want(
      entries.map(({ trial, camera: { eye, forward, fovYRad } }, i) => {
        const [, , widthPx, heightPx] = areasPx[i];
        return { trial, camera: { eye, forward, fovYRad, widthPx, heightPx } };
      }),
    );
    const isMoving = [...this.#switches.keys()].some((track) => this.#thrown(track) !== this.switchPath(track));
    this.#wasWhole = this.#supply.isSettled && !isMoving;
    // After a save, the old picture is on the screen already.
    if (isStill && !isMoving && !this.#wasWhole) return;
    this.#painter.clear();
    areasPx.forEach((areaPx, i) => this.#painter.paint(this.#picture(i), areaPx));
    if (isMoving) this.onchange();
  }

  /** The number of the track at a point of the last frame, in CSS pixels; or null. */
  pick(x, y) {
    const shares = [x / this.#canvas.clientWidth, y / this.#canvas.clientHeight];
    const within = (viewport) => shares.map((share, axis) => (share - viewport[axis]) / viewport[axis + 2]);
    const index = this.#entries.findIndex(({ viewport }) => within(viewport).every((at) => at >= 0 && at <= 1));
    if (index < 0) return null;
    const { viewport } = this.#entries[index];
    const [right, down] = within(viewport);
    const point = [2 * right - 1, 1 - 2 * down];
    return this.#painter.pick(this.#picture(index), point, this.#areaPx(viewport).slice(2));
  }

  /** Starts a switch's blades, and its nose if that moves, towards path 0 or 1. */
  setSwitch(track, path) {
    if (path === this.switchPath(track)) return;
    this.#switches.set(track, { path, from: this.#thrown(track), sinceMs: performance.now() });
    this.#wasWhole = false;
    this.onchange();
  }

  /** The path that a switch is set to, or on its way to. */
  switchPath(track) {
    return this.#switches.get(track)?.path ?? 0;
  }

  #start() {
    this.#painter = new ScenePainter(this.#gl);
    this.#supply = new SceneSupply(this.#gl, () => this.onchange());
  }

  #thrown(track) {
    const { path, from, sinceMs } = this.#switches.get(track) ?? { path: 0, sinceMs: -Infinity };
    const share = (performance.now() - sinceMs) / Scene.#THROW_MS;
    return share >= 1 ? path : from + (path - from) * share * share * (3 - 2 * share);
  }

  #groundOf(index) {
    return this.#supply.meshes(index).findLast((mesh) => mesh.finish === 'ground')?.origin[1] ?? null;
  }

  #areaPx([x, y, width, height]) {
    const gl = this.#gl;
    const [left, right] = [x, x + width].map((share) => Math.round(share * gl.drawingBufferWidth));
    const [top, bottom] = [y, y + height].map((share) => Math.round((1 - share) * gl.drawingBufferHeight));
    return [left, bottom, Math.max(right - left, 1), Math.max(top - bottom, 1)];
  }

  /** @returns {ScenePicture} */
  #picture(index) {
    const { camera, viewport, solids } = this.#entries[index];
    const sizePx = this.#areaPx(viewport).slice(2);
    const lens = new SceneLens(camera, sizePx, this.#groundOf(index) ?? camera.eye[1]);
    const [meshes, sleepersM] = [this.#supply.meshes(index), this.#supply.sleepersM(index)];
    return { lens, solids, meshes, sleepersM, thrown: (track) => this.#thrown(track) };
  }
}
