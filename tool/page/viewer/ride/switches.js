// Which switch the vehicle comes to, and which way it leads.

import { apart, pointOn, toeOf } from 'page/data.js';

/** @typedef {{points: number[]}} Path */
/** @typedef {{kind: string, paths: [Path, Path]}} Track */

/** The middle of a straight path lies nearer than this to its chord's. */
const STRAIGHT_M = 0.03;

/**
 * Whether a vehicle that runs this way enters a switch at its toe.
 *
 * @param {Track | undefined} track
 * @param {boolean} forward
 */
export const divides = (track, forward) => track?.kind === 'switch' && forward === (toeOf(track) === 0);

/**
 * Where a path of a switch starts, and the way to its other end.
 *
 * @param {Track} track
 * @param {number} path
 */
export function fromToe(track, path) {
  const [point, heel] = [toeOf(track), 1 - toeOf(track)].map((share) => pointOn(track.paths[path], share));
  return { point, heading: [heel[0] - point[0], heel[1] - point[1]] };
}

/**
 * Where a path leads, as seen from the toe and beside the other one.
 *
 * @param {Track} track
 * @param {number} path
 * @returns {'straight' | 'left' | 'right'}
 */
export function sideOf(track, path) {
  const [own, other] = [path, 1 - path].map((index) => {
    const { point, heading: [x, z] } = fromToe(track, index);
    const bendM = apart(pointOn(track.paths[index], 0.5), [point[0] + x / 2, point[1] + z / 2]);
    return { x, z, isStraight: bendM < STRAIGHT_M };
  });
  if (own.isStraight && !other.isStraight) return 'straight';
  return own.x * other.z > own.z * other.x ? 'left' : 'right';
}
