// The values that are being tried, and the one or two trials that they make.

import { say } from 'page/language.js';
import { Refusal, ask, program } from 'page/viewer/ask.js';

/**
 * The scenery in one revision with some values overridden. It never changes: a save or another
 * value makes a new one, so it can be the key of a cache.
 *
 * @typedef {ReadonlyArray<{tracks: number[] | null, uneven: string}> & {revision?: number}} Trial
 */

/**
 * What is tried on one scope (see scope.rs).
 *
 * @typedef {object} Attempt
 * @property {unknown} scope
 * @property {string[]} texts One value, or the two that are compared. An empty one is as saved.
 * @property {Array<object | null>} answers What the program made of each; null for an empty one.
 */

export const trials = (() => {
  const listeners = [];
  const labels = new WeakMap();
  let queue = Promise.resolve();

  /** Changes take turns, since each waits for the program. */
  function inTurn(change) {
    const done = queue.then(change);
    queue = done.catch(() => {});
    return done;
  }

  async function resolve({ scope, texts }) {
    const answerTo = async (uneven) => (uneven ? (await ask('trial', { scope, uneven })).json() : null);
    const answers = await Promise.all(texts.map(answerTo));
    return { scope: answers.find(Boolean).scope, texts, answers };
  }

  function trialOf(attempts, side, revision) {
    const answers = attempts.map(({ answers }) => answers.at(side));
    const overrides = answers.filter(Boolean).map((answer) => answer.override);
    const isSame = (old) => old.revision === revision && JSON.stringify(old) === JSON.stringify(overrides);
    const trial = trials.shown.find(isSame) ?? Object.freeze(Object.assign(overrides, { revision }));
    labels.set(trial, answers.at(-1));
    return trial;
  }

  function show(attempts, revision) {
    const sides = attempts.at(-1)?.texts.length === 2 ? [0, -1] : [0];
    trials.shown = sides.map((side) => trialOf(attempts, side, revision));
    trials.attempts = attempts;
    for (const listener of listeners) listener();
  }

  /** The tracks have new indices now. An attempt whose tracks are gone waits for them to come back. */
  async function findAgain() {
    const { revision } = program;
    const lost = (attempt) => (error) => {
      if (!(error instanceof Refusal)) throw error;
      return { ...attempt, answers: attempt.texts.map(() => null) };
    };
    const attempts = await Promise.all(trials.attempts.map((one) => resolve(one).catch(lost(one))));
    if (revision === program.revision) show(attempts, revision);
  }

  program.addEventListener('revision', () =>
    inTurn(findAgain).catch((error) => error.name === 'AbortError' || reportError(error)),
  );

  return {
    /** @type {Trial[]} One, or the left and the right of a comparison. The map shows the first. */
    shown: [Object.freeze(Object.assign([], { revision: program.revision }))],

    /** @type {Attempt[]} A later one wins. Only the last can be a comparison. */
    attempts: [],

    /**
     * `shown` is new: after a change of the attempts, and after a save, before `data` follows.
     *
     * @param {'change'} event
     * @param {() => void} listener
     */
    on(event, listener) {
      listeners.push(listener);
    },

    /**
     * A caption for a trial's picture.
     *
     * @param {Trial} trial
     */
    label(trial) {
      const answer = labels.get(trial);
      if (answer) return answer.plain ?? answer.switch ?? say('trial-saved');
      return say(trial.length ? 'trial-before' : 'trial-saved');
    },

    /** Tries values on a scope, in place of those that it had. It fails as `ask` does. */
    add: (scope, texts) =>
      inTurn(async () => {
        const { revision } = trials.shown[0];
        const added = await resolve({ scope, texts });
        const isElsewhere = ({ scope }) => JSON.stringify(scope) !== JSON.stringify(added.scope);
        const earlier = trials.attempts.filter((one) => isElsewhere(one) && one.texts[0]);
        const leftOf = (one) => ({ ...one, texts: [one.texts[0]], answers: [one.answers[0]] });
        // It would hide them all.
        const isCovering = added.scope === 'all' && texts.every(Boolean);
        show([...(isCovering ? [] : earlier.map(leftOf)), added], revision);
      }),

    /** @param {Attempt} attempt */
    remove: ({ scope }) =>
      inTurn(() => {
        const others = trials.attempts.filter((one) => JSON.stringify(one.scope) !== JSON.stringify(scope));
        show(others, trials.shown[0].revision);
      }),
  };
})();
