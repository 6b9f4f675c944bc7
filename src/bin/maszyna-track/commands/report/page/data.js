// The scenery as the program wrote it, with the references filled in.
//
// The page's scripts are joined in the order given in page.rs, and share one scope.

const data = JSON.parse(document.getElementById('data').textContent);

/** Every path of every track: the things that are drawn and picked. */
const paths = [];

for (const line of data.lines) line.paths = [];
for (const track of data.tracks.filter(Boolean)) {
  track.findings = [];
  track.paths.forEach((path, index) => {
    Object.assign(path, { track, index, id: paths.length, box: boxOf(path.points) });
    paths.push(path);
    if (path.leg) data.lines[path.leg.line].paths.push(path);
  });
}
for (const line of data.lines) line.paths.sort((a, b) => a.leg.order - b.leg.order);

/** Errors first. */
const findings = data.groups.flatMap((group) =>
  group.findings.map((finding) => Object.assign(finding, { group })),
);
for (const finding of findings) data.tracks[finding.track]?.findings.push(finding);

const rails = paths.filter((path) => path.track.category === 'rail');

/** The bounds of a flat list of x and z. */
function boxOf(points) {
  const box = { minX: Infinity, maxX: -Infinity, minZ: Infinity, maxZ: -Infinity };
  for (let i = 0; i < points.length; i += 2) {
    box.minX = Math.min(box.minX, points[i]);
    box.maxX = Math.max(box.maxX, points[i]);
    box.minZ = Math.min(box.minZ, points[i + 1]);
    box.maxZ = Math.max(box.maxZ, points[i + 1]);
  }
  return box;
}

const sourceOf = (entry) => `${data.files[entry.file]}:${entry.line}`;
const nameOf = (track) => track.name || `unnamed ${track.kind}`;
const lengthOf = (list) => list.reduce((sum, path) => sum + path.lengthM, 0);

/** The x and z at a share of a path's length. Its points are evenly spaced. */
function pointOn({ points }, share) {
  const pieces = points.length / 2 - 1;
  const along = clamp(share, 0, 1) * pieces;
  const piece = Math.min(Math.floor(along), pieces - 1);
  return [0, 1].map((axis) => {
    const start = points[2 * piece + axis];
    return start + (points[2 * piece + 2 + axis] - start) * (along - piece);
  });
}

/** The path at a distance along a line, and the point there. */
function placeOnLine(line, atM) {
  const path = line.paths.findLast(({ leg }) => leg.startM <= atM) ?? line.paths[0];
  const share = (atM - path.leg.startM) / (path.lengthM || 1);
  return { path, point: pointOn(path, path.leg.forward ? share : 1 - share) };
}

/** A line's samples in millimetres: for each parameter, one trace or one for each rail. */
function tracesOf(line) {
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
