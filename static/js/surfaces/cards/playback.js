/** Shows what happened one step at a time, and faster when it falls behind. */

/**
 * A step is told how many times faster than usual to go (Infinity: at once),
 * and answers with the milliseconds that it usually needs.
 * @typedef {(speed: number) => number} Step
 */

const MOST_BEHIND = 8;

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
    /** Players are racing, so nobody should be kept watching. */
    this.urgent = false;
  }

  get busy() {
    return this.updates.length > 0;
  }

  /** @param {Step[]} steps */
  add(steps) {
    this.updates.push(steps);
    if (this.updates.length === 1) this.run();
    else if (document.hidden || this.updates.length > MOST_BEHIND) this.hurry();
  }

  /** Show all that is left at once. */
  hurry() {
    if (this.busy) this.run(Number.POSITIVE_INFINITY);
  }

  /** Drop all that is left. */
  stop() {
    clearTimeout(this.timer);
    this.updates = [];
  }

  /** @param {number} [haste] */
  run(haste = document.hidden ? Number.POSITIVE_INFINITY : 1) {
    clearTimeout(this.timer);
    while (this.busy) {
      const step = this.updates[0].shift();
      if (!step) {
        this.updates.shift();
        continue;
      }
      const speed = this.speed * haste * (0.4 + 0.6 * this.updates.length) * (this.urgent ? 2 : 1);
      const wait = step(speed) / speed;
      if (wait > 0) {
        this.timer = setTimeout(() => this.run(), wait);
        return;
      }
    }
    this.onIdle();
  }
}
