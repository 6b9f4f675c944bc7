// Keeps the page up to date with the files and the trial, and says when it cannot.

import { data } from 'page/data.js';
import { byId, element } from 'page/dom.js';
import { say, worded } from 'page/language.js';
import { page } from 'page/seams.js';
import { Refusal, ask, post, program } from 'page/viewer/ask.js';
import { listen } from 'page/viewer/news.js';
import { trials } from 'page/viewer/trials.js';

let news = { damage: null };
let hasEnded = false;
/** The trial that the map shows or waits for, how to give that up, and why it has failed. */
let surveyed, surveying, refusal;
/** The trial that the map shows, and those of its lines whose charts were asked for last. */
let mapped, charted;
const KEPT_CHARTS = 4;

const anyway = element('button', { id: 'show-anyway', hidden: true, onclick: () => post('show-anyway', null) });
byId('notice').after(anyway);

function noticeText() {
  if (hasEnded) return say('live-ended');
  if (!news.damage) return refusal && say('live-unsurveyed', { message: worded(refusal.text) });
  const { kind, place, message = '' } = news.damage;
  const cause = {
    unreadable: () => worded(message),
    flawed: () => `${place}: ${worded(message)}`,
    empty: () => say('live-empty', { place }),
    cut: () => say('live-cut', { place }),
  }[kind]();
  return say('live-damaged', { cause });
}

function showState() {
  page.notice(noticeText() ?? null);
  anyway.hidden = hasEnded || !news.canShow;
  anyway.textContent = say('live-anyway');
}

async function survey() {
  const [trial] = trials.shown;
  if (trial === surveyed) return;
  surveying?.abort();
  [surveyed, surveying] = [trial, new AbortController()];
  const { signal } = surveying;
  document.body.classList.add('surveying');
  try {
    const fresh = await (await ask('data', null, trial, signal)).json();
    signal.throwIfAborted();
    [mapped, charted] = [trial, []];
    page.replace({ ...fresh, revision: trial.revision });
    performance.mark('data');
    refusal = null;
  } catch (error) {
    if (error.name === 'AbortError') return;
    if (!(error instanceof Refusal)) throw error;
    refusal = error;
  }
  document.body.classList.remove('surveying');
  showState();
}

async function fetchChart(line) {
  const lines = charted;
  if (lines.includes(line)) return;
  if (lines.push(line) > KEPT_CHARTS) page.setChart(lines.shift(), null);
  try {
    const written = await (await ask('chart', data.lines.indexOf(line), mapped)).json();
    if (lines.includes(line)) page.setChart(line, written);
    performance.mark('chart');
  } catch (error) {
    if (error.name !== 'AbortError') throw error;
  }
}

function takeNews(latest) {
  news = latest;
  showState();
  if (news.revision <= program.revision) return;
  program.revision = news.revision;
  program.dispatchEvent(new Event('revision'));
}

program.addEventListener('end', () => {
  hasEnded = true;
  document.body.classList.remove('surveying');
  showState();
});
trials.on('change', survey);
page.on('chart', fetchChart);
page.on('language', showState);
survey();
listen(takeNews);
