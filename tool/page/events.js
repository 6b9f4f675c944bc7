// The page's events, which seams.js describes.

/** @typedef {'data' | 'select' | 'point' | 'route' | 'chart' | 'language'} PageEvent */

/** @type {Record<PageEvent, Function[]>} */
const listeners = { data: [], select: [], point: [], route: [], chart: [], language: [] };

/**
 * @param {PageEvent} event
 * @param {Function} listener
 */
export function on(event, listener) {
  listeners[event].push(listener);
}

/**
 * @param {PageEvent} event
 * @param {unknown[]} args
 */
export function emit(event, ...args) {
  for (const listener of listeners[event]) listener(...args);
}
