// The values that are being tried, and the one or two trials that they make.

import { railTracks, trackNumbered } from 'page/data.js';
import { say } from 'page/language.js';
import { ask, program } from 'page/viewer/ask.js';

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
 * @property {'all' | 'route' | 'track'} kind
 * @property {number[] | null} tracks Their numbers, or null for all.
 * @property {string[]} texts One value, or the two that are compared. An empty one is as saved.
 * @property {Array<object | null>} answers What the program made of each; null for an empty one.
 */

/** The attribute of one of an attempt's answers, with its fields as they were typed. */
export const attributeOf = (answer) => (answer.override.isForSwitches ? answer.switch : answer.plain);

/** Those of an attempt's tracks that the data has. */
export const tracksOf = ({ tracks }) =>
  (tracks?.map(trackNumbered) ?? railTracks).filter((track) => track?.paths[0].leg);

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

  const isCompared = ({ texts }) => texts.length === 2;
  const breadthOf = ({ tracks }) => tracks?.length ?? Number.MAX_SAFE_INTEGER;
  const keyOf = ({ tracks }) => String(tracks?.toSorted());

  function trialOf(attempts, side, revision) {
    const overrides = attempts.flatMap(({ answers }) => answers.at(side)?.override ?? []);
    const isSame = (old) => old.revision === revision && JSON.stringify(old) === JSON.stringify(overrides);
    const trial = trials.shown.find(isSame) ?? Object.freeze(Object.assign(overrides, { revision }));
    labels.set(trial, (attempts.find(isCompared) ?? attempts.at(-1))?.answers.at(side));
    return trial;
  }

  function show(attempts) {
    trials.attempts = attempts.toSorted((a, b) => breadthOf(b) - breadthOf(a));
    const sides = attempts.some(isCompared) ? [0, -1] : [0];
    trials.shown = sides.map((side) => trialOf(trials.attempts, side, program.revision));
    for (const listener of listeners) listener();
  }

  program.addEventListener('revision', () => show(trials.attempts));

  return {
    /** @type {Trial[]} One, or the left and the right of a comparison. The map shows the first. */
    shown: [Object.freeze(Object.assign([], { revision: program.revision }))],

    /** @type {Attempt[]} A later one wins, and those on fewer tracks come later. One at most is a comparison. */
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
      if (answer) return attributeOf(answer);
      return say(trial.length ? 'trial-before' : 'trial-saved');
    },

    /** Tries values on a scope, in place of those that it had. It fails as `ask` does. */
    add: (scope, texts) =>
      inTurn(async () => {
        const answerTo = async (uneven) => (uneven ? (await ask('trial', { scope, uneven })).json() : null);
        const answers = await Promise.all(texts.map(answerTo));
        const [kind] = scope === 'all' ? [scope] : Object.keys(scope);
        const added = { kind, tracks: answers.find(Boolean).override.tracks, texts, answers };
        const others = trials.attempts.filter((one) => keyOf(one) !== keyOf(added));
        // An earlier comparison keeps the first of its values.
        const settled = (one) => ({ ...one, texts: [one.texts.find(Boolean)], answers: [one.answers.find(Boolean)] });
        show([...(isCompared(added) ? others.map(settled) : others), added]);
      }),

    /** @param {Attempt} attempt */
    swap(attempt) {
      const swapped = { ...attempt, texts: attempt.texts.toReversed(), answers: attempt.answers.toReversed() };
      show(trials.attempts.map((one) => (one === attempt ? swapped : one)));
    },

    /** @param {Attempt} attempt */
    remove: (attempt) => show(trials.attempts.filter((one) => one !== attempt)),
  };
})();
