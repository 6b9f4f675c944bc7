// Mouse, touch and keyboard on the map.

import { byId, clamp } from 'page/dom.js';

/** A press that moves less than this is a click. */
export const CLICK_SLACK_PX = 5;
const KEY_STEP_PX = 90;

/** `onPick` gets a point of the screen and how far to look around it; `onHover` a point or null. */
export function steer(canvas, view, { onPick, onHover }) {
  const pressed = new Map();
  let travelledPx = 0;
  /** Where the last press was let go and how far to look around, if it was a click. */
  let clicked = null;
  const at = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const grip = () => {
    const [a, b = a] = pressed.values();
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, at(event));
    travelledPx = pressed.size === 1 && event.button === 0 ? 0 : Infinity;
  });

  canvas.addEventListener('pointermove', (event) => {
    if (!pressed.has(event.pointerId)) return onHover(at(event));
    const before = grip();
    pressed.set(event.pointerId, at(event));
    const { middle, spread } = grip();
    const [right, down] = [middle[0] - before.middle[0], middle[1] - before.middle[1]];
    travelledPx += Math.hypot(right, down);
    canvas.classList.toggle('dragging', travelledPx > CLICK_SLACK_PX);
    onHover(null);
    view.jumpTo(
      view.zoomed(spread && before.spread ? spread / before.spread : 1, middle, view.dragged(right, down)),
    );
  });

  for (const type of ['pointerup', 'pointercancel']) {
    canvas.addEventListener(type, (event) => {
      const isClick =
        pressed.delete(event.pointerId) && type === 'pointerup' && travelledPx <= CLICK_SLACK_PX;
      canvas.classList.remove('dragging');
      clicked = isClick ? [at(event), event.pointerType === 'touch' ? 20 : 9] : null;
    });
  }
  canvas.addEventListener('click', () => clicked && onPick(...clicked));
  // A click may move the map, or open a panel under the pointer. So the rest of a double click is for nobody.
  let firstClicked = null;
  const onButton = (event) => {
    if (event.detail <= 1) firstClicked = event.target;
    if (event.detail <= 1 || firstClicked !== canvas) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ['mousedown', 'click']) addEventListener(type, onButton, { capture: true });
  canvas.addEventListener('pointerleave', () => onHover(null));

  const onWheel = (event) => {
    event.preventDefault();
    onHover(null);
    const pixels = event.deltaY * [1, 33, 300][event.deltaMode];
    // A touchpad's pinch comes as small steps with Ctrl held.
    const factor = Math.exp(-clamp(pixels * (event.ctrlKey ? 4 : 1), -300, 300) / 300);
    const goal = view.zoomed(factor, at(event), view.goal);
    if (Math.abs(pixels) < 40) view.jumpTo(goal);
    else view.flyTo(goal);
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });

  const pan = (right, down) => view.flyTo(view.dragged(right * KEY_STEP_PX, down * KEY_STEP_PX, view.goal));
  const zoom = (factor) => view.flyTo(view.zoomed(factor, undefined, view.goal));
  const showAll = () => view.flyTo(view.fitting(view.whole));
  const keys = {
    ArrowLeft: () => pan(1, 0),
    ArrowRight: () => pan(-1, 0),
    ArrowUp: () => pan(0, 1),
    ArrowDown: () => pan(0, -1),
    '+': () => zoom(2),
    '=': () => zoom(2),
    '-': () => zoom(0.5),
    0: showAll,
    Home: showAll,
    t: () => view.turn(),
    Enter: () => onPick([view.width / 2, view.height / 2], KEY_STEP_PX / 2),
  };
  onKeys(canvas, keys);
  byId('zoom-in').onclick = keys['+'];
  byId('zoom-out').onclick = keys['-'];
  byId('zoom-all').onclick = showAll;
  byId('turn').onclick = keys.t;
}

/** Runs the action of a key, but leaves the browser's shortcuts and typing alone. */
export function onKeys(target, actions) {
  target.addEventListener('keydown', (event) => {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target.matches('input, select, textarea');
    if (isTaken || event.defaultPrevented || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}
