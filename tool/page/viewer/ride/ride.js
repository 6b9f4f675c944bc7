// The ride's state: its course, the frames around the vehicle, and the switches. The program works
// out the frames a stretch at a time (see ride/stretch.rs), and those behind are let go.

import { clamp } from 'page/dom.js';
import { ask, program } from 'page/viewer/ask.js';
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
  /** One for each picture: its trial, its frames, the motion at the start, and the widest gap since then. */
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
  /** The switches that are not on their first path: the path, by the track's number. */
  thrown = new Map();
  /** The last point of the route, which is kept while a save has broken that. */
  #goal = null;
  /** How the switches were set before the route. */
  #thrownBefore = new Map();
  /** Where the vehicle stood on a track that a save has taken away. */
  #awaited = null;
  #isAllHere = false;
  #request = null;
  /** The start that has been asked for, until its frames are here. */
  #starting = null;

  /**
   * @param {object} listeners
   * @param {() => void} listeners.onChange
   * @param {(track: number, path: number) => void} listeners.onSwitch
   * @param {() => void} listeners.onDisplaced The vehicle's track is gone.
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
   * @param {object} where See `PlaceRequest` in ride/start.rs. With a loss's `ride`, and the `revision`
   *   of which that is, the vehicle comes to the loss as ride/approach.rs says.
   * @param {(place: {position: Vector, forward: Vector}) => void} [onPlace]
   */
  goTo(where, onPlace) {
    this.#goal = this.#awaited = null;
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
    if (!this.#goal) this.#thrownBefore = new Map(this.thrown);
    this.#start(async (ask) => {
      const runs = await ask('route', { ends });
      onRoute(runs);
      return runs.length > 0 ? { runs, goal: ends[1] } : stay(ask);
    });
  }

  /** Gives up the route, and puts back the switches that are not under the vehicle. */
  leaveRoute() {
    if (!this.#goal) return;
    this.route = this.#goal = null;
    const tracks = [...this.thrown.keys(), ...this.#thrownBefore.keys()].filter((track) => !this.standsOn(track));
    this.#setSwitches(tracks.map((track) => ({ track, path: this.#thrownBefore.get(track) ?? 0 })));
    this.#start(this.#fromHere());
  }

  /** Goes on with the route's next run. */
  turnBack() {
    const { later, goal } = this.route;
    this.#start(async () => ({ runs: later, goal }));
  }

  /**
   * Works the ride out again from where it is, after a change of speed, switches, trials or scenery.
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
    this.#awaited = null;
    if (!this.route) this.#goal = null;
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
    const leg = this.#legAt(this.atM);
    return { ...leg, sM: leg.forward ? this.atM - leg.startM : leg.endM - this.atM };
  }

  /** @returns {Promise<RideLeg[]>} Those that the vehicle has not reached yet, as the switches are set. */
  async legsAhead() {
    const answer = await ask('ahead', { legs: this.legs, switches: Object.fromEntries(this.thrown) }, trials.shown[0]);
    return (await answer.json()).filter(({ startM }) => startM > this.atM + this.sizes.aheadM);
  }

  standsOn(track) {
    return this.isReady && this.#legsUntil(this.sizes.aheadM).some((leg) => leg.track === track);
  }

  /** Sets a switch to its other path. That ends a route which leads over it. */
  throwSwitch(track) {
    const runs = this.route ? [this, ...this.route.later] : [];
    if (runs.some(({ legs }) => legs.some((leg) => leg.track === track))) this.route = this.#goal = null;
    this.#setSwitches([{ track, path: this.thrown.has(track) ? 0 : 1 }]);
    this.refresh();
  }

  #legAt(atM) {
    return this.legs.findLast(({ startM }) => startM <= atM) ?? this.legs[0];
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
      const place = await (where.revision === program.revision ? ask('approach', where) : this.#place(ask, where));
      if (place) onPlace(place);
      return { runs: place ? [place] : [], motion: place?.motion };
    };
  }

  /**
   * A start at the present frame, or at a place worth seeing if there is none. The vehicle runs on
   * over its old frames until the new ones come. While its track is gone, it waits on the nearest one.
   */
  #fromHere() {
    if (!this.isReady && !this.#awaited) return this.#at({ backM: RIDE_OPENING_M });
    let frames = this.#awaited ? [] : this.lanes.map((lane) => this.frameAt(this.atM, lane));
    const whereOf = ({ atM, design }) => {
      const { track, path } = this.#legAt(atM);
      return { track, path, point: Space.onMap(design.position), heading: Space.onMap(design.forward) };
    };
    const where = this.#awaited ?? whereOf(frames[0]);
    const revision = this.lanes[0]?.trial.revision;
    return async (ask) => {
      // A motion names its wire as one revision does.
      if (revision !== program.revision) frames = frames.map(({ atM }) => ({ atM }));
      const place = await this.#place(ask, where);
      if (!place?.legs.some(({ track }) => track === where.track)) return { runs: place ? [place] : [], awaited: where };
      const goal = this.#goal;
      const runs = goal ? await ask('route', { ends: [Space.onMap(place.position), goal] }) : [];
      return runs.length > 0 ? { runs, goal, frames } : { runs: [place], frames };
    };
  }

  /**
   * @param {(ask: RideAsk) => Promise<{runs: RideRun[], goal?: Point, frames?: object[], motion?: object, awaited?: object}>} find
   *   Gives the course, the last point of a route, the frames or the motion to go on from, and a place that is gone.
   */
  #start(find) {
    this.#starting = find;
    this.#ask(async (ask) => {
      const { runs, goal, frames = [], motion, awaited = null } = await find(ask);
      if (awaited && !this.#awaited) this.onDisplaced();
      this.#goal = goal ?? this.#goal;
      this.#awaited = awaited ?? this.#awaited;
      const [run, ...later] = runs;
      if (!run) {
        [this.lanes, this.route, this.#starting] = [[], null, null];
        return;
      }
      const fromM = frames[0]?.atM ?? 0;
      const legs = run.legs.map((leg) => ({ ...leg, startM: leg.startM + fromM, endM: leg.endM + fromM }));
      const route = goal ? { goal, endM: run.endM + fromM, later } : null;
      const lanes = trials.shown.map((trial) => ({ trial, frames: [], widestGapM: 0 }));
      const starts = lanes.map((_, i) => frames[i] ?? frames[0] ?? { atM: 0, motion });
      this.#setSwitches(legs);
      await this.#lengthen(ask, { lanes, legs, route }, starts);
      for (const lane of lanes) lane.atStart = lane.frames[0].motion;
      Object.assign(this, { lanes, legs, route });
      this.#awaited = awaited;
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
