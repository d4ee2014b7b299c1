/** Turns taps into moves, sends them one at a time, and rolls back one that is refused. */

import { ThinkTime } from "../../net/think-time.js";
import { chime, rustle } from "../../ui/alerts.js";
import { confirmed } from "../../ui/dom.js";
import { settings } from "../../ui/settings.js";
import { t } from "../../ui/texts.js";
import { Choice, optionsOf } from "./choice.js";
import { predictMove } from "./optimistic-move.js";
import { tokensAt } from "./view/highlights.js";
import { captionOf } from "./view/prompt-bar.js";

/** @typedef {import("./choice.js").Option} Option */

/** In a sequel: the move that ends the turn, if nothing else is left to do. */
const FINISH = "*";
export const FLIGHT_MILLIS = 300;
const ROUTINE_MILLIS = 700;

export class MoveSender {
  /**
   * @param {import("./view/view.js").View} view
   * @param {import("./playback.js").Playback} playback
   * @param {import("./index.js").Handlers} handlers
   * @param {() => void} onSending called when a move leaves, and when it has been answered
   */
  constructor(view, playback, handlers, onSending) {
    this.view = view;
    this.state = view.state;
    this.playback = playback;
    this.handlers = handlers;
    this.onSending = onSending;
    this.sending = false;
    this.sent = 0;
    /** Counts the moves that the viewer has made by hand. */
    this.made = 0;
    /** Moves made while the last was on its way. @type {string[]} */
    this.queued = [];
    /** @type {{move: string, timer: number} | null} */
    this.routine = null;
    this.thinkTime = new ThinkTime();
  }

  /** Work out the choice anew. While events are still being shown, only moves that have stayed legal count. */
  refresh() {
    const { turn, latest, table, seat, choice } = this.state;
    const legal = turn === latest ? turn.legal : turn.legal.filter((move) => latest.legal.includes(move));
    const options = optionsOf(legal, table, seat);
    const kept = new Choice(options, choice.picked);
    this.state.choice = kept.candidates.length ? kept : new Choice(options);
    this.planRoutine();
  }

  planRoutine() {
    const { choice, latest, enabled, table, seat, people } = this.state;
    const [only] = choice.options;
    this.thinkTime.noteOffer(!this.sending && choice.options.some(({ verb }) => verb.idle));
    const wanted = only?.verb.idle ? settings.autoPass : only?.verb.routine && settings.routine;
    const due = wanted && enabled && !this.sending && latest.legal.length === 1;
    if (due && this.routine?.move === only.move) return;
    clearTimeout(this.routine?.timer);
    // A pause can give a hand away only if there is a hand, and another person to notice.
    const hasCompany = people.some((person, other) => other !== seat && !person.bot);
    const hides = due && hasCompany && table.zones[`hand:${seat}`]?.cards.some(Boolean);
    const { speed } = this.playback;
    const pause =
      hides && Number.isFinite(speed)
        ? this.thinkTime.draw(latest.deadlines?.[seat ?? -1])
        : ROUTINE_MILLIS / speed;
    this.routine = due ? { move: only.move, timer: setTimeout(() => this.send(only), pause) } : null;
  }

  /**
   * A tap on a card, a zone, a seat or a chooser's value.
   * @param {HTMLElement} element
   * @param {boolean} sure
   */
  tap(element, sure) {
    if (!this.state.enabled) return;
    const tokens = tokensAt(element);
    // A tap on something that is about to be playable cuts the animation short, but plays nothing unseen.
    const early = !tokens.some((token) => this.state.choice.live.has(token)) && this.catchUp(tokens);
    const { choice } = this.state;
    const token = tokens.find((one) => choice.targets.has(one)) ?? tokens.find((one) => choice.live.has(one));
    if (!token) return void this.explain(element);
    if (this.pair(token)) return;
    const again = choice.picked.includes(token) && !choice.targets.has(token);
    const next = again ? choice : choice.pick(token);
    const option = next.decided(again || (!early && (sure || settings.oneTap)));
    this.view.touched = element;
    if (option) this.make(option, next);
    else this.choose(again ? new Choice(choice.options) : next);
  }

  /** @param {string[]} tokens */
  catchUp(tokens) {
    const { latest, table, seat } = this.state;
    const coming = new Choice(optionsOf(latest.legal, table, seat));
    if (!this.playback.busy || !tokens.some((token) => coming.live.has(token))) return false;
    this.playback.skipToEnd();
    return true;
  }

  /**
   * A card has been picked up, so highlight its targets.
   * @param {HTMLElement} element
   */
  lift(element) {
    const { options, live } = this.state.choice;
    if (element.hasAttribute("data-loose")) return this.cancel();
    const token = tokensAt(element).find((one) => live.has(one));
    this.view.touched = element;
    if (token) this.choose(new Choice(options, [token]));
  }

  /**
   * The lifted card has been let go.
   * @param {HTMLElement[]} beneath what it was dropped on, the topmost first
   * @param {number} [heap] the slot of the heap that it was dropped on
   */
  drop(beneath, heap) {
    const { choice } = this.state;
    const target = beneath.flatMap(tokensAt).find((token) => choice.targets.has(token));
    if (target && this.pair(target)) return;
    const joining = heap !== undefined && choice.onHeap(heap);
    if (joining) return void this.make(joining, choice, joining.verb.pairs_by ? [FINISH] : []);
    const next = target ? choice.pick(target) : choice;
    // A card dropped on a wrong target must not be played on another one instead.
    const missed = !target && beneath.some((element) => element.matches(".card, .zone-target"));
    const option = next.decided(true);
    if (option && !(missed && next.openArgs(option).length)) this.make(option, next);
    else this.choose(next);
  }

  /**
   * The top card of a stack has been dragged off it.
   * @param {string} zone
   * @param {HTMLElement[]} beneath what it was dropped on
   */
  dropFrom(zone, beneath) {
    const { choice } = this.state;
    const tokens = beneath.flatMap(tokensAt);
    const own = choice.options.filter(({ source }) => source === zone);
    // A card that is looking for a place may also go to the mover's own pile, which stands for that button.
    const mine = this.state.table.layout.zones.filter(({ seat }) => seat === this.state.seat);
    const home = own.some(({ args }) => args.length) && mine.find(({ id }) => tokens.includes(`zone ${id}`));
    const option =
      own.find(({ args }) => tokens.some((token) => args[0]?.tokens.includes(token))) ??
      (home ? choice.options.find(({ tap }) => tap === home.id) : own.find(({ args }) => !args.length));
    if (option) this.make(option, choice);
  }

  /**
   * Lay the lifted card on its equal, if this token is one.
   * @param {string} token
   */
  pair(token) {
    const { choice } = this.state;
    const pairing = choice.pairings.get(token);
    if (pairing) this.make(pairing.option, choice, [pairing.next, FINISH]);
    return Boolean(pairing);
  }

  /** @param {string} move whose button was pressed */
  press(move) {
    const { choice, enabled } = this.state;
    const option = choice.options.find((one) => one.move === move);
    if (option && enabled) this.make(option, choice);
  }

  cancel() {
    if (this.state.choice.picked.length) this.choose(new Choice(this.state.choice.options));
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.state.choice = choice;
    this.view.bubbles.refuse();
    this.view.draw();
    if (choice.picked.length) this.view.announce(this.view.promptBar.prompt.textContent ?? "");
  }

  /** @param {HTMLElement} element */
  async explain(element) {
    const { card } = element.dataset;
    if (!card || !element.closest("[data-mine]") || this.state.table.over) return;
    this.cancel();
    const reason = await this.handlers.onWhy?.(card).catch(() => undefined);
    if (!element.hasAttribute("data-live")) this.view.bubbles.refuse(reason);
  }

  /**
   * @param {Option} option
   * @param {Choice} choice that led to it
   * @param {string[]} [sequel] the moves that the same gesture goes on to make, for as long as they are legal
   */
  async make(option, choice, sequel = []) {
    if (option.verb.confirm && !(await confirmed(t("table.sure"), captionOf(option, choice, this.state)))) {
      return this.cancel();
    }
    if (option.verb.idle && this.state.latest.legal.length > 1) this.thinkTime.noteChoice();
    this.made += 1;
    this.view.summary.hide();
    this.view.tips.moved(option);
    this.state.choice = new Choice(this.state.choice.options);
    if (!this.sending) return this.send(option, sequel);
    this.queued.push(option.move);
    this.view.draw();
  }

  /**
   * @param {Option} option
   * @param {string[]} [sequel]
   */
  async send(option, sequel = []) {
    const { state, view } = this;
    const { prompt, legal } = state.latest;
    if (!state.enabled || state.seat === null || !legal.includes(option.move)) return view.draw();
    this.playback.skipToEnd();
    const optimistic = predictMove(option, state.table, state.seat);
    this.sent += 1;
    view.element.dataset.sent = `${this.sent} ${option.move}`;
    this.setSending(true);
    state.optimistic = optimistic;
    state.suggested = null;
    view.bubbles.refuse();
    view.draw({ route: optimistic ?? undefined, millis: FLIGHT_MILLIS / this.playback.speed });
    if (optimistic) rustle();
    const refusal = await this.handlers.onMove(option.move).catch(() => t("table.lost"));
    if (refusal) this.rollBack(refusal);
    // Drop the queued moves when the prompt changes: they were meant for the old one.
    if (refusal || state.latest.prompt?.id !== prompt?.id) this.queued = [];
    const following = refusal ? undefined : this.following(sequel[0]);
    if (following) return void this.send(following, sequel.slice(1));
    const waiting = this.queued.filter((move) => move !== option.move && state.latest.legal.includes(move));
    const [next] = optionsOf(waiting, state.table, state.seat);
    this.queued = waiting.slice(1);
    if (next) this.send(next);
    else this.setSending(false);
  }

  /** @param {string | undefined} move the next of a sequel */
  following(move) {
    const { latest, seat } = this.state;
    const wanted = move === FINISH && latest.legal.length === 1 ? latest.legal[0] : move;
    if (!wanted || !latest.legal.includes(wanted)) return undefined;
    this.playback.skipToEnd();
    const [option] = optionsOf([wanted], this.state.table, seat);
    return move !== FINISH || option.verb.routine ? option : undefined;
  }

  /** @param {boolean} sending */
  setSending(sending) {
    this.sending = sending;
    this.planRoutine();
    this.onSending();
  }

  /** @param {string} reason */
  rollBack(reason) {
    const { optimistic } = this.state;
    this.state.optimistic = null;
    const route = optimistic ? { ...optimistic, from: optimistic.to, to: optimistic.from } : undefined;
    this.view.draw({ route, millis: (FLIGHT_MILLIS * 1.5) / this.playback.speed });
    this.view.bubbles.refuse(reason);
    chime(220);
  }
}
