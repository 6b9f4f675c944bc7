// Finds the selection again in other data, and keeps it and the view in the page's address.

import { colourings } from 'page/colourings.js';
import { apart, findings, nearestOn, railTracks } from 'page/data.js';
import { least, pointText, rounded } from 'page/dom.js';
import { FIRST_LANGUAGE, language, messages } from 'page/language.js';

/** How far each end of a track without a name of its own may move, and it is still that track. */
export const MOVED_M = 2;

/**
 * What is selected, in terms that edits elsewhere in the scenery do not change.
 *
 * @typedef {object} Bookmark
 * @property {string} [name] The track's name, if no other track has it.
 * @property {number[]} [ends] The x and z of both ends of its first path.
 * @property {number} [path] The index of the selected path.
 * @property {string} [finding] The finding's key.
 * @property {Point | null} point
 */

const endsOf = ({ paths: [{ points }] }) => [...points.slice(0, 2), ...points.slice(-2)];
const tracksNamed = (name, tracks = railTracks) => (name ? tracks.filter((track) => track.name === name) : []);

/** What tells a track from the other `tracks` of its data. */
export function traitsOf(track, tracks = railTracks) {
  return { name: tracksNamed(track.name, tracks).length === 1 ? track.name : undefined, ends: endsOf(track) };
}

/** @returns {Bookmark} */
export function bookmarkOf({ path, finding, point }) {
  return { ...(path && traitsOf(path.track)), path: path?.index, finding: finding?.key, point };
}

/** The track of that name, wherever it lies now; or else the one that lies where it lay. */
export function trackAt({ name, ends }) {
  if (ends?.length !== 4) return undefined;
  const [start, end] = [ends.slice(0, 2), ends.slice(2)];
  const movedM = (track) => {
    const now = endsOf(track);
    const [first, last] = [now.slice(0, 2), now.slice(2)];
    const reversedM = Math.max(apart(start, last), apart(end, first));
    return Math.min(Math.max(apart(start, first), apart(end, last)), reversedM);
  };
  const named = tracksNamed(name);
  // A track that is gone must not pass for the short one next to it.
  const reachM = Math.min(MOVED_M, apart(start, end) / 2);
  return least(named.length ? named : railTracks.filter((track) => movedM(track) <= reachM), movedM);
}

/** @param {Bookmark} bookmark */
export function selectionAt(bookmark) {
  const track = trackAt(bookmark);
  const path = track && (track.paths[bookmark.path] ?? track.paths[0]);
  const finding = findings.find(({ key }) => key === bookmark.finding);
  if (finding && finding.track === track?.index) return { path, finding, point: finding.point };
  const isLeftBehind = path && bookmark.point && nearestOn(path, bookmark.point).distanceM > MOVED_M;
  return { path, finding: path ? null : finding, point: isLeftBehind ? null : bookmark.point };
}

export function writeAddress(state, view) {
  const fields = {
    x: rounded(view.x, 2),
    z: rounded(view.z, 2),
    scale: view.scale.toPrecision(5),
    colour: state.colouring.key,
    turned: view.isTurned ? 'yes' : null,
    large: state.isMapLarge ? 'map' : null,
    lang: language === FIRST_LANGUAGE ? null : language,
    ...bookmarkOf(state),
    point: state.point && pointText(state.point),
    from: state.route[0] && pointText(state.route[0]),
    to: state.route[1] && pointText(state.route[1]),
  };
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
  history.replaceState(null, '', `#${new URLSearchParams(given)}`.replaceAll('%2C', ','));
}

export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const numbersOf = (key, count) => {
    const values = (fields.get(key) ?? '').split(',').map(parseFloat);
    return values.length === count && values.every((value) => Math.abs(value) < 1e8) ? values : null;
  };
  const [x, z, scale] = ['x', 'z', 'scale'].map((key) => numbersOf(key, 1)?.[0]);
  return {
    sight: [x, z, scale].includes(undefined) ? null : { x, z, scale },
    isTurned: fields.has('turned'),
    isMapLarge: fields.has('large'),
    colouring: colourings.find(({ key }) => key === fields.get('colour')) ?? colourings[0],
    language: Object.keys(messages).find((code) => code === fields.get('lang')) ?? FIRST_LANGUAGE,
    route: [numbersOf('from', 2), numbersOf('to', 2)],
    bookmark: {
      name: fields.get('name'),
      ends: numbersOf('ends', 4),
      path: numbersOf('path', 1)?.[0],
      finding: fields.get('finding'),
      point: numbersOf('point', 2),
    },
  };
}
