// The lines of text over each picture.

import { data, nameOf } from 'page/data.js';
import { byId, distance, element } from 'page/dom.js';
import { say } from 'page/language.js';
import { trials } from 'page/viewer/trials.js';

/**
 * @param {Ride} ride
 * @param {Path | undefined} path The one under the vehicle, if the map has it yet.
 * @param {boolean} watchesWire Without it, only a gap that is wide enough to matter is named.
 * @param {boolean} isRiding
 */
export function showRideCaptions(ride, path, watchesWire, isRiding) {
  const [boxes, shown] = [byId('ride-captions'), ride.isReady ? trials.shown : []];
  if (boxes.children.length !== shown.length) {
    const lines = () => ['trial', 'place', 'gap', 'cut'].map((className) => element('p', { className }));
    boxes.replaceChildren(...shown.map(() => element('div', {}, ...lines())));
  }
  const isWide = (gapM) => gapM * 1000 >= data.tripGapMm;

  function placeText() {
    const { kmh } = ride.frameAt(ride.atM);
    const isGuess = ride.kmh === null && path?.leg?.isGuess;
    const speed = isRiding ? say(isGuess ? 'ride-at-guess' : 'ride-at', { kmh }) : say('ride-standing');
    if (!path) return speed;
    const text = `${speed} · ${nameOf(path.track)}`;
    return trials.attempts.length ? text : `${text} · uneven ${path.track.uneven || 0}`;
  }

  function gapText(contact, widestM) {
    if (!contact) return watchesWire ? say('ride-gap-none') : '';
    const [mm, widest] = [contact.gapM, Math.max(contact.gapM, widestM)].map((m) => Math.round(m * 1000));
    return watchesWire || isWide(widestM) ? say('ride-gap', { mm, widest }) : '';
  }

  /** What no gap tells of. */
  function harmText(lane) {
    const [then, now] = [lane.atStart, ride.frameAt(ride.atM, lane).motion].map((one) => one.pantograph.collector.worst);
    if (now.isBroken && !then.isBroken) return say('ride-broken');
    return now.holeM === then.holeM ? '' : say('ride-hole', { length: distance(now.holeM) });
  }

  shown.forEach((trial, i) => {
    const lane = ride.lane(i);
    const { contact } = ride.frameAt(ride.atM, lane).motion;
    const lines = boxes.children[i].children;
    putText(lines[0], trials.attempts.length ? trials.label(trial) : '');
    putText(lines[1], placeText());
    putText(lines[2], gapText(contact, lane.widestGapM));
    lines[2].classList.toggle('cut', isWide(contact?.gapM));
    putText(lines[3], harmText(lane));
  });
}

/** Leaves the same text alone, so that it is not laid out or read aloud again. */
export function putText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
