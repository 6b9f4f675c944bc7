// Fetches the geometry that the cameras need, and releases the rest. The program chooses the pieces
// and their levels of detail: see geometry/mod.rs.

import { ask } from 'page/viewer/ask.js';
import { SceneMesh } from 'page/viewer/scene/meshes.js';
import { Space } from 'page/viewer/scene/space.js';

export class SceneSupply {
  #gl;
  #onchange;
  /** The meshes of each piece by its key. Pictures share them. */
  #held = new Map();
  /** For each picture: what it wants, what was last asked for it, and the pieces that it draws. */
  #pictures = [];
  #isAsking = false;
  #isClosed = false;

  constructor(gl, onchange) {
    this.#gl = gl;
    this.#onchange = onchange;
  }

  get isSettled() {
    return this.#pictures.length > 0 && !this.#pictures.some(SceneSupply.#isStale);
  }

  /** @param {{trial: object, camera: object}[]} wishes One for each picture, with the camera of sight.rs. */
  want(wishes) {
    const before = this.#pictures;
    // A new picture shows the first one's geometry until it has its own.
    this.#pictures = wishes.map((wish, i) => Object.assign(before[i] ?? { pieces: [], ...before[0] }, { wish }));
    if (this.#isAsking) return;
    if (wishes.length < before.length) this.#release();
    const stale = this.#pictures.filter(SceneSupply.#isStale);
    if (stale.length) this.#refresh(stale);
  }

  /** @returns {SceneMesh[]} */
  meshes(picture) {
    return this.#pictures[picture].pieces.flatMap(({ key }) => this.#held.get(key));
  }

  /** The distance from which a picture's sleepers are only painted. */
  sleepersM(picture) {
    return this.#pictures[picture].sleepersM;
  }

  /** After the context is lost, and the meshes with it. */
  close() {
    this.#isClosed = true;
  }

  static #isStale({ wish, asked, slack = { moveM: 1, turnRad: 0.1 } }) {
    if (wish.trial !== asked?.trial) return true;
    const { between, dot, unit } = Space;
    const [now, then] = [wish.camera, asked.camera];
    return (
      ['fovYRad', 'widthPx', 'heightPx'].some((field) => Math.abs(now[field] / then[field] - 1) > 0.05) ||
      Math.hypot(...between(now.eye, then.eye)) > slack.moveM ||
      Math.acos(dot(unit(now.forward), unit(then.forward))) > slack.turnRad
    );
  }

  /** One request at a time, so that what it says is held is still there for its reply. */
  async #refresh(pictures) {
    this.#isAsking = true;
    for (const picture of pictures) {
      const { wish } = picture;
      const request = { camera: wish.camera, held: [...this.#held.keys()] };
      // If it fails, the old geometry stays until there is something else to ask for.
      const reply = await ask('geometry', request, wish.trial)
        .then((response) => response.arrayBuffer())
        .catch((error) => void (error.name === 'AbortError' || console.warn(error)));
      if (this.#isClosed) return;
      picture.asked = wish;
      if (reply) Object.assign(picture, this.#receive(reply));
    }
    this.#release();
    this.#isAsking = false;
    this.#onchange();
  }

  #receive(reply) {
    let at = 4;
    const take = (bytes) => new Uint8Array(reply, (at += bytes) - bytes, bytes);
    const header = JSON.parse(new TextDecoder().decode(take(new DataView(reply).getUint32(0, true))));
    for (const { key, meshes } of header.pieces) {
      if (meshes) this.#held.set(key, meshes.map((mesh) => SceneMesh.received(this.#gl, mesh, take)));
    }
    return { ...header, pieces: header.pieces.map(({ key }) => ({ key })) };
  }

  #release() {
    const drawn = new Set(this.#pictures.flatMap(({ pieces }) => pieces.map(({ key }) => key)));
    for (const [key, meshes] of this.#held) {
      if (drawn.has(key)) continue;
      for (const mesh of meshes) mesh.release();
      this.#held.delete(key);
    }
  }
}
