// The 3D pane. It ties the ride, its cameras and its sound to the picture, the controls and the map.

import { buckleOn, data, nameOf, trackNumbered } from 'page/data.js';
import { byId, distance, element, prose, sentence } from 'page/dom.js';
import { onKeys } from 'page/gestures.js';
import { say, translate, worded } from 'page/language.js';
import { headingOf } from 'page/losses.js';
import { page } from 'page/seams.js';
import { RIDE_FOV_RAD, RideCameras } from 'page/viewer/ride/cameras.js';
import { putText, showRideCaptions } from 'page/viewer/ride/captions.js';
import { Ride } from 'page/viewer/ride/ride.js';
import { RideSound } from 'page/viewer/ride/sound.js';
import { steerRideCameras } from 'page/viewer/ride/steering.js';
import { RideVehicle } from 'page/viewer/ride/vehicle.js';
import { Scene } from 'page/viewer/scene/scene.js';
import { Space } from 'page/viewer/scene/space.js';
import { divides, fromToe, sideOf } from 'page/viewer/ride/switches.js';
import { program } from 'page/viewer/ask.js';
import { trials } from 'page/viewer/trials.js';

/** The vehicle waits this far before a finding, so that a ride passes it at speed. */
const RIDE_RUN_UP_M = 60;
/** It waits this far before a switch or a buckle, which the cab then has in sight. */
const RIDE_CLEAR_M = 14;
/** After a longer pause between two frames, the ride goes on from where it was. */
const RIDE_LONGEST_FRAME_S = 0.5;
const RIDE_MENTION_MS = 6000;

/** @param {Scene} scene */
function runRidePane(scene) {
  const canvas = byId('ride-canvas');
  const sound = new RideSound();
  const ride = new Ride({
    onChange() {
      // This asks for the first geometry now, ahead of whatever else the next frame has to paint.
      if (ride.isReady && views.length === 0) draw();
      redraw();
    },
    onSwitch: (track, path) => scene.setSwitch(track, path),
    onDisplaced() {
      setRiding(false);
      mention(() => say('ride-displaced'));
    },
    onFailure(error) {
      setRiding(false);
      tell(() => say('ride-failed', { reason: worded(error.text ?? error.message) }));
    },
  });
  const cameras = new RideCameras(ride, () => scene.groundM);

  let isRiding = false;
  /** The message over the controls, as a function that words it. */
  let status = null;
  /** Where the selected finding is. */
  let pole = null;
  /** The camera from which a finding has taken the view. The next track that is selected gets it back. */
  let formerCamera = null;
  /** The camera of each picture in the last frame. */
  let views = [];
  /** The time of the last frame, if it asked for the next one. */
  let lastMs = null;
  let isFrameAsked = false;
  let hasEnded = false;
  /** A track that is picked in the picture is in sight already, so the vehicle stays. */
  let isPicking = false;

  const heading = () => Space.onMap(ride.isReady ? ride.vehicle().design.forward : [0, 0, 0]);
  const turnsBack = () => ride.hasArrived && ride.route?.later.length > 0;

  function redraw() {
    if (!isFrameAsked) requestAnimationFrame(frame);
    isFrameAsked = true;
  }

  function frame(nowMs) {
    isFrameAsked = false;
    const seconds = Math.min((nowMs - (lastMs ?? nowMs)) / 1000, RIDE_LONGEST_FRAME_S);
    let isMoving = false;
    if (ride.isReady) {
      if (isRiding) advance(seconds);
      isMoving = holdKeys(seconds) || isRiding;
      scene.pace(isMoving ? seconds : null);
      draw();
    }
    showState();
    lastMs = isMoving ? nowMs : null;
    if (isMoving) redraw();
    else if (ride.isReady && !ride.isStarting && scene.isSettled) {
      // Tests and the benchmark wait for this.
      performance.clearMarks('picture');
      performance.mark('picture');
    }
  }

  function advance(seconds) {
    ride.advance(seconds);
    if (!ride.hasArrived) return sound.follow(ride);
    const key = turnsBack() ? 'ride-route-turns' : ride.route ? 'ride-route-ended' : 'ride-ended';
    setRiding(false);
    tell(() => say(key));
  }

  function draw() {
    const share = 1 / trials.shown.length;
    const pictures = trials.shown.map((trial, i) => {
      const vehicle = ride.vehicle(ride.lane(i));
      const solids = RideVehicle.solids(vehicle, ride.sizes, cameras.name === 'cab');
      if (pole) solids.push(...RideVehicle.pole(pole));
      return { trial, solids, camera: cameras.camera(vehicle), viewport: [i * share, 0, share, 1] };
    });
    scene.draw(pictures);
    views = pictures.map(({ camera }) => camera);
  }

  /** All but the picture. */
  function showState() {
    const { isReady } = ride;
    const place = isReady && ride.place;
    const path = trackNumbered(place.track)?.paths[place.path];
    showRideCaptions(ride, path, cameras.name === 'pantograph', isRiding);
    const point = path && Space.onMap(ride.vehicle().design.position);
    if (!isReady) page.showCar(null);
    else if (path) page.showCar({ path, sM: place.sM, point, isParked: !isRiding });
    page.showCamera(isReady && views.length ? onMap(views[0]) : null);

    const isEmpty = !isReady && !ride.isStarting && !status;
    byId('ride-absent').hidden = !isEmpty;
    putText(byId('ride-absent'), isEmpty ? say('ride-no-track') : '');
    putText(byId('ride-status'), status?.() ?? '');
    putText(byId('ride-play'), say(isRiding ? 'ride-stop' : ride.hasArrived ? 'ride-play-back' : 'ride-play'));
    for (const control of byId('ride-controls').querySelectorAll('button, input')) control.disabled = hasEnded;
    byId('ride-route').hidden = !page.route.every(Boolean);
    byId('ride-mute').ariaPressed = sound.isMuted;
    for (const button of byId('ride-cameras').children) button.ariaPressed = button.value === cameras.name;
  }

  function onMap({ eye, forward, fovYRad }) {
    const aspect = canvas.clientWidth / views.length / canvas.clientHeight;
    const fovRad = 2 * Math.atan(Math.tan(fovYRad / 2) * aspect);
    return { point: Space.onMap(eye), heading: Space.onMap(forward), fovRad };
  }

  function tell(text) {
    status = text;
    showState();
  }

  function mention(text) {
    tell(text);
    setTimeout(() => status === text && tell(null), RIDE_MENTION_MS);
  }

  function setRiding(value) {
    isRiding = value && !hasEnded;
    if (isRiding) redraw();
    else sound.stop();
  }

  function play() {
    if (!isRiding && turnsBack()) ride.turnBack();
    else if (!isRiding && ride.hasArrived) turnRound();
    else if (!isRiding && status) ride.refresh();
    setRiding(!isRiding);
    tell(null);
  }

  function goTo(where, onPlace) {
    ride.goTo({ heading: heading(), ...where }, onPlace);
    cameras.forgetPost();
    tell(null);
  }

  /** The vehicle stays where it stands, and its other end leads. */
  function turnRound() {
    if (!ride.isReady) return;
    const point = Space.onMap(ride.vehicle().bogies[1].position);
    goTo({ point, heading: Space.scaled(heading(), -1) });
  }

  function goToSelection() {
    const { path, finding, loss, point } = page;
    pole = null;
    redraw();
    if (isPicking || !point || !(path || finding)) return;
    const where = { point, track: path?.track.number, path: path?.index };
    if (!finding && !loss && formerCamera) chooseCamera(formerCamera);
    const follow = ({ position, forward }) => cameras.follow(position, forward);
    if (!finding && !loss) return goTo({ ...where, ...clearOf(path) }, follow);
    const keepsCamera = cameras.name === 'pantograph';
    if (!keepsCamera) formerCamera ??= cameras.name;
    setRiding(false);
    const approach = loss && { heading: headingOf(loss), ride: loss.ride, revision: data.revision };
    goTo({ ...where, ...approach, backM: RIDE_RUN_UP_M }, ({ position, forward }) => {
      pole = [point[0], position[1], point[1]];
      if (!keepsCamera) cameras.lookAt(pole, forward);
    });
  }

  /** Where the vehicle waits so as not to hide what was selected, or to hold a switch. */
  function clearOf(path) {
    if (path.track.kind === 'switch') return { ...fromToe(path.track, path.index), backM: RIDE_CLEAR_M };
    const backM = path.buckle && 1.5 * path.buckle.lobeM + RIDE_CLEAR_M;
    return backM && Math.abs(page.sM - path.buckle.centreM) < backM ? { point: buckleOn(path), backM } : {};
  }

  function rideRoute() {
    cameras.forgetPost();
    ride.follow(page.route, (runs) => {
      const lengthM = runs.reduce((sum, { endM }) => sum + endM, 0);
      mention(() => (runs.length ? say('ride-route-ready', { length: distance(lengthM) }) : say('ride-route-none')));
      if (runs.length && cameras.name === 'free') chooseCamera('cab');
      setRiding(runs.length > 0);
    });
  }

  /** Throws the next switch that the vehicle enters at its toe. It does not pass over the selected one. */
  async function throwNext() {
    const selected = page.path?.track;
    if (selected?.kind === 'switch' && ride.standsOn(selected.number)) return throwSwitch(selected);
    if (!ride.isReady) return;
    try {
      const leg = (await ride.legsAhead()).find(({ track, forward }) => divides(trackNumbered(track), forward));
      if (leg) throwSwitch(trackNumbered(leg.track), leg.startM - ride.atM);
      else mention(() => say('ride-no-switch'));
    } catch (error) {
      mention(() => (error.text ? worded(error.text) : say('trial-again')));
    }
  }

  function throwSwitch(track, aheadM) {
    const name = () => track.name || sentence(nameOf(track));
    if (ride.standsOn(track.number)) return mention(() => say('ride-occupied', { name: name() }));
    const hadRoute = Boolean(ride.route);
    ride.throwSwitch(track.number);
    const [side, leavesRoute] = [sideOf(track, ride.thrown.get(track.number) ?? 0), hadRoute && !ride.route];
    mention(() => {
      const named = aheadM ? say('ride-ahead', { name: name(), distance: distance(aheadM) }) : name();
      return say('ride-thrown', { name: named, side }) + (leavesRoute ? ` ${say('ride-route-left')}` : '');
    });
  }

  /** A first click only selects, as it may have been meant to give the picture the keys. */
  function click(x, y) {
    const track = trackNumbered(scene.pick(x, y));
    if (!track) return;
    if (track.kind === 'switch' && track === page.path?.track) return throwSwitch(track);
    if (track.kind === 'switch') mention(() => say('ride-click-again'));
    isPicking = true;
    page.select(track.paths[0]);
    isPicking = false;
  }

  function setSpeed({ target }) {
    if (!target.reportValidity()) return;
    ride.kmh = target.value ? target.valueAsNumber : null;
    ride.refresh();
  }

  function chooseCamera(name) {
    cameras.choose(name);
    formerCamera = null;
    redraw();
  }

  function mute() {
    sound.isMuted = !sound.isMuted;
    showState();
  }

  function showTexts() {
    const lines = say('ride-keys').split('\n');
    byId('ride-keys').replaceChildren(...lines.map((line) => element('li', {}, ...prose(line))));
    translate(byId('ride'));
    showState();
  }

  const names = Object.keys(RideCameras.LOOKS);
  for (const value of names) {
    const button = element('button', { value, onclick: () => chooseCamera(value) });
    button.dataset.say = `ride-camera-${value}`;
    byId('ride-cameras').append(button);
  }
  const holdKeys = steerRideCameras(canvas, cameras, {
    fovYRad: () => views[0]?.fovYRad ?? RIDE_FOV_RAD,
    onMove: redraw,
    onClick: click,
  });
  byId('ride-play').onclick = play;
  byId('ride-turn').onclick = turnRound;
  byId('ride-throw').onclick = throwNext;
  byId('ride-route').onclick = rideRoute;
  byId('ride-mute').onclick = mute;
  byId('ride-speed').onchange = setSpeed;
  byId('ride-speed').onkeyup = ({ key, target }) => key === 'Enter' && target.validity.valid && canvas.focus();
  // After a click on a button, the picture has the keys.
  byId('ride').addEventListener('click', ({ target, detail }) => detail && target.matches('button') && canvas.focus());
  const keys = {
    r: turnRound,
    c: () => chooseCamera(names[(names.indexOf(cameras.name) + 1) % names.length]),
    x: byId('ride-throw').onclick,
    m: mute,
  };
  for (const [key, action] of Object.entries(keys)) onKeys(document.body, { [key]: action, [key.toUpperCase()]: action });
  // Space rides, unless the keyboard has come to something that it presses.
  let pointed = null;
  addEventListener('pointerdown', ({ target }) => (pointed = target.closest('button, summary')));
  addEventListener('focusin', ({ target }) => target === pointed || (pointed = null));
  const onSpace = (event) => {
    if (event.key !== ' ' || (event.target !== pointed && event.target.matches('button, summary, input, select'))) return;
    event.preventDefault();
    if (event.type === 'keydown' && !event.repeat) play();
  };
  for (const type of ['keydown', 'keyup']) addEventListener(type, onSpace);

  scene.onchange = redraw;
  new ResizeObserver(redraw).observe(canvas);
  // A hidden page gets no frames, which would leave the rumble on.
  document.addEventListener('visibilitychange', () => sound.stop());
  trials.on('change', () => {
    ride.refresh();
    redraw();
  });
  let hasData = page.hasData;
  program.addEventListener('end', () => {
    hasEnded = true;
    setRiding(false);
    showState();
  });
  page.on('data', () => {
    // The address may hold a selection.
    if (!hasData && page.point) goToSelection();
    hasData = true;
    if (pole && !page.finding && !page.loss) {
      pole = null;
      redraw();
    }
    showState();
  });
  page.on('select', goToSelection);
  page.on('route', () => {
    ride.leaveRoute();
    tell(null);
  });
  page.on('language', showTexts);
  ride.refresh();
  showTexts();
}

const scene = new Scene(byId('ride-canvas'));
const explain = () => putText(byId('ride-absent'), say('ride-no-web-gl', { reason: scene.failure }));
if (scene.failure) {
  [byId('ride').hidden, byId('ride-absent').hidden] = [true, false];
  page.on('language', explain);
  explain();
} else {
  runRidePane(scene);
}
