// Says what the last save or trial has done to the findings, and leads to the new ones.

import { data } from 'page/data.js';
import { byId, element } from 'page/dom.js';
import { language, say, translate } from 'page/language.js';
import { page } from 'page/seams.js';

/** The keys of the findings that are shown. */
let known = null;
/** @type {{time: Date, goneCount: number, added: object[]} | null} */
let change = null;

const text = element('span', { className: 'faint', role: 'status' });
const next = element('button', { id: 'new-findings', hidden: true, onclick: goToNext });
next.dataset.sayTitle = 'changes-new-hint';
const busy = element('span', { id: 'surveying', className: 'faint' });
busy.dataset.say = 'live-surveying';
byId('search').after(element('p', { id: 'changes' }, text, next, busy));
translate(document);

function goToNext() {
  const { added } = change;
  page.goToFinding(added[(added.indexOf(page.finding) + 1) % added.length]);
}

function show() {
  if (!change) return;
  const { time, goneCount, added } = change;
  const parts = [
    time.toLocaleTimeString(language, { hourCycle: 'h23' }),
    goneCount > 0 && say('changes-gone', { count: goneCount }),
    goneCount + added.length === 0 && say('changes-none'),
  ];
  text.textContent = parts.filter(Boolean).join(' · ');
  next.hidden = added.length === 0;
  next.textContent = say('changes-new', { count: added.length });
  next.className = added[0]?.group.severity ?? '';
}

page.on('data', () => {
  const findings = data.groups.flatMap((group) => group.findings);
  const keys = new Set(findings.map(({ key }) => key));
  change = known && {
    time: new Date(),
    goneCount: [...known].filter((key) => !keys.has(key)).length,
    added: findings.filter(({ key }) => !known.has(key)),
  };
  known = keys;
  show();
});
page.on('language', show);
