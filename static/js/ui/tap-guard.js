/** Tells a tap that was meant from one that landed on something which had only just come under the finger. */

/** @typedef {{x: number, y: number}} Point */

const DOUBLE_TAP_MILLIS = 400;
const DOUBLE_TAP_REACH = 36;
/** About as long as a finger that is on its way takes to notice a change and stop. */
const REACTION_MILLIS = 450;
const CONTROLS = ".controls button";

/** @param {HTMLElement} button */
const meaningOf = ({ dataset: { move, verb, value } }) => move ?? `${verb} ${value}`;

export class TapGuard {
  /**
   * @param {HTMLElement} felt
   * @param {number} speed at which its time runs. A faster pace of play leaves it alone: fingers are no quicker
   */
  constructor(felt, speed) {
    this.felt = felt;
    this.speed = speed;
    /** The last tap that made a move or pressed a button. */
    this.acted = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY };
    /** The buttons on the screen, and for a short while those that somebody else's move has taken off it.
     * @type {{meaning: string, box: DOMRect, goneAt?: number}[]} */
    this.buttons = [];
  }

  /** @param {Point} point of a tap that has made a move or pressed a button */
  noteAction({ x, y }) {
    this.acted = { x, y, at: performance.now() };
  }

  /** @param {boolean} foreseen whether the viewer has brought about any change of the buttons */
  noteButtons(foreseen) {
    const now = performance.now();
    const shown = [.../** @type {NodeListOf<HTMLElement>} */ (this.felt.querySelectorAll(CONTROLS))].map(
      (button) => ({ meaning: meaningOf(button), box: button.getBoundingClientRect() }),
    );
    const gone = (foreseen ? [] : this.buttons)
      .filter(
        (old) =>
          !shown.some(
            ({ meaning, box }) => meaning === old.meaning && box.x === old.box.x && box.y === old.box.y,
          ),
      )
      .map((old) => ({ goneAt: now, ...old }))
      .filter(({ goneAt }) => now - goneAt < REACTION_MILLIS / this.speed);
    this.buttons = [...shown, ...gone];
  }

  /**
   * Whether a tap is the second half of a double one, or was aimed at a button that has just given way to another.
   * @param {Point} point
   * @param {HTMLElement | null} button what is there now
   */
  rejects({ x, y }, button) {
    const now = performance.now();
    const near = Math.hypot(x - this.acted.x, y - this.acted.y) < DOUBLE_TAP_REACH;
    if (near && now - this.acted.at < DOUBLE_TAP_MILLIS / this.speed) return true;
    if (!button?.matches(CONTROLS)) return false;
    return this.buttons.some(({ meaning, box, goneAt }) => {
      const there = box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
      return (
        there &&
        meaning !== meaningOf(button) &&
        goneAt !== undefined &&
        now - goneAt < REACTION_MILLIS / this.speed
      );
    });
  }

  /** The milliseconds until no tap on a control would be rejected. */
  get wait() {
    const { x, y, at } = this.acted;
    const near = [...this.felt.querySelectorAll(`${CONTROLS}, [data-live]`)].some((control) => {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      return (
        Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)) < DOUBLE_TAP_REACH
      );
    });
    const replaced = this.buttons.some(({ goneAt }) => goneAt === undefined) ? this.buttons : [];
    const ends = [
      near ? at + DOUBLE_TAP_MILLIS / this.speed : 0,
      ...replaced.map(({ goneAt }) => (goneAt === undefined ? 0 : goneAt + REACTION_MILLIS / this.speed)),
    ];
    return Math.max(0, Math.max(...ends) - performance.now());
  }
}
