// Mouse, touch and keyboard on the 3D view.

import { clamp } from 'page/dom.js';
import { CLICK_SLACK_PX } from 'page/gestures.js';

/** What a key does while it is held, in a second. They go by their place on the keyboard. */
const RIDE_HELD_KEYS = {
  KeyW: (cameras, s) => cameras.move(0, 1.5 * s),
  KeyS: (cameras, s) => cameras.move(0, -1.5 * s),
  KeyA: (cameras, s) => cameras.move(s, 0),
  KeyD: (cameras, s) => cameras.move(-s, 0),
  ArrowLeft: (cameras, s, fovYRad) => cameras.turn(1.5 * fovYRad * s, 0),
  ArrowRight: (cameras, s, fovYRad) => cameras.turn(-1.5 * fovYRad * s, 0),
  ArrowUp: (cameras, s, fovYRad) => cameras.turn(0, fovYRad * s),
  ArrowDown: (cameras, s, fovYRad) => cameras.turn(0, -fovYRad * s),
  Equal: (cameras, s) => cameras.zoom(6 ** -s),
  Minus: (cameras, s) => cameras.zoom(6 ** s),
  NumpadAdd: (cameras, s) => cameras.zoom(6 ** -s),
  NumpadSubtract: (cameras, s) => cameras.zoom(6 ** s),
};
/** A press counts for this long at once, so that the briefest one does something. */
const RIDE_TAP_S = 0.03;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {RideCameras} cameras
 * @param {object} listeners
 * @param {() => number} listeners.fovYRad That of the picture now.
 * @param {() => void} listeners.onMove
 * @param {(x: number, y: number) => void} listeners.onClick
 * @returns {(seconds: number) => boolean} Lets the held keys act, and says whether there are any.
 */
export function steerRideCameras(canvas, cameras, { fovYRad, onMove, onClick }) {
  const pressed = new Map();
  const held = new Set();
  let travelledPx = 0;
  const spread = () => {
    const [a, b = a] = pressed.values();
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  };

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    travelledPx = pressed.size === 1 && event.button === 0 ? 0 : Infinity;
  });

  canvas.addEventListener('pointermove', (event) => {
    const before = pressed.get(event.pointerId);
    if (!before) return;
    const apartPx = spread();
    pressed.set(event.pointerId, event);
    const movedPx = [event.clientX - before.clientX, event.clientY - before.clientY];
    travelledPx += Math.hypot(...movedPx);
    if (travelledPx <= CLICK_SLACK_PX) return;
    const [right, down] = movedPx.map((px) => px / canvas.clientHeight);
    if (pressed.size > 1) cameras.zoom(apartPx / spread() || 1);
    else if (event.buttons > 1 || event.shiftKey) cameras.move(right, 2 * down);
    else cameras.drag(right, down, fovYRad());
    onMove();
  });

  for (const type of ['pointerup', 'pointercancel']) {
    canvas.addEventListener(type, (event) => {
      const isClick = pressed.delete(event.pointerId) && type === 'pointerup' && travelledPx <= CLICK_SLACK_PX;
      if (isClick) onClick(event.offsetX, event.offsetY);
    });
  }
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());

  const onWheel = (event) => {
    event.preventDefault();
    cameras.zoom(Math.exp(clamp(event.deltaY * [1, 33, 300][event.deltaMode], -300, 300) / 500));
    onMove();
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });

  const pane = canvas.parentElement;
  addEventListener('keydown', (event) => {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target.matches('input, select');
    // The map and the lists have their own use for all but the letters.
    const isOwn = event.code.startsWith('Key') || event.target === document.body || pane.contains(event.target);
    if (isTaken || !isOwn || !Object.hasOwn(RIDE_HELD_KEYS, event.code)) return;
    event.preventDefault();
    if (event.repeat) return;
    held.add(event.code);
    RIDE_HELD_KEYS[event.code](cameras, RIDE_TAP_S, fovYRad());
    onMove();
  });
  addEventListener('keyup', (event) => held.delete(event.code));
  for (const type of ['focusout', 'blur']) addEventListener(type, () => held.clear());

  return (seconds) => {
    for (const code of held) RIDE_HELD_KEYS[code](cameras, seconds, fovYRad());
    return held.size > 0;
  };
}
