// The scenery as the program wrote it, with the references filled in.

import { clamp, least } from 'page/dom.js';
import { emit } from 'page/events.js';
import { say } from 'page/language.js';

/** @typedef {[number, number]} Point The x and z of a place in the scenery. */
/** @typedef {object} Path `PathData` of data.rs, with its `track`, its `index` in that, and its `box`. */

export const NO_DATA = { files: {}, tracks: [], wires: [], copies: [], byNature: [], lines: [], groups: [] };
export const SEVERITIES = ['error', 'warning'];

export let data = NO_DATA;
/** The paths of railway track, which can be picked, and those of roads and rivers. */
export let [rails, surroundings] = [[], []];
export let railTracks = [];
export let wires = [];
/** Errors first. */
export let findings = [];
let byNumber = new Map();

/** The track with a number of the viewer's, which lasts from save to save, unless it is gone. */
export const trackNumbered = (number) => byNumber.get(number);

export function adopt(written) {
  data = written;
  const paths = [];
  for (const line of data.lines) line.paths = [];
  data.tracks.forEach((track, index) => {
    if (!track) return;
    Object.assign(track, { index, number: data.numbers?.[index], findings: [] });
    track.paths.forEach((path, index) => {
      paths.push(Object.assign(path, { track, index, box: boxOf(path.points) }));
      if (path.leg) data.lines[path.leg.line].paths[path.leg.order] = path;
    });
  });
  rails = paths.filter(({ track }) => track.category === 'rail');
  surroundings = paths.filter(({ track }) => track.category !== 'rail');
  railTracks = data.tracks.filter((track) => track?.category === 'rail');
  byNumber = new Map(railTracks.map((track) => [track.number, track]));
  wires = data.wires.map(([file, line, lastLine, point]) => ({ file, line, lastLine, point }));
  findings = data.groups.flatMap((group) => group.findings.map((finding) => Object.assign(finding, { group })));
  for (const finding of findings) data.tracks[finding.track]?.findings.push(finding);
}

/** The bounds of a flat list of x and z. */
export function boxOf(points) {
  const box = { minX: Infinity, maxX: -Infinity, minZ: Infinity, maxZ: -Infinity };
  for (let i = 0; i < points.length; i += 2) {
    box.minX = Math.min(box.minX, points[i]);
    box.maxX = Math.max(box.maxX, points[i]);
    box.minZ = Math.min(box.minZ, points[i + 1]);
    box.maxZ = Math.max(box.maxZ, points[i + 1]);
  }
  return box;
}

/** The bounds of all track, or of the roads and rivers if there is no track. */
export function wholeBox() {
  const boxes = (rails.length ? rails : surroundings).map(({ box }) => box);
  const corners = boxes.flatMap((box) => [box.minX, box.minZ, box.maxX, box.maxZ]);
  return boxOf(corners.length ? corners : [-50, -50, 50, 50]);
}

/** How far a point lies outside a box, on the axis where that is further. */
export const awayFrom = (box, [x, z]) => Math.max(box.minX - x, x - box.maxX, box.minZ - z, z - box.maxZ);
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const tally = (list, severity) => list.filter(({ group }) => group.severity === severity).length;
export const sourceOf = (entry) => `${data.files[entry.file]}:${entry.line}`;
export const nameOf = (track) => track.name || say('unnamed', { kind: say(`kind-${track.kind}`) });
export const lengthOf = (list) => list.reduce((sum, path) => sum + path.lengthM, 0);

/** The x and z at a share of a path's length. Its points are evenly spaced. */
export function pointOn({ points }, share) {
  const pieces = points.length / 2 - 1;
  const along = clamp(share, 0, 1) * pieces;
  const piece = Math.min(Math.floor(along), pieces - 1);
  return [0, 1].map((axis) => {
    const start = points[2 * piece + axis];
    return start + (points[2 * piece + 2 + axis] - start) * (along - piece);
  });
}

export const buckleOn = (path) => pointOn(path, path.buckle.centreM / path.lengthM);

/** The place on a path that is nearest to a point, with the share of its length at which it lies. */
export function nearestOn(path, [x, z]) {
  const { points } = path;
  let nearest = { distanceM: Infinity };
  for (let i = 0; i + 2 < points.length; i += 2) {
    const [alongX, alongZ] = [points[i + 2] - points[i], points[i + 3] - points[i + 1]];
    const ahead = (x - points[i]) * alongX + (z - points[i + 1]) * alongZ;
    const part = clamp(ahead / (alongX ** 2 + alongZ ** 2 || 1), 0, 1);
    const point = [points[i] + alongX * part, points[i + 1] + alongZ * part];
    const distanceM = apart(point, [x, z]);
    if (distanceM < nearest.distanceM) {
      nearest = { path, point, distanceM, share: (i / 2 + part) / (points.length / 2 - 1) };
    }
  }
  return nearest;
}

/** The nearest place on any of some paths, if one is within reach. */
export function nearestOf(list, point, reachM) {
  const places = list.filter(({ box }) => awayFrom(box, point) <= reachM).map((path) => nearestOn(path, point));
  return least(
    places.filter(({ distanceM }) => distanceM <= reachM),
    ({ distanceM }) => distanceM,
  );
}

/** The share of a switch's first path at which its toe lies: 0, unless it was entered heel first. */
export function toeOf({ paths: [first, second] }) {
  const [atStart, atEnd] = [0, 1].map((share) => apart(pointOn(first, share), pointOn(second, share)));
  return atEnd < atStart ? 1 : 0;
}

/** The path at a distance along a line, and the point there. */
export function placeOnLine(line, atM) {
  const path = line.paths.findLast(({ leg }) => leg.startM <= atM) ?? line.paths[0];
  const share = (atM - path.leg.startM) / (path.lengthM || 1);
  return { path, point: pointOn(path, path.leg.forward ? share : 1 - share) };
}

/** A line's samples in millimetres: for each parameter, one trace or one for each rail. */
export function tracesOf(line) {
  if (!line.traces) {
    emit('chart', line);
    return data.parameters.map(() => []);
  }
  line.decoded ??= line.traces.map((texts) => texts.map((text) => decodeTrace(text, line.samples)));
  return line.decoded;
}

/** Undoes `encode` in trace.rs. */
function decodeTrace(text, count) {
  const samples = new Float32Array(count);
  let [index, value, slope, number, shift] = [0, 0, 0, 0, 0];
  for (const letter of text) {
    const digit = data.traceDigits.indexOf(letter);
    number |= (digit & 31) << shift;
    shift += 5;
    if (digit < 32) {
      slope += (number >>> 1) ^ -(number & 1);
      value += slope;
      samples[index++] = value / data.traceUnitsPerMm;
      number = shift = 0;
    }
  }
  return samples;
}
