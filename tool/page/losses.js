// Where a pantograph leaves the wire: the words and the marks that every part of the page uses.

import { data, pointOn, railTracks } from 'page/data.js';
import { distance, rounded } from 'page/dom.js';
import { say } from 'page/language.js';

/**
 * `LossData` of report/pantograph.rs.
 *
 * @typedef {object} Loss
 * @property {'gap' | 'step' | 'hole' | 'stray' | 'broken'} kind
 * @property {'harmless' | 'brief' | 'trips'} verdict
 * @property {number} gapMm
 * @property {number} cutS
 * @property {number} holeM
 * @property {number} track An index of `data.tracks`.
 * @property {number} path
 * @property {number} sM
 * @property {[number, number]} point
 * @property {boolean} forward
 * @property {number} kmh
 */

const VERDICTS = ['harmless', 'brief', 'trips'];

/** @param {Loss | null | undefined} loss */
export const cutsCurrent = (loss) => Boolean(loss && loss.verdict !== 'harmless');

/** @param {Loss} loss */
export const pathOf = (loss) => /** @type {any} */ (data.tracks[loss.track]).paths[loss.path];

/**
 * The way in which a train meets it, as x and z.
 *
 * @param {Loss} loss
 */
export function headingOf(loss) {
  const path = pathOf(loss);
  const [from, to] = [-1, 1].map((m) => pointOn(path, (loss.sM + (loss.forward ? m : -m)) / path.lengthM));
  return [to[0] - from[0], to[1] - from[1]];
}

/**
 * Each track's worst, the worst of all first. One that touches several tracks is there once.
 *
 * @returns {Loss[]}
 */
export function worstLosses() {
  /** @type {Loss[]} */
  const all = railTracks.flatMap((/** @type {any} */ track) => track.pantograph?.worst ?? []);
  const once = new Map(all.map((loss) => [String([loss.point, loss.forward, loss.gapMm]), loss]));
  /** @param {Loss} loss */
  const rank = (loss) => VERDICTS.indexOf(loss.verdict) + Number(loss.kind === 'broken');
  return [...once.values()].sort((a, b) => rank(b) - rank(a) || b.holeM - a.holeM || b.gapMm - a.gapMm);
}

/**
 * One that cuts the current is given in whole millimetres, as its finding gives it.
 *
 * @param {Loss} loss
 */
const gapText = (loss) => rounded(loss.gapMm, cutsCurrent(loss) ? 0 : 1);

/** @param {Loss} loss */
export function lossText(loss) {
  const kind = loss.kind === 'stray' && !loss.holeM ? 'stray-gap' : loss.kind;
  return say('loss', { kind, mm: gapText(loss), length: distance(loss.holeM) });
}

/**
 * The few letters beside its mark.
 *
 * @param {Loss} loss
 */
export function lossLabel(loss) {
  if (loss.kind === 'broken') return say('loss-broken');
  return loss.holeM ? distance(loss.holeM) : `${gapText(loss)} mm`;
}
