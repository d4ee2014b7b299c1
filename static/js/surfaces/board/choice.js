/** What the viewer has picked so far on the way to a move, and which of the legal moves that leaves. */

/**
 * @typedef {import("./state.js").Verb} Verb
 * @typedef {{move: string, name: string, verb: Verb, args: string[]}} Option
 */

export class Choice {
  /**
   * @param {string[]} legal
   * @param {Record<string, Verb>} verbs
   */
  constructor(legal, verbs) {
    this.options = legal.map((move) => {
      const [name, ...args] = move.split(" ");
      return { move, name, verb: verbs[name], args };
    });
    /** The moves that are made with a button alone. */
    this.buttons = this.options.filter(({ verb }) => !verb.args.includes("point"));
    /** @private */
    this.onBoard = this.options.filter(({ verb }) => verb.args.includes("point"));
    /** Points, or first a piece of the hand. @type {string[]} */
    this.picked = [];
  }

  /**
   * The moves that begin with these arguments.
   * @param {string[]} args
   * @returns {Option[]}
   */
  startingWith(args) {
    return this.onBoard.filter((option) => args.every((arg, at) => option.args[at] === arg));
  }

  /** The moves that are fully picked: one that awaits its second tap, or several to choose among. */
  get whole() {
    return this.startingWith(this.picked).filter(({ args }) => args.length === this.picked.length);
  }

  /** The piece that has been taken up, as its point or as its kind in the hand. */
  get held() {
    return this.picked.length && this.startingWith(this.picked)[0]?.args.length > 1 ? this.picked[0] : null;
  }

  /** Where a move can begin. */
  get starts() {
    return new Set(this.onBoard.map(({ args }) => args[0]));
  }

  /** Where the piece that is held can go. */
  get reach() {
    const { held } = this;
    return new Set(held ? this.startingWith([held]).map(({ args }) => args[1]) : []);
  }

  /** Whether a move puts a new stone on a point, and so is shown before it is made. */
  get placesStones() {
    return this.onBoard.some(({ verb }) => verb.args.length === 1 && !verb.at_once);
  }
}
