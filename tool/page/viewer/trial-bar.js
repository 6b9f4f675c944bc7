// The bar in which values are tried and compared.

import { byId, copies, element, faint, prose } from 'page/dom.js';
import { say, translate, worded } from 'page/language.js';
import { page } from 'page/seams.js';
import { attributeOf, tracksOf, trials } from 'page/viewer/trials.js';

const said = (tag, key, properties = {}) => {
  const made = element(tag, properties);
  made.dataset.say = key;
  return made;
};
const field = (id) => element('input', { id, autocomplete: 'off', spellcheck: false });

const [value, other] = [field('trial-value'), field('trial-other')];
Object.assign(value.dataset, { sayTitle: 'trial-value-hint', sayLabel: 'trial-value' });
Object.assign(other.dataset, { sayPlaceholder: 'trial-saved', sayLabel: 'trial-other' });
value.placeholder = '18';
const scopes = [
  said('option', 'trial-on-all', { value: 'all' }),
  said('option', 'trial-on-route', { value: 'route' }),
  said('option', 'trial-on-track', { value: 'track' }),
];
const scope = element('select', { id: 'trial-scope' }, ...scopes);
scope.dataset.sayLabel = 'trial-scope';
const [tryIt, compare] = [said('button', 'trial-try'), said('button', 'trial-compare')];
const complaint = element('span', { id: 'trial-error', className: 'error', role: 'alert' });
const list = element('ul', { id: 'trial-list' });
const forms = [
  element('form', {}, element('code', {}, 'uneven'), value, scope, tryIt),
  element('form', {}, compare, other),
];
const bar = element('div', { id: 'trial-bar', role: 'group' }, ...forms, complaint, list);
bar.dataset.sayLabel = 'trial-bar';
byId('notice').before(bar);
translate(document);

/** Why the last attempt came to nothing, as a function that words it. */
let cause = null;

function complain(why) {
  cause = why;
  complaint.replaceChildren(...prose(cause?.() ?? ''));
}

function chosenScope() {
  if (scope.value === 'all') return 'all';
  if (scope.value === 'route') return page.route.every(Boolean) && { route: page.route };
  return page.path?.leg && { track: page.path.track.number };
}

async function attempt(...fields) {
  // An attribute may be pasted whole, or typed with spaces between its fields.
  const texts = fields.map((one) => one.value.trim().replace(/^uneven\s+/i, '').replace(/\s*;\s*/g, ';'));
  const chosen = chosenScope();
  if (!texts.some(Boolean)) return complain(() => say('trial-no-value'));
  if (!chosen) return complain(() => say(scope.value === 'route' ? 'trial-no-route' : 'trial-no-track'));
  try {
    await trials.add(chosen, texts);
    complain(null);
  } catch (error) {
    if (error.name === 'AbortError') complain(() => say('trial-again'));
    else complain(() => worded(error.text ?? error.message));
  }
}

function scopeText(one) {
  const tracks = tracksOf(one);
  if (tracks.length === 0) return say('trial-lost');
  if (one.kind !== 'track') return say(one.kind === 'route' ? 'trial-route-of' : 'trial-all-of', { count: tracks.length });
  return tracks[0].name ? say('trial-named', { name: tracks[0].name }) : say('trial-unnamed');
}

/** The attribute, and that for switches as well where it is written in another way. */
function attributes(answer, hasSwitches) {
  if (!answer) return [say('trial-saved')];
  const copyable = (attribute) => {
    const code = element('code', {}, attribute);
    return [code, copies(element('button', {}), code)];
  };
  const first = attributeOf(answer);
  const differs = hasSwitches && answer.switch !== first;
  return [...copyable(first), ...(differs ? [faint(say('trial-switches')), ...copyable(answer.switch)] : [])];
}

function row(one) {
  const button = (sign, title, onclick) => element('button', { title, ariaLabel: title, onclick }, sign);
  const hasSwitches = tracksOf(one).some(({ kind }) => kind === 'switch');
  const [left, right] = one.answers.map((answer) => attributes(answer, hasSwitches));
  const swap = () => trials.swap(one);
  return element(
    'li',
    {},
    ...left,
    ...(right ? [button('⇄', say('trial-swap'), swap), ...right] : []),
    faint(scopeText(one)),
    button('×', say('trial-remove'), () => trials.remove(one)),
  );
}

function showAttempts() {
  list.replaceChildren(...trials.attempts.map(row));
  complain(cause);
}

forms[0].onsubmit = (event) => (event.preventDefault(), attempt(value));
forms[1].onsubmit = (event) => (event.preventDefault(), attempt(value, other));
bar.oninput = () => complain(null);
page.on('route', (ends) => ends.every(Boolean) && (scope.value = 'route'));
page.on('data', showAttempts);
page.on('language', showAttempts);
trials.on('change', showAttempts);
