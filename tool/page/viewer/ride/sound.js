// The sound of the ride. The frames say when a wheelset knocks; what that sounds like is made here.

/** Knocks are handed to the audio clock this far ahead, so that their rhythm is not the screen's. */
const RIDE_SOUND_AHEAD_S = 0.15;
/** How loud each wheelset is in the cab, from the front. */
const RIDE_WHEELSET_GAINS = [1, 0.9, 0.42, 0.36];
/** What rings when a wheel strikes: the pitch in Hz, the strength, and how long it takes to die in s. */
const RIDE_KNOCKS = {
  joints: [[68, 0.5, 0.06], [143, 0.35, 0.04], [390, 0.2, 0.022], [940, 0.08, 0.014]],
  frogs: [[55, 0.6, 0.09], [121, 0.4, 0.06], [520, 0.25, 0.04], [1370, 0.14, 0.05]],
};

export class RideSound {
  isMuted = false;
  #audio = null;
  /** The knocks up to this distance along the ride have been handed over. */
  #heardM = null;

  /**
   * Sounds the next moment of a ride that is under way.
   *
   * @param {Ride} ride
   */
  follow(ride) {
    if (this.isMuted) return this.stop();
    const { context, out, rumble, knocks } = (this.#audio ??= RideSound.#make());
    if (this.#heardM === null) context.resume();
    const speedMS = ride.frameAt(ride.atM).kmh / 3.6;
    const loudness = Math.min(Math.sqrt(speedMS / 30), 1.2);
    rumble.gain.setTargetAtTime(0.5 * loudness ** 2, context.currentTime, 0.1);

    const untilM = ride.atM + speedMS * RIDE_SOUND_AHEAD_S;
    // A jump back is another ride.
    const fromM = this.#heardM === null || this.#heardM > untilM + speedMS ? ride.atM : this.#heardM;
    this.#heardM = Math.max(fromM, untilM);
    for (const frame of ride.lanes[0].frames) {
      if (frame.atM > untilM) break;
      if (frame.atM <= fromM) continue;
      for (const [kind, buffer] of Object.entries(knocks)) {
        RIDE_WHEELSET_GAINS.forEach((gain, wheelset) => {
          if (!(frame[kind] & (1 << wheelset))) return;
          const knock = new AudioBufferSourceNode(context, { buffer, playbackRate: 1 - 0.04 * wheelset });
          knock.connect(new GainNode(context, { gain: gain * loudness })).connect(out);
          knock.start(context.currentTime + Math.max(frame.atM - ride.atM, 0) / speedMS);
        });
      }
    }
  }

  stop() {
    if (this.#heardM === null) return;
    this.#heardM = null;
    const { context, rumble } = this.#audio;
    rumble.gain.setTargetAtTime(0, context.currentTime, 0.05);
    setTimeout(() => this.#heardM === null && context.suspend(), 400);
  }

  static #make() {
    const context = new AudioContext();
    const { sampleRate } = context;
    const recorded = (seconds, sampleAt) => {
      const buffer = new AudioBuffer({ length: Math.round(seconds * sampleRate), sampleRate });
      buffer.copyToChannel(Float32Array.from({ length: buffer.length }, (_, i) => sampleAt(i / sampleRate)), 0);
      return buffer;
    };
    const noise = () => 2 * Math.random() - 1;
    const knock = (tones) =>
      recorded(0.4, (s) =>
        tones.reduce(
          (sum, [hz, strength, lifeS]) => sum + strength * Math.sin(2 * Math.PI * hz * s) * Math.exp(-s / lifeS),
          0.25 * noise() * Math.exp(-s / 0.006),
        ),
      );

    const out = new GainNode(context, { gain: 0.5 });
    out.connect(context.destination);
    const rumble = new GainNode(context, { gain: 0 });
    const rolling = new AudioBufferSourceNode(context, { buffer: recorded(3, noise), loop: true });
    rolling.connect(new BiquadFilterNode(context, { frequency: 260 })).connect(rumble).connect(out);
    rolling.start();
    return { context, out, rumble, knocks: { joints: knock(RIDE_KNOCKS.joints), frogs: knock(RIDE_KNOCKS.frogs) } };
  }
}
