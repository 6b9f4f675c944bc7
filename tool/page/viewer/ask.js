// Requests to the program.

import { worded } from 'page/language.js';

const RETRY_MS = 300;

/** Its event `revision` tells that `revision` has changed, and `end` that the program is gone. */
export const program = Object.assign(new EventTarget(), { revision: Number(document.body.dataset.revision) });

/** The program has refused a request. `text` says why, in each language. */
export class Refusal extends Error {
  constructor(text) {
    super(worded(text));
    this.text = text;
  }
}

/** Once the program has ended this never settles, so nobody tries again and again. */
export async function post(name, body, signal) {
  const send = () => fetch(name, { method: 'POST', body: JSON.stringify(body), signal });
  // A browser also drops its requests when the computer wakes up, or as the reader starts to leave.
  const sendLater = () => new Promise((done) => setTimeout(done, RETRY_MS)).then(send);
  const response = await send().catch(send).catch(() => !signal?.aborted && sendLater()).catch(() => null);
  signal?.throwIfAborted();
  // Another run of the program on the same port has another secret.
  if (!response || response.status === 403) {
    program.dispatchEvent(new Event('end'));
    return new Promise(() => {});
  }
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/**
 * Asks one of the endpoints in endpoints.rs. It throws a `Refusal`, or an error named `AbortError`
 * if the signal or a save of the scenery has made the answer useless.
 *
 * @param {string} name
 * @param {unknown} body
 * @param {Trial} [trial]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function ask(name, body, trial = [], signal = undefined) {
  const { revision = program.revision } = trial;
  const response = await post(name, { revision, trial, body: body ?? null }, signal);
  if (response.status !== 204) return response;
  if (revision === program.revision) {
    await new Promise((done) => program.addEventListener('revision', done, { once: true }));
  }
  throw new DOMException('The scenery has changed.', 'AbortError');
}
