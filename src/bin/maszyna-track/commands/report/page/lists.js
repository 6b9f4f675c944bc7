// The lists beside the map: findings, buckles, the roughest tracks, and the search.

/** Rows are made this many at a time. */
const ROWS_AT_ONCE = 50;
const ROUGHEST_ROWS = 10;

function listRow(onclick, ...lines) {
  return element('button', { className: 'row', onclick }, ...lines);
}

/** Lists the groups. Returns a function that shows a finding in the list and marks it, or none. */
function listFindings(onPick) {
  const rows = new Map();
  const reveals = new Map();
  const sections = data.groups.map((group) => {
    const list = element('ul', {});
    const more = element('button', {});
    const addRows = () => {
      for (const finding of group.findings.slice(list.children.length, list.children.length + ROWS_AT_ONCE)) {
        const place = sourceOf(finding) + (finding.count > 1 ? `, ${finding.count} times` : '');
        const lines = [
          element('span', {}, ...prose(sentence(finding.message))),
          element('code', { className: 'faint' }, place),
        ];
        if (!finding.point) lines.push(element('code', {}, finding.excerpt));
        rows.set(
          finding,
          finding.point
            ? listRow(() => onPick(finding), ...lines)
            : element('div', { className: 'row' }, ...lines),
        );
        list.append(element('li', {}, rows.get(finding)));
      }
      more.textContent = `Show more (${group.findings.length - list.children.length} left)`;
      more.hidden = list.children.length === group.findings.length;
    };
    more.onclick = addRows;
    addRows();
    const count = element(
      'span',
      { className: `count ${group.severity}` },
      counted(group.findings.length, group.severity),
    );
    const section = element(
      'details',
      { open: group.findings.length <= 3 },
      element('summary', {}, ...prose(sentence(group.title)), count),
      element('p', { className: 'advice' }, ...prose(sentence(group.advice))),
      list,
      more,
    );
    reveals.set(group, (finding) => {
      while (!rows.has(finding)) addRows();
      section.open = true;
    });
    return section;
  });
  byId('findings').replaceChildren(...(sections.length ? sections : [faint('Nothing to mend.')]));

  return (finding) => {
    document.querySelector('.row[aria-current]')?.removeAttribute('aria-current');
    if (!finding) return;
    reveals.get(finding.group)(finding);
    rows.get(finding).ariaCurrent = 'true';
    // Where the list lies under the map, scrolling to it would take the map out of sight.
    if (document.documentElement.scrollHeight <= innerHeight)
      rows.get(finding).scrollIntoView({ block: 'nearest' });
  };
}

function listRoughest(onPath) {
  const shareOfLimit = ({ leg }) => (leg ? leg.peaksMm[0] / leg.limitsMm[0][1] : 0);
  const roughest = rails.filter(shareOfLimit).sort((a, b) => shareOfLimit(b) - shareOfLimit(a));
  const row = (path) => {
    const { peaksMm, limitsMm, kmh } = path.leg;
    const figures = `vertical ${peaksMm[0].toFixed(1)} mm, limit ${rounded(limitsMm[0][1])} at ${rounded(kmh)} km/h`;
    return listRow(
      () => onPath(path),
      element('span', {}, path.track.name || sourceOf(path.track)),
      faint(figures),
    );
  };
  byId('roughest').hidden = !roughest.length;
  byId('roughest-rows').replaceChildren(
    ...roughest.slice(0, ROUGHEST_ROWS).map((path) => element('li', {}, row(path))),
  );
}

function listBuckles(onPath) {
  const buckled = rails.filter((path) => path.buckle);
  const row = (path) =>
    listRow(
      () => onPath(path),
      element('span', {}, path.track.name || sourceOf(path.track)),
      faint(buckleText(path.buckle)),
    );
  byId('buckles').hidden = !buckled.length;
  byId('buckle-rows').replaceChildren(...buckled.map((path) => element('li', {}, row(path))));
}

/** The railway tracks that a search asks for: by part of a name, or by any line of an entry. */
function tracksMatching(wanted) {
  const tracks = data.tracks.filter((track) => track?.category === 'rail');
  const [, file, line] = wanted.match(/^(.*):(\d+)$/) ?? [];
  const holdsLine = (track) =>
    track.line <= line && line <= track.lastLine && data.files[track.file].toLowerCase().endsWith(file);
  const isExact = (track) => track.name.toLowerCase() === wanted;
  const found = tracks.filter((track) => track.name.toLowerCase().includes(wanted) || holdsLine(track));
  return found.sort((a, b) => isExact(b) - isExact(a));
}

function offerSearch({ onPath, onPoint }) {
  const [search, matches] = [byId('search'), byId('matches')];
  search.oninput = () => {
    const wanted = search.value.trim().toLowerCase();
    const tracks = wanted ? tracksMatching(wanted) : [];
    const rows = tracks
      .slice(0, ROWS_AT_ONCE)
      .map((track) =>
        listRow(
          () => onPath(track.paths[0]),
          element('span', {}, nameOf(track)),
          element('code', { className: 'faint' }, sourceOf(track)),
        ),
      );
    const point = wanted
      .match(/^(-?\d{1,8}(?:\.\d+)?)\s*,\s*(-?\d{1,8}(?:\.\d+)?)$/)
      ?.slice(1)
      .map(Number);
    if (point) rows.unshift(listRow(() => onPoint(point), `Go to ${pointText(point)}`));
    if (tracks.length > ROWS_AT_ONCE) rows.push(faint(`and ${tracks.length - ROWS_AT_ONCE} more`));
    if (!rows.length) rows.push(faint('No track matches.'));
    matches.replaceChildren(...rows.map((row) => element('li', {}, row)));
    matches.hidden = !wanted;
  };
  search.onkeydown = (event) => {
    if (event.key === 'Enter') matches.querySelector('button')?.click();
  };
}
