// The page's language, and its texts in that language.
//
// The texts are those of messages/*/page.ftl and viewer.ftl, as messages/page.rs hands them over. Markup
// names one by `data-say`, or by `data-say-title`, `data-say-label` and `data-say-placeholder` for an attribute.

export const messages = JSON.parse(document.getElementById('texts').textContent);
const SAID_ATTRIBUTES = { title: 'title', label: 'aria-label', placeholder: 'placeholder' };

/** That of `--lang`, or else the first of the browser's that the page has. */
export const FIRST_LANGUAGE =
  [document.documentElement.dataset.language, ...navigator.languages]
    .map((tag) => tag.split('-')[0])
    .find((code) => Object.hasOwn(messages, code)) ?? 'en';

export let language, plurals;
useLanguage(FIRST_LANGUAGE);

export function useLanguage(code) {
  document.documentElement.lang = language = code;
  plurals = new Intl.PluralRules(code);
}

/**
 * A text in the page's language.
 *
 * @param {string} key
 * @param {Record<string, string | number>} [args] Numbers are written by `figure`.
 */
export function say(key, args = {}) {
  const message = messages[language][key];
  if (message === undefined) throw new Error(`There is no message "${key}".`);
  const format = (part) => {
    if (typeof part === 'string') return part;
    const [name, variants] = part;
    const value = args[name];
    if (value === undefined) throw new Error(`The message "${key}" lacks its "${name}".`);
    if (variants) return (variants[value] ?? variants[plurals.select(value)] ?? variants['*']).map(format).join('');
    return typeof value === 'number' ? figure(value) : value;
  };
  return message.map(format).join('');
}

/**
 * A number to read, to a tenth at most. It has a decimal point in any language, as sceneries do.
 *
 * @param {number} value
 * @param {0 | 1} [leastDecimals]
 */
export function figure(value, leastDecimals = 0) {
  const tenths = Number(value.toFixed(1));
  return leastDecimals ? tenths.toFixed(1) : String(tenths);
}

/**
 * A text that the program worded.
 *
 * @param {string | {en: string, pl: string}} text
 */
export const worded = (text) => (typeof text === 'string' ? text : text[language]);

/**
 * Fills in the texts that markup names.
 *
 * @param {ParentNode} root
 */
export function translate(root) {
  const fillIn = (name, put) => {
    for (const node of root.querySelectorAll(`[${name}]`)) put(node, say(node.getAttribute(name)));
  };
  fillIn('data-say', (node, text) => (node.textContent = text));
  for (const [name, attribute] of Object.entries(SAID_ATTRIBUTES)) {
    fillIn(`data-say-${name}`, (node, text) => node.setAttribute(attribute, text));
  }
}
