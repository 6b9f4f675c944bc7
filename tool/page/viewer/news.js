// Hears of saves. A browser has only six connections to one server, and waiting for news takes one.
// So one tab waits for all the tabs of a program, and when it closes, the next takes over.

import { post, program } from 'page/viewer/ask.js';

/** @typedef {{serial: number, revision: number, damage: object | null, canShow: boolean}} News See live.rs. */

/** @param {(news: News) => void} listener Gets the present state, and then each later one. */
export function listen(listener) {
  const tabs = new BroadcastChannel(location.pathname);
  let serial = 0;

  /** @param {News} news */
  function take(news) {
    if (news.serial <= serial) return;
    ({ serial } = news);
    listener(news);
  }

  /** @param {number} known */
  async function askAfter(known) {
    // An answer that the browser cuts short is asked for again.
    const news = await (await post('news', known, undefined)).json().catch(() => null);
    if (!news) return;
    tabs.postMessage(news);
    take(news);
  }

  async function wait() {
    for (;;) await askAfter(serial);
  }

  tabs.onmessage = ({ data }) => take(data);
  askAfter(0);
  // When the program ends, each tab in turn finds that out for itself.
  const ended = new Promise((done) => program.addEventListener('end', done));
  navigator.locks.request(location.pathname, () => Promise.race([wait(), ended]));
}
