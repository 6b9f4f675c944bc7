// The lists beside the map: the findings, and the tracks that stand out.

import { marginOf } from 'page/colourings.js';
import { NO_DATA, SEVERITIES, buckleOn, data, rails, sourceOf, tally } from 'page/data.js';
import { byId, element, faint, prose, sentence } from 'page/dom.js';
import { buckleText, placeOf, tallyText, titleOf } from 'page/facts.js';
import { figure, say, worded } from 'page/language.js';
import { cutsCurrent, lossText, pathOf, worstLosses } from 'page/losses.js';

/** Rows are made this many at a time. */
export const ROWS_AT_ONCE = 50;
const RANKED_ROWS = 10;
/** A kind with no more findings than this starts unfolded. */
const FEW_FINDINGS = 3;

/** Each of `lines` is a list of nodes and texts. */
export function listRow(onclick, ...lines) {
  return element('button', { className: 'row', onclick }, ...lines.map((line) => element('span', {}, ...line)));
}

/** Moves the focus to the next row or the one before, and from the first back to the search. */
export function stepThroughRows(step) {
  const stops = [...document.querySelectorAll('#search, #lists summary, #lists .row')];
  const shown = stops.filter((stop) => stop.matches('summary') || !stop.closest('[hidden], details:not([open])'));
  shown[shown.indexOf(document.activeElement) + step]?.focus();
}

/** The findings, under one heading for each kind. What the reader has unfolded stays so. */
export class FindingList {
  #onPick;
  /** By the kind's code. */
  #isOpen = new Map();
  /** How many rows the reader has asked for, by the group's code, severity and advice. */
  #asked = new Map();
  #rows;
  /** For each group, a function that makes the row of one of its findings. */
  #reveals;

  constructor(onPick) {
    this.#onPick = onPick;
  }

  show() {
    [this.#rows, this.#reveals] = [new Map(), new Map()];
    const codes = new Set(data.groups.map(({ code }) => code));
    const parts = [...codes].map((code) => this.#section(data.groups.filter((group) => group.code === code)));
    if (!rails.length) parts.unshift(element('p', { className: 'warning' }, ...prose(say('no-tracks'))));
    if (!parts.length) parts.push(faint(say('nothing-to-mend')));
    byId('findings').replaceChildren(...(data === NO_DATA ? [] : parts));
  }

  /** Marks a finding, or none. If `isNew`, it is also brought into sight. */
  mark(finding, isNew) {
    document.querySelector('.row[aria-current]')?.removeAttribute('aria-current');
    if (!finding) return;
    this.#reveals.get(finding.group)(finding);
    const row = this.#rows.get(finding);
    row.ariaCurrent = 'true';
    if (!isNew) return;
    row.closest('details').open = true;
    // Where the list lies under the map, scrolling to it would take the map out of sight.
    if (document.documentElement.scrollHeight <= innerHeight) row.scrollIntoView({ block: 'nearest' });
  }

  #section(groups) {
    const [{ code }, all] = [groups[0], groups.flatMap((group) => group.findings)];
    const counts = SEVERITIES.filter((severity) => tally(all, severity)).map((severity) =>
      element('span', { className: `count ${severity}` }, tallyText(all, severity)),
    );
    const section = element(
      'details',
      { open: this.#isOpen.get(code) ?? all.length <= FEW_FINDINGS },
      element('summary', {}, ...titleOf(groups[0]), ...counts.flatMap((count) => [' ', count])),
      ...groups.flatMap((group) => this.#group(group)),
    );
    section.ontoggle = () => this.#isOpen.set(code, section.open);
    return section;
  }

  #group(group) {
    const key = JSON.stringify([group.code, group.severity, group.advice]);
    const [list, more] = [element('ul', { className: `of-${group.severity}` }), element('button', {})];
    const fillTo = (count) => {
      list.append(...group.findings.slice(list.children.length, count).map((finding) => this.#item(finding)));
      more.textContent = say('show-more', { count: group.findings.length - list.children.length });
      more.hidden = count >= group.findings.length;
      this.#asked.set(key, count);
    };
    more.onclick = () => fillTo(list.children.length + ROWS_AT_ONCE);
    fillTo(this.#asked.get(key) ?? ROWS_AT_ONCE);
    this.#reveals.set(group, (finding) => {
      while (!this.#rows.has(finding)) more.onclick();
    });
    return [element('p', { className: 'advice' }, ...prose(sentence(worded(group.advice)))), list, more];
  }

  #item(finding) {
    const lines = [prose(sentence(worded(finding.message)))];
    if (finding.excerpt) lines.push([element('code', { className: 'excerpt' }, finding.excerpt)]);
    const row = listRow(() => this.#onPick(finding), ...lines);
    this.#rows.set(finding, row);
    return element('li', {}, row, placeOf(finding));
  }
}

function listTracks(id, list, describe, onPick, trackOf = (path) => path.track) {
  const row = (item) =>
    listRow(() => onPick(item), [trackOf(item).name || sourceOf(trackOf(item))], [faint(describe(item))]);
  byId(id).hidden = !list.length;
  byId(id).lastElementChild.replaceChildren(...list.map((item) => element('li', {}, row(item))));
}

/** The paths that score highest, of those that score at all. */
const ranked = (score) =>
  rails
    .filter((path) => path.leg && score(path) > 0)
    .sort((a, b) => score(b) - score(a))
    .slice(0, RANKED_ROWS);

export function listOutstanding(onPath, onLoss) {
  const buckled = rails.filter((path) => path.buckle);
  listTracks('buckles', buckled, (path) => buckleText(path.buckle), (path) => onPath(path, buckleOn(path)));

  const roughest = ranked(({ leg }) => leg.peaksMm[0] / leg.limitsMm[0][1]);
  const roughness = ({ leg }) =>
    say('roughness', { peak: figure(leg.peaksMm[0], 1), limit: leg.limitsMm[0][1], kmh: leg.kmh });
  listTracks('roughest', roughest, roughness, onPath);

  byId('by-nature').hidden = !rails.some(({ leg }) => data.byNature.some((isSo, i) => isSo && leg?.isOver[i]));

  const margin = (loss) =>
    cutsCurrent(loss)
      ? say('no-margin', { loss: lossText(loss), kmh: loss.kmh })
      : say('margin', { mm: marginOf(loss), kmh: loss.kmh });
  listTracks('margins', worstLosses().slice(0, RANKED_ROWS), margin, onLoss, (loss) => pathOf(loss).track);
}
