// The page's language, and its texts in that language.
//
// Each part keeps its texts in a file whose name ends in `messages.js`, with one call of
// `addMessages`. Markup names a text by `data-say`, or by `data-say-title`, `data-say-label` and
// `data-say-placeholder` for an attribute.

/** @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Message */

const messages = { en: {}, pl: {} };
const SAID_ATTRIBUTES = { title: 'title', label: 'aria-label', placeholder: 'placeholder' };

/** That of `--lang`, or else the first of the browser's that the page has. */
const FIRST_LANGUAGE =
  [document.documentElement.dataset.language, ...navigator.languages]
    .map((tag) => tag.split('-')[0])
    .find((code) => Object.hasOwn(messages, code)) ?? 'en';

let language, plurals;
useLanguage(FIRST_LANGUAGE);

function useLanguage(code) {
  document.documentElement.lang = language = code;
  plurals = new Intl.PluralRules(code);
}

/**
 * Adds texts. `{name}` in one stands for an argument. One with plural forms is an object, such as
 * `{one, other}` in English and `{one, few, many}` in Polish; the argument `count` chooses.
 *
 * @param {{en: Record<string, Message>, pl: Record<string, Message>}} added
 */
function addMessages(added) {
  for (const code in messages) Object.assign(messages[code], added[code]);
  translate(document);
}

/**
 * A text in the page's language.
 *
 * @param {string} key
 * @param {Record<string, string | number>} [args] Numbers are written by `figure`.
 */
function say(key, args = {}) {
  const message = messages[language][key];
  if (message === undefined) throw new Error(`There is no message "${key}".`);
  const text = typeof message === 'string' ? message : message[plurals.select(args.count)];
  return text.replace(/\{(\w+)\}/g, (_, name) =>
    typeof args[name] === 'number' ? figure(args[name]) : args[name],
  );
}

/**
 * A number to read, to a tenth at most. It has a decimal point in any language, as sceneries do.
 *
 * @param {number} value
 * @param {0 | 1} [leastDecimals]
 */
function figure(value, leastDecimals = 0) {
  const tenths = Number(value.toFixed(1));
  return leastDecimals ? tenths.toFixed(1) : String(tenths);
}

/**
 * A text that the program worded.
 *
 * @param {string | {en: string, pl: string}} text
 */
const worded = (text) => (typeof text === 'string' ? text : text[language]);

/**
 * Fills in the texts that markup names, as far as they have been added.
 *
 * @param {ParentNode} root
 */
function translate(root) {
  const fillIn = (name, put) => {
    for (const node of root.querySelectorAll(`[${name}]`)) {
      const key = node.getAttribute(name);
      if (key in messages[language]) put(node, say(key));
    }
  };
  fillIn('data-say', (node, text) => (node.textContent = text));
  for (const [name, attribute] of Object.entries(SAID_ATTRIBUTES)) {
    fillIn(`data-say-${name}`, (node, text) => node.setAttribute(attribute, text));
  }
}
