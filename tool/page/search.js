// The search for a name, a line of a file, or a point.

import { data, findings, nameOf, railTracks, sourceOf, wires } from 'page/data.js';
import { byId, element, faint, pointText } from 'page/dom.js';
import { titleOf } from 'page/facts.js';
import { say } from 'page/language.js';
import { readPoint } from 'page/point.js';
import { ROWS_AT_ONCE, listRow, stepThroughRows } from 'page/lists.js';

/** A line, with or without a file before it and a column after it, as editors and `check` give it. */
const LINE_PATTERN = /^(?:(.*?):)?(\d+)(?::\d+)?:?$/;

/** The folders and the name in a path, from the name back, as Windows would compare them. */
const partsOf = (file) =>
  file
    .toLowerCase()
    .split(/[\\/]/)
    .filter((part) => !/^\.{0,2}$/.test(part))
    .reverse();

/** The files that a path may mean: one of the two ends in the other, and no file agrees for longer. */
function filesMatching(wanted) {
  const asked = partsOf(wanted);
  const agreement = (file) => {
    const parts = partsOf(file).slice(0, asked.length);
    return parts.every((part, i) => part === asked[i]) ? parts.length : -1;
  };
  const originals = new Map(data.copies);
  const files = Object.entries(data.files).flatMap(([index, file]) => [[index, file], [index, originals.get(file) ?? file]]);
  const best = files.reduce((most, [, file]) => Math.max(most, agreement(file)), 0);
  return new Set(files.filter(([, file]) => agreement(file) === best).map(([index]) => Number(index)));
}

/** What stands on a line: tracks, wires and findings. A wire with findings is shown by them. */
function entriesAt(wanted) {
  const [, file = '', line] = wanted.replaceAll('"', '').match(LINE_PATTERN) ?? [];
  if (!line) return { tracks: [], findings: [], wires: [] };
  const files = filesMatching(file);
  const holdsLine = (entry) =>
    files.has(entry.file) && entry.line <= line && line <= (entry.lastLine ?? entry.line);
  const isIn = (wire, { file, line }) => file === wire.file && wire.line <= line && line <= wire.lastLine;
  const held = wires.filter(holdsLine);
  const found = findings.filter((finding) => holdsLine(finding) || held.some((wire) => isIn(wire, finding)));
  return {
    tracks: railTracks.filter(holdsLine),
    findings: found,
    wires: held.filter((wire) => !found.some((finding) => isIn(wire, finding))),
  };
}

/** The matches, the likeliest first. Each has a `title`, a `go`, and perhaps an `entry` in a file. */
function matchesOf(wanted, { onPath, onFinding, onPoint }) {
  const point = readPoint(wanted);
  const atLine = entriesAt(wanted);
  const named = railTracks.filter((track) => track.name.toLowerCase().includes(wanted));
  const exact = named.filter((track) => track.name.toLowerCase() === wanted);
  const ofTrack = (track) => ({ title: [nameOf(track)], entry: track, go: () => onPath(track.paths[0]) });
  const found = [...atLine.findings, ...findings.filter(({ key }) => key.toLowerCase() === wanted)];
  const first = new Set([...exact, ...atLine.tracks]);
  return [
    ...(point ? [{ title: [say('go-to', { point: pointText(point) })], go: () => onPoint(point) }] : []),
    ...[...first].map(ofTrack),
    ...found.map((entry) => ({ title: titleOf(entry.group), entry, go: () => onFinding(entry) })),
    ...atLine.wires.map((entry) => ({ title: [say('wire')], entry, go: () => onPoint(entry.point) })),
    ...named.filter((track) => !first.has(track)).map(ofTrack),
  ];
}

/** `actions.onLeave` takes the focus when the search is over. Returns a function that searches again. */
export function offerSearch(actions) {
  const [search, list] = [byId('search'), byId('matches')];
  const show = () => {
    const wanted = search.value.trim().replace(/^`(.+)`$/, '$1').toLowerCase();
    const matches = wanted ? matchesOf(wanted, actions) : [];
    const rows = matches.slice(0, ROWS_AT_ONCE).map(({ title, entry, go }) => {
      const onclick = () => {
        go();
        actions.onLeave();
      };
      return listRow(onclick, title, entry ? [element('code', { className: 'faint' }, sourceOf(entry))] : []);
    });
    if (matches.length > ROWS_AT_ONCE) rows.push(faint(say('and-more', { count: matches.length - ROWS_AT_ONCE })));
    if (!rows.length) rows.push(faint(say('no-match')));
    list.replaceChildren(...rows.map((row) => element('li', {}, row)));
    list.hidden = !wanted;
  };
  search.oninput = () => {
    show();
    byId('lists').scrollTop = 0;
  };
  search.onfocus = () => search.select();
  search.onkeydown = (event) => {
    const action = {
      Enter: () => list.querySelector('button')?.click(),
      ArrowDown: () => stepThroughRows(1),
      Escape: () => {
        search.value = '';
        show();
        actions.onLeave();
      },
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };
  return show;
}
