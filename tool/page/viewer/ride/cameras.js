// Where each camera stands. All but the cab's go by the design, so that they show the vehicle's own
// movement, and stand at the same place in two pictures.

import { clamp } from 'page/dom.js';
import { RideVehicle } from 'page/viewer/ride/vehicle.js';
import { Space } from 'page/viewer/scene/space.js';

export const RIDE_FOV_RAD = 0.6;
/** The long lens waits this far ahead, and moves on when the vehicle is this far past it. */
const RIDE_LENS_M = { ahead: 150, past: 30 };

export class RideCameras {
  /** How each one looks at first: turned left and up, and from how far or through how wide a lens. */
  static LOOKS = {
    cab: { yawRad: 0, pitchRad: -0.09, zoom: 0.85, zooms: [0.08, 2] },
    outside: { yawRad: 2.6, pitchRad: -0.14, zoom: 23, zooms: [9, 400] },
    pantograph: { yawRad: 2.2, pitchRad: 0.16, zoom: 4, zooms: [0.8, 20] },
    trackside: { yawRad: 0, pitchRad: 0, zoom: 1, zooms: [0.4, 6] },
    free: { yawRad: 0, pitchRad: -0.16, zoom: 17, zooms: [1, 1500] },
  };

  name = 'cab';
  #looks = structuredClone(RideCameras.LOOKS);
  /** What the free camera turns around. */
  #target = [0, 0, 0];
  /** Where the long lens stands, and where that is along the ride. */
  #post = null;

  /**
   * @param {Ride} ride
   * @param {() => number | null} groundM The height of the ground near the camera.
   */
  constructor(ride, groundM) {
    Object.assign(this, { ride, groundM });
  }

  get #look() {
    return this.#looks[this.name];
  }

  /** The free camera starts from the present view. Choosing another one again puts it straight. */
  choose(name) {
    if (name === 'free' && this.ride.isReady) {
      const { eye, forward } = this.camera(this.ride.vehicle());
      const zoom = this.name === 'cab' || this.name === 'trackside' ? 15 : this.#look.zoom;
      // From the cab, it steps out through the windscreen.
      this.#target = Space.moved(eye, forward, zoom + (this.name === 'cab' ? 2.5 : 0));
      Object.assign(this.#looks.free, { yawRad: Space.yawOf(forward), pitchRad: Math.asin(forward[1]), zoom });
    } else if (name === this.name) {
      this.#looks[name] = { ...RideCameras.LOOKS[name] };
    }
    this.name = name;
    this.#post = null;
  }

  /** Takes the free camera to a place, which it sees from beside the track. */
  lookAt(position, forward) {
    this.name = 'free';
    this.#target = Space.moved(position, Space.UP, 2.2);
    this.#looks.free = { ...RideCameras.LOOKS.free, yawRad: Space.yawOf(forward) + 0.35 };
  }

  /** The vehicle has been put at a place. The other cameras go with it anyway. */
  follow(position, forward) {
    if (this.name === 'free') this.lookAt(position, forward);
  }

  /** The vehicle is somewhere else now. */
  forgetPost() {
    this.#post = null;
  }

  /** Turns the view to the left and up. */
  turn(leftRad, upRad) {
    const look = this.#look;
    look.yawRad += leftRad;
    look.pitchRad = clamp(look.pitchRad + upRad, -1.5, 1);
  }

  /** Follows a drag, in heights of the picture: it holds the picture, or what the camera turns around. */
  drag(right, down, fovYRad) {
    const rate = this.name === 'cab' || this.name === 'trackside' ? fovYRad : -2.5;
    this.turn(right * rate, down * rate);
  }

  /** Under 1 is nearer. */
  zoom(factor) {
    this.#look.zoom = clamp(this.#look.zoom * factor, ...this.#look.zooms);
  }

  /** Moves over the ground, by shares of the distance to what is seen. That frees any camera. */
  move(left, ahead) {
    if (this.name !== 'free') this.choose('free');
    const { yawRad, zoom } = this.#look;
    const heading = { forward: Space.facing(yawRad), up: Space.UP };
    this.#target = Space.moved(this.#target, Space.turned(heading, [left, 0, ahead]), Math.max(zoom, 4));
    const aboveM = this.#target[1] - (this.groundM() ?? this.#target[1] - 1);
    this.#target[1] += (1 - aboveM) * Math.min(Math.hypot(left, ahead), 1);
  }

  /**
   * @param {object} vehicle See `Ride.vehicle`.
   * @returns {SceneCamera}
   */
  camera(vehicle) {
    const { design } = vehicle;
    const headingRad = Space.yawOf(design.forward);
    switch (this.name) {
      case 'cab':
        return this.#inCab(vehicle);
      case 'outside':
        return this.#around(Space.placed(design, [0, 2.4, -2]), headingRad);
      case 'pantograph':
        return this.#around(Space.placed(design, [0, this.#wireM(), 0]), headingRad);
      case 'trackside':
        return this.#fromPost(Space.placed(design, [0, 0.8, 2]));
      default:
        return this.#around(this.#target, 0);
    }
  }

  #inCab({ body, motion }) {
    const { yawRad, pitchRad, zoom } = this.#look;
    return {
      eye: Space.placed(body, Space.moved(RideVehicle.EYE, [...motion.headM, 0])),
      forward: Space.turned(body, Space.facing(yawRad, pitchRad)),
      up: Space.turned(body, Space.facing(yawRad, pitchRad + Math.PI / 2)),
      fovYRad: RIDE_FOV_RAD * zoom,
    };
  }

  /** The height of the collector over the design, if it touched the wire. */
  #wireM() {
    const { design, bogies, motion } = this.ride.vehicle();
    const liftM = bogies[0].position[1] - design.position[1];
    return RideVehicle.collectorM({ motion }) + (motion.contact?.gapM ?? 0) + liftM - 0.15;
  }

  #around(target, headingRad) {
    const { yawRad, pitchRad, zoom } = this.#look;
    const eye = Space.moved(target, Space.facing(headingRad + yawRad, pitchRad), -zoom);
    eye[1] = Math.max(eye[1], Math.min((this.groundM() ?? -Infinity) + 1, target[1]));
    return RideCameras.#upright(eye, Space.unit(Space.between(eye, target)), RIDE_FOV_RAD);
  }

  #fromPost(target) {
    const { ride } = this;
    let post = this.#post;
    if (!post || ride.atM > post.atM + RIDE_LENS_M.past) {
      const { design, atM } = ride.frameAt(ride.atM + RIDE_LENS_M.ahead);
      post = { eye: Space.placed(design, [-2.3, 1.6, 12]), atM };
      this.#post = ride.seesAhead && !ride.isStarting ? post : null;
    }
    const sight = Space.between(post.eye, target);
    const { yawRad, pitchRad, zoom } = this.#look;
    const forward = Space.facing(Space.yawOf(sight) + yawRad, Math.asin(Space.unit(sight)[1]) + pitchRad);
    const fovYRad = clamp(2 * Math.atan((4.2 * zoom) / Math.hypot(...sight)), 0.02, 1.1);
    return RideCameras.#upright(post.eye, forward, fovYRad);
  }

  static #upright(eye, forward, fovYRad) {
    return { eye, forward, up: Space.unit(Space.cross(Space.cross(forward, Space.UP), forward)), fovYRad };
  }
}
