/**
 * How long a pass that is made for a player waits. If it came sooner, or more evenly, than the passes that they
 * choose, the others would learn that the hand had nothing. So it takes about as long as one of those did.
 */

const REMEMBERED = 12;
const LONGEST_MILLIS = 9000;
/** Until the player has passed often enough by choice: mostly brisk, and now and then slow. */
const USUAL_MILLIS = [700, 900, 1100, 1300, 1600, 2000, 2800, 4500];

export class ThinkTime {
  constructor() {
    this.samples = [...USUAL_MILLIS];
    /** When the player was offered the pass that is open now. @type {number | null} */
    this.offeredAt = null;
  }

  /** @param {boolean} isOffered */
  noteOffer(isOffered) {
    this.offeredAt = isOffered ? (this.offeredAt ?? performance.now()) : null;
  }

  /** The player has passed although they could have played. */
  noteChoice() {
    if (this.offeredAt === null) return;
    this.samples = [...this.samples, performance.now() - this.offeredAt].slice(-REMEMBERED);
  }

  /** @param {number} [millisLeft] on the player's clock, of which it spends little */
  draw(millisLeft = Number.POSITIVE_INFINITY) {
    const sample = this.samples[Math.floor(Math.random() * this.samples.length)];
    return Math.min(sample, LONGEST_MILLIS, millisLeft / 4) * (0.75 + Math.random() / 2);
  }
}
