// Finds the selection again in other data, and keeps it and the view in the page's address.

import { pathOf, worstLosses } from 'page/losses.js';
import { colourings } from 'page/colourings.js';
import { apart, awayFrom, data, findings, nearestOf, nearestOn, railTracks, trackNumbered } from 'page/data.js';
import { least, pointText, rounded } from 'page/dom.js';
import { FIRST_LANGUAGE, language, messages } from 'page/language.js';

/** How far each end of a track without a name of its own may move, and it is still that track. */
export const MOVED_M = 2;
const TWIN_M = 0.05;

/**
 * What is selected, in terms that edits elsewhere in the scenery do not change.
 *
 * @typedef {object} Bookmark
 * @property {number} [number] The track's, in the viewer. The other traits serve after a reload.
 * @property {string} [name] The track's name, if no other track has it.
 * @property {number[]} [ends] The x and z of both ends of its first path.
 * @property {number} [twin] How many tracks with the same ends come before it.
 * @property {number} [path] The index of the selected path.
 * @property {string} [finding] The finding's key.
 * @property {'yes'} [loss] The point is that of a margin.
 * @property {Point | null} point
 */

const endsOf = ({ paths: [{ points }] }) => [...points.slice(0, 2), ...points.slice(-2)];
const tracksNamed = (name) => (name ? railTracks.filter((track) => track.name === name) : []);

/** How far the ends of a track lie from these, whichever way it is entered. */
function movedM(track, ends) {
  const [[start, end], [first, last]] = [ends, endsOf(track)].map((both) => [both.slice(0, 2), both.slice(2)]);
  return Math.min(Math.max(apart(start, first), apart(end, last)), Math.max(apart(start, last), apart(end, first)));
}

/** The tracks that lie where this one does, and itself, in the order of their entries. */
export function twinsOf(track) {
  const ends = endsOf(track);
  const isTwin = (other) => awayFrom(other.paths[0].box, ends) <= TWIN_M && movedM(other, ends) <= TWIN_M;
  return railTracks.filter(isTwin);
}

function traitsOf(track) {
  const name = tracksNamed(track.name).length === 1 ? track.name : undefined;
  return { number: track.number, name, ends: endsOf(track), twin: twinsOf(track).indexOf(track) || undefined };
}

/** @returns {Bookmark} */
export function bookmarkOf({ path, finding, loss, point, awaited }) {
  const picked = { path: path?.index, finding: finding?.key, loss: loss && !finding ? 'yes' : undefined, point };
  return { ...(path && traitsOf(path.track)), ...picked, ...awaited };
}

export const lossSelection = (loss) => ({ path: pathOf(loss), loss, point: loss.point });

export function findingSelection(finding) {
  if (finding.loss) return { ...lossSelection(finding.loss), finding };
  const track = data.tracks[finding.track];
  const own = track?.category === 'rail' ? track.paths : [];
  const path = finding.point ? nearestOf(own, finding.point, Infinity)?.path : own[0];
  return { path, finding, point: finding.point };
}

/** Without a number: the track of that name, wherever it lies now; or else the one that lies where it lay. */
function trackAt({ number, name, ends, twin }) {
  if (number !== undefined) return trackNumbered(number);
  if (ends?.length !== 4) return undefined;
  const named = tracksNamed(name);
  // A track that is gone must not pass for the short one next to it.
  const reachM = Math.min(MOVED_M, apart(ends, ends.slice(2)) / 2);
  const near = named.length ? named : railTracks.filter((track) => movedM(track, ends) <= reachM);
  const nearest = least(near, (track) => movedM(track, ends));
  return (nearest && !named.length && twinsOf(nearest)[twin]) || nearest;
}

/** @param {Bookmark} bookmark What the data lacks of it is `awaited`, as the next save may bring it back. */
export function selectionAt(bookmark) {
  const track = trackAt(bookmark);
  const path = track && (track.paths[bookmark.path] ?? track.paths[0]);
  const finding = findings.find(({ key }) => key === bookmark.finding);
  const awaited = bookmark.ends && !track ? bookmark : finding ? null : { finding: bookmark.finding };
  const found = finding && findingSelection(finding);
  if (found && (finding.loss || found.path?.track === track)) return { ...found, ...(!finding.loss && { path }), awaited };
  const isPicked = (loss) => pathOf(loss) === path && apart(loss.point, bookmark.point) <= MOVED_M;
  const loss = bookmark.loss && bookmark.point && worstLosses().find(isPicked);
  if (loss) return lossSelection(loss);
  const isLeftBehind = path && bookmark.point && nearestOn(path, bookmark.point).distanceM > MOVED_M;
  return { path, finding: path ? null : finding, point: isLeftBehind ? null : bookmark.point, awaited };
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
    number: null,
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
      twin: numbersOf('twin', 1)?.[0],
      path: numbersOf('path', 1)?.[0],
      finding: fields.get('finding'),
      loss: fields.get('loss'),
      point: numbersOf('point', 2),
    },
  };
}
