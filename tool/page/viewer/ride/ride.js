// The ride's state: its course, the frames around the vehicle, and the switches. The program works
// out the frames a stretch at a time (see ride/stretch.rs), and those behind are let go.

import { clamp } from 'page/dom.js';
import { ask } from 'page/viewer/ask.js';
import { Space } from 'page/viewer/scene/space.js';
import { trials } from 'page/viewer/trials.js';

/** @typedef {{track: number, path: number, forward: boolean, startM: number, endM: number}} RideLeg */
/** @typedef {{legs: RideLeg[], endM?: number}} RideRun A course from 0, and where a route ends on it. */
/** @typedef {(name: string, body: object, trial?: object) => Promise<any>} RideAsk */

/** So much of the ride is held ahead of the vehicle. */
const RIDE_AHEAD_M = 200;
/** A request names the legs this far past its start, which is more than its stretch. */
const RIDE_NAMED_M = 200;
/** The vehicle sets the switches of its course from this far. */
const RIDE_SETTING_M = 40;
/** The first ride starts this far before the place that the program chooses. */
const RIDE_OPENING_M = 11;

export class Ride {
  /** One for each picture: its trial, its frames, and the pantograph's widest gap since the start. */
  lanes = [];
  /** @type {RideLeg[]} */
  legs = [];
  /** Where the front pivot is, from the start. */
  atM = 0;
  /** `null` for the speed of the line. */
  kmh = null;
  /** The vehicle's sizes, and the step between frames. */
  sizes = null;
  /** The route under way: its last point, the end of this run, and the runs after turning back. */
  route = null;
  /** The switches that are not on their first path: the path, by the track's index. */
  thrown = new Map();
  #isAllHere = false;
  #request = null;
  /** The start that has been asked for, until its frames are here. */
  #starting = null;

  /**
   * @param {object} listeners
   * @param {() => void} listeners.onChange
   * @param {(track: number, path: number) => void} listeners.onSwitch
   * @param {(error: Error) => void} listeners.onFailure
   */
  constructor(listeners) {
    Object.assign(this, listeners);
  }

  get isReady() {
    return this.lanes.length > 0;
  }

  get isStarting() {
    return this.#starting !== null;
  }

  /** Whether the vehicle stands at the end of the track, or of a run of its route. */
  get hasArrived() {
    return this.isReady && this.#isAllHere && !this.isStarting && this.atM >= this.#lastFrame.atM;
  }

  /** Whether the frames reach as far ahead as they will. */
  get seesAhead() {
    return this.#isAllHere || this.#lastFrame.atM >= this.atM + RIDE_AHEAD_M;
  }

  get #lastFrame() {
    return this.lanes[0].frames.at(-1);
  }

  /**
   * Puts the vehicle on the track near a point.
   *
   * @param {object} where See `PlaceRequest` in ride/start.rs.
   * @param {(place: {position: Vector, forward: Vector}) => void} [onPlace]
   */
  goTo(where, onPlace) {
    this.#start(this.#at(where, onPlace));
  }

  /**
   * Puts the vehicle at the start of a route. If there is none, it stays where it is.
   *
   * @param {[Point, Point]} ends
   * @param {(runs: RideRun[]) => void} onRoute
   */
  follow(ends, onRoute) {
    const stay = this.#fromHere();
    this.#start(async (ask) => {
      const runs = await ask('route', { ends });
      onRoute(runs);
      return runs.length > 0 ? { runs, goal: ends[1] } : stay(ask);
    });
  }

  /** Goes on with the route's next run. */
  turnBack() {
    const { later, goal } = this.route;
    this.#start(async () => ({ runs: later, goal }));
  }

  /**
   * Works the ride out again from where it is, after a change of speed, switches, trials or scenery.
   * It goes by the place and not by the track, since a save may give the tracks other indices.
   */
  refresh() {
    this.#start(this.#starting ?? this.#fromHere());
  }

  /** Moves on by so much time, as far as the frames reach. */
  advance(seconds) {
    const fromM = this.atM;
    this.atM = Math.min(fromM + (seconds * this.frameAt(fromM).kmh) / 3.6, this.#lastFrame.atM);
    for (const lane of this.lanes) {
      const passed = lane.frames.splice(0, this.#indexAt(this.atM, lane));
      const gapsM = [...passed, lane.frames[0]].map(({ motion }) => motion.contact?.gapM ?? 0);
      lane.widestGapM = Math.max(lane.widestGapM, ...gapsM);
    }
    if (this.isStarting) return;
    this.legs.splice(0, this.legs.indexOf(this.#legsUntil(0)[0]));
    this.#setSwitches(this.#legsUntil(RIDE_SETTING_M));
    this.#topUp();
  }

  /** That of a picture. A new picture shows the first one's until it has its own. */
  lane(index) {
    return this.lanes[index] ?? this.lanes[0];
  }

  /** The last frame at or before a distance, as far as they reach. */
  frameAt(atM, lane = this.lanes[0]) {
    return lane.frames[this.#indexAt(atM, lane)];
  }

  /** The vehicle as it is now, between two frames. */
  vehicle(lane = this.lanes[0]) {
    const [before, after] = [0, this.sizes.stepM].map((aheadM) => this.frameAt(this.atM + aheadM, lane));
    const share = clamp((this.atM - before.atM) / this.sizes.stepM, 0, 1);
    const blend = (a, b) => {
      if (a === null || b === null) return a;
      if (typeof a === 'number') return a + (b - a) * share;
      if (Array.isArray(a)) return a.map((value, i) => blend(value, b[i]));
      return Object.fromEntries(Object.keys(a).map((key) => [key, blend(a[key], b[key])]));
    };
    return blend(before, after);
  }

  /** @returns {{track: number, path: number, sM: number}} The place of the front pivot. */
  get place() {
    const leg = this.legs.findLast(({ startM }) => startM <= this.atM) ?? this.legs[0];
    return { ...leg, sM: leg.forward ? this.atM - leg.startM : leg.endM - this.atM };
  }

  /** @returns {RideLeg[]} Those that the vehicle has not reached yet, as far as they are known. */
  get legsAhead() {
    return this.legs.filter(({ startM }) => startM > this.atM + this.sizes.aheadM);
  }

  standsOn(track) {
    return this.isReady && this.#legsUntil(this.sizes.aheadM).some((leg) => leg.track === track);
  }

  /** Sets a switch to its other path. That ends a route which leads over it. */
  throwSwitch(track) {
    const runs = this.route ? [this, ...this.route.later] : [];
    if (runs.some(({ legs }) => legs.some((leg) => leg.track === track))) this.route = null;
    this.#setSwitches([{ track, path: this.thrown.has(track) ? 0 : 1 }]);
    this.refresh();
  }

  /**
   * Sets these switches, and all others to their first path.
   *
   * @param {Map<number, number>} thrown
   */
  setThrown(thrown) {
    const tracks = [...this.thrown.keys(), ...thrown.keys()];
    if (tracks.every((track) => thrown.get(track) === this.thrown.get(track))) return;
    this.#setSwitches(tracks.map((track) => ({ track, path: thrown.get(track) ?? 0 })));
    this.refresh();
  }

  /** The legs from the vehicle's tail to so far before its front pivot. */
  #legsUntil(aheadM) {
    const tailM = this.atM - this.sizes.pivotsApartM - this.sizes.aheadM;
    return this.legs.filter(({ startM, endM }) => endM >= tailM && startM <= this.atM + aheadM);
  }

  #indexAt(atM, { frames }) {
    return clamp(Math.floor((atM - frames[0].atM) / this.sizes.stepM), 0, frames.length - 1);
  }

  /** Where the legs pass a switch twice, the first passage counts. */
  #setSwitches(legs) {
    for (const [track, path] of new Map(legs.map((leg) => [leg.track, leg.path]).reverse())) {
      if (path === (this.thrown.get(track) ?? 0)) continue;
      if (path === 0) this.thrown.delete(track);
      else this.thrown.set(track, path);
      this.onSwitch(track, path);
    }
  }

  #place(ask, where) {
    return ask('place', { ...where, switches: Object.fromEntries(this.thrown) });
  }

  #at(where, onPlace = () => {}) {
    return async (ask) => {
      const place = await this.#place(ask, where);
      if (place) onPlace(place);
      return { runs: place ? [place] : [] };
    };
  }

  /**
   * A start at the present frame, or at a place worth seeing if there is none. The vehicle runs on
   * over its old frames until the new ones come.
   */
  #fromHere() {
    if (!this.isReady) return this.#at({ backM: RIDE_OPENING_M });
    const frames = this.lanes.map((lane) => this.frameAt(this.atM, lane));
    const [point, heading] = [frames[0].design.position, frames[0].design.forward].map(Space.onMap);
    return async (ask) => {
      const goal = this.route?.goal;
      const runs = goal ? await ask('route', { ends: [point, goal] }) : [];
      if (runs.length > 0) return { runs, goal, frames };
      const place = await this.#place(ask, { point, heading });
      return { runs: place ? [place] : [], frames };
    };
  }

  /**
   * @param {(ask: RideAsk) => Promise<{runs: RideRun[], goal?: Point, frames?: object[]}>} find
   *   Gives the course, the last point of a route, and the frames to go on from.
   */
  #start(find) {
    this.#starting = find;
    this.#ask(async (ask) => {
      const { runs, goal, frames = [] } = await find(ask);
      const [run, ...later] = runs;
      if (!run) {
        [this.lanes, this.route, this.#starting] = [[], null, null];
        return;
      }
      const fromM = frames[0]?.atM ?? 0;
      const legs = run.legs.map((leg) => ({ ...leg, startM: leg.startM + fromM, endM: leg.endM + fromM }));
      const route = goal ? { goal, endM: run.endM + fromM, later } : null;
      const lanes = trials.shown.map((trial) => ({ trial, frames: [], widestGapM: 0 }));
      const starts = lanes.map((_, i) => frames[i] ?? frames[0] ?? { atM: 0 });
      this.#setSwitches(legs);
      await this.#lengthen(ask, { lanes, legs, route }, starts);
      Object.assign(this, { lanes, legs, route });
      this.atM = frames.length > 0 ? Math.min(this.atM, this.#lastFrame.atM) : 0;
      this.#starting = null;
    });
  }

  #topUp() {
    if (this.#request || !this.isReady || this.seesAhead) return;
    const starts = this.lanes.map(({ frames }) => frames.at(-1));
    this.#ask((ask) => this.#lengthen(ask, this, starts));
  }

  /** Adds a stretch to each lane, from a frame of it on. */
  async #lengthen(ask, { lanes, legs, route }, starts) {
    const fromM = starts[0].atM;
    const named = legs.filter(({ startM }) => startM <= fromM + RIDE_NAMED_M);
    const rest = legs.slice(named.length);
    const request = {
      legs: named,
      switches: Object.fromEntries(this.thrown),
      fromM,
      endM: route?.endM,
      kmh: this.kmh,
    };
    const stretches = await Promise.all(
      lanes.map(({ trial }, i) => ask('stretch', { ...request, motion: starts[i].motion }, trial)),
    );
    lanes.forEach(({ frames }, i) => frames.splice(-1, 1, ...stretches[i].frames));
    legs.splice(0, legs.length, ...stretches[0].legs, ...rest);
    [this.#isAllHere, this.sizes] = [stretches[0].isLast, stretches[0].sizes];
  }

  /** Runs a task that asks the program, in place of any other. */
  async #ask(task) {
    this.#request?.abort();
    const request = (this.#request = new AbortController());
    try {
      await task(async (name, body, trial = trials.shown[0]) => {
        const answer = await (await ask(name, body, trial, request.signal)).json();
        request.signal.throwIfAborted();
        return answer;
      });
    } catch (error) {
      // Whatever has overtaken it, another task or a save, starts the ride again.
      if (error.name === 'AbortError' || request.signal.aborted) return;
      this.#request = this.#starting = null;
      return this.onFailure(error);
    }
    if (request.signal.aborted) return;
    this.#request = null;
    this.#topUp();
    this.onChange();
  }
}
