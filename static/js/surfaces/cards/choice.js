/**
 * Narrows the legal moves tap by tap. Whatever can be tapped is known by a token:
 * "card hand:0 QS", "position grid 5", "zone stock", "seat 2", or "value bid 0 7" in a chooser.
 */

import { zonesNamed } from "./state.js";

/**
 * @typedef {import("./state.js").Table} Table
 *
 * @typedef {object} Argument
 * @property {string} kind
 * @property {string} value
 * @property {string | null} zone where it is tapped; without one it comes from a chooser
 * @property {boolean} held whether it is one of the mover's own cards
 * @property {string[]} tokens any of which picks it; the first is the chooser's
 *
 * @typedef {object} Option a legal move, taken apart
 * @property {string} move
 * @property {string} name its verb's
 * @property {import("./state.js").Verb} verb
 * @property {Argument[]} args
 * @property {string | null} tap the zone that stands for its button, or shows a free place for its card
 * @property {string | null} source the zone whose top card may be dragged to make it
 * @property {[token: string, next: string][]} equals the table cards that its card pairs with, and the move that takes each
 *
 * @typedef {{name: string, index: number, args: Argument[]}} Chooser
 */

const MAX_BUTTONS = 8;
const PIPS = "A23456789T";

/**
 * @param {readonly string[]} legal
 * @param {Table} table
 * @param {number | null} seat
 * @returns {Option[]}
 */
export function optionsOf(legal, table, seat) {
  return legal.map((move) => {
    const [name, ...values] = move.split(" ");
    const verb = table.layout.verbs[name];
    const args = values.map((value, index) => {
      const { kind } = verb.args[index];
      const zone = locate(verb.args[index], value, table, seat);
      const tokens = [`value ${name} ${index} ${value}`];
      if (zone) tokens.push(kind === "place" ? `zone ${zone.id}` : `${kind} ${zone.id} ${value}`);
      if (kind === "seat" || (kind === "place" && zone?.seat !== undefined)) tokens.push(`seat ${value}`);
      return { kind, value, zone: zone?.id ?? null, held: kind !== "place" && zone?.seat === seat, tokens };
    });
    const spot = args[0]?.held ? spotFor(name, table) : null;
    const tap = verb.tap && !args.length ? zonesNamed(table, [verb.tap], seat)[0].id : spot;
    const drawn = args.length || verb.reaction ? null : tap;
    const source = verb.source ? zonesNamed(table, [verb.source], seat)[0].id : drawn;
    return { move, name, verb, args, tap, source, equals: equalsOf(verb, values, table) };
  });
}

/**
 * @param {import("./state.js").Verb} verb
 * @param {string[]} values
 * @param {Table} table
 * @returns {Option["equals"]}
 */
function equalsOf({ pairs_by: next }, [card, ...more], table) {
  if (!next || more.length) return [];
  const [{ id }] = zonesNamed(table, table.layout.verbs[next].args[0].zones, null);
  const equals = table.zones[id].cards.filter((other) => other?.[0] === card[0]);
  return equals.map((other) => [`card ${id} ${other}`, `${next} ${other}`]);
}

/**
 * Turning a card over starts a race, whose buttons would come up under the same finger. So its own stands elsewhere.
 * @param {import("./state.js").Verb} verb
 * @param {Table} table
 */
export const standsApart = ({ tap, reaction }, { layout }) =>
  Boolean(tap) && !reaction && Object.values(layout.verbs).some((other) => other.reaction);

/**
 * Where cards are laid onto others, a move that lays one beside them instead gets a marked place of its own.
 * A plain "play" needs none.
 * @param {string} name a verb's
 * @param {Table} table
 */
function spotFor(name, { layout: { verbs, zones }, zones: contents }) {
  const zone = zones.find(({ id, kind }) => id === verbs[name].to && kind === "pairs");
  if (!zone || !contents[zone.id].count || name === "play") return null;
  /** @param {import("./state.js").Verb} verb */
  const aims = (verb) => verb.args.some((arg) => arg.zones.includes(zone.name));
  return !aims(verbs[name]) && Object.values(verbs).some(aims) ? zone.id : null;
}

/**
 * The zone in which an argument is tapped, if any.
 * @param {import("./state.js").Arg} arg
 * @param {string} value
 * @param {Table} table
 * @param {number | null} seat
 */
function locate({ kind, zones }, value, table, seat) {
  return zonesNamed(table, zones, seat).find((zone) => {
    if (kind === "place") return String(zone.seat ?? zone.name) === value;
    return kind === "card" ? table.zones[zone.id].cards.includes(value) : table.zones[zone.id].count > 0;
  });
}

/** @param {Option} option */
const tokensOf = ({ args, tap }) => [...args.flatMap((arg) => arg.tokens), ...(tap ? [`zone ${tap}`] : [])];

/** The legal moves, and what has been tapped so far. */
export class Choice {
  /**
   * @param {Option[]} options
   * @param {string[]} [picked]
   */
  constructor(options, picked = []) {
    this.options = options;
    this.picked = picked;
    this.candidates = options.filter((option) => this.matchesTaps(option));
    /** The tokens of every legal move. */
    this.live = new Set(options.flatMap(tokensOf));
    const begun = picked.length ? this.candidates : [];
    /** The tokens that would continue the move that has been begun. */
    this.targets = new Set(
      begun.flatMap((option) =>
        tokensOf({ ...option, args: this.openArgs(option), tap: this.isTapped(option) ? null : option.tap }),
      ),
    );
    /** By the token of an equal of the lifted card: the two moves that pair them. */
    this.pairings = new Map(
      begun.flatMap((option) => option.equals.map(([token, next]) => [token, { option, next }])),
    );
    for (const token of this.pairings.keys())
      for (const tokens of [this.live, this.targets]) tokens.add(token);
  }

  /** @param {Option} option */
  isTapped(option) {
    return this.picked.includes(`zone ${option.tap}`);
  }

  /** @param {Option} option */
  matchesTaps(option) {
    const given = option.args.length - this.openArgs(option).length;
    return given + Number(this.isTapped(option)) === this.picked.length;
  }

  /**
   * The arguments that no tap has given yet.
   * @param {Option} option
   */
  openArgs(option) {
    const open = [...option.args];
    for (const token of this.picked) {
      const index = open.findIndex((arg) => arg.tokens.includes(token));
      if (index >= 0) open.splice(index, 1);
    }
    return open;
  }

  /**
   * Carry on the move with this token, or else begin another with it.
   * @param {string} token
   */
  pick(token) {
    return new Choice(this.options, this.targets.has(token) ? [...this.picked, token] : [token]);
  }

  /**
   * The move that the taps amount to, if they leave no doubt.
   * @param {boolean} sure the last tap was deliberate: a click, a drag, a key, or a second touch
   */
  decided(sure) {
    if (this.candidates.length !== 1 || !this.picked.length) return null;
    const [option] = this.candidates;
    const open = this.openArgs(option);
    // Never play one of the viewer's cards that they have not tapped.
    if (open.some((arg) => arg.held)) return null;
    const first = option.args.find((arg) => !open.includes(arg));
    if (!first || this.picked.length > 1 || option.verb.reaction) return option;
    if (first.held || (first.kind === "card" && first.zone && open.length)) return sure ? option : null;
    return !open.length || this.picked[0] === first.tokens[0] ? option : null;
  }

  /**
   * The move that lays the lifted card on a heap, where a heap's slot is the number that it stands for.
   * @param {number} slot
   */
  onHeap(slot) {
    const fitting = this.candidates.filter(({ verb, args }) =>
      verb.pairs_by
        ? args.length === 1 && PIPS.indexOf(args[0].value[0]) + 1 === slot
        : args.some(({ kind, value }) => kind === "number" && Number(value) === slot),
    );
    return fitting.length === 1 ? fitting[0] : null;
  }

  /**
   * What to offer besides the things on the table: a button for a move, or a chooser for a verb with many.
   * @param {Record<string, unknown>} captions
   */
  offer(captions) {
    /** @type {{buttons: Option[], choosers: Chooser[]}} */
    const offer = { buttons: [], choosers: [] };
    for (const name of new Set(this.candidates.map((option) => option.name))) {
      const ready = this.ready(this.candidates.filter((option) => option.name === name));
      const worded = ready.every(
        (option) => option.move in captions || this.openArgs(option).every((arg) => arg.kind === "word"),
      );
      // There is no time for a chooser in a race.
      const racing = ready.some(({ verb }) => verb.reaction);
      if (racing || ready.length <= (worded ? MAX_BUTTONS : 2)) offer.buttons.push(...ready);
      else {
        const chooser = chooserFor(name, ready);
        offer.choosers.push(chooser);
        offer.buttons.push(...ready.filter((option) => option.args.length <= chooser.index));
      }
    }
    return offer;
  }

  /**
   * Those of one verb's moves for which nothing more has to be tapped on the table.
   * @param {Option[]} options
   */
  ready(options) {
    const implied = options.length === 1 && this.picked.length > 0;
    return options.filter((option) =>
      this.openArgs(option).every((arg) => !arg.zone || (implied && !arg.held)),
    );
  }
}

/**
 * The first argument in which these moves differ, with its values.
 * @param {string} name
 * @param {Option[]} options
 * @returns {Chooser}
 */
function chooserFor(name, options) {
  let index = 0;
  while (options.every(({ args }) => args[index]?.value === options[0].args[index]?.value)) index += 1;
  const args = options.flatMap((option) => option.args[index] ?? []);
  return { name, index, args: [...new Map(args.map((arg) => [arg.value, arg])).values()] };
}
