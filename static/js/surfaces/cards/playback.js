/** Shows what happened one step at a time, and faster when it falls behind. */

/**
 * A step is told how many times faster than usual to go (Infinity: at once),
 * and answers with the milliseconds that it usually needs.
 * @typedef {(speed: number) => number} Step
 */

const MAX_BACKLOG = 8;

export class Playback {
  /**
   * @param {number} speed
   * @param {() => void} onIdle
   */
  constructor(speed, onIdle) {
    this.speed = speed;
    this.onIdle = onIdle;
    /** One list of steps for each update that is not yet shown. @type {Step[][]} */
    this.updates = [];
    this.timer = 0;
    /** Set during a race, when animations run at double speed so as not to delay a player. */
    this.urgent = false;
    /** Set by a step after which nothing more is shown until `resume`. */
    this.held = false;
  }

  get busy() {
    return this.updates.length > 0;
  }

  /** @param {Step[]} steps */
  add(steps) {
    this.updates.push(steps);
    if (this.updates.length === 1) this.run();
    else if (document.hidden || this.updates.length > MAX_BACKLOG) this.skipToEnd();
  }

  /** Show every remaining step at once, as far as the next hold. */
  skipToEnd() {
    if (this.busy) this.run(Number.POSITIVE_INFINITY);
  }

  /** Discard the remaining steps. */
  stop() {
    clearTimeout(this.timer);
    this.updates = [];
    this.held = false;
  }

  resume() {
    if (!this.held) return;
    this.held = false;
    this.run();
  }

  /** @param {number} [speedUp] */
  run(speedUp = document.hidden ? Number.POSITIVE_INFINITY : 1) {
    clearTimeout(this.timer);
    while (this.busy && !this.held) {
      const step = this.updates[0].shift();
      if (!step) {
        this.updates.shift();
        continue;
      }
      const speed = this.speed * speedUp * (0.4 + 0.6 * this.updates.length) * (this.urgent ? 2 : 1);
      const wait = step(speed) / speed;
      if (wait > 0) {
        this.timer = setTimeout(() => this.run(), wait);
        return;
      }
    }
    this.onIdle();
  }
}
