/** The people at the seats, with their winds, points and clocks. */

import { NO_TURN } from "../../../net/turn.js";
import { clockFace, readBank } from "../../../ui/clock.js";
import { el, refill, setAttributes } from "../../../ui/dom.js";
import { faceElement } from "../../../ui/faces.js";
import { show, t } from "../../../ui/texts.js";
import { holdingOf, pointsOf, SEATS, tileOnOffer, windOf } from "../position.js";
import { automaticMove } from "../state.js";
import { putBox, windLetter } from "./parts.js";

/**
 * @typedef {import("../state.js").State} State
 * @typedef {import("../../../net/turn.js").Turn} Turn
 */

/** For so long the table does not show who has yet to answer a discard, since that seat may have a call. */
const DISCREET_MILLIS = 4000;
const TICK_MILLIS = 250;
const LOW_MILLIS = 10000;

export class Plates {
  /** @param {() => void} onChange called when the seats that are shown to be waited for change by themselves */
  constructor(onChange) {
    this.onChange = onChange;
    this.plates = SEATS.map((seat) => el("div", { class: "player", role: "group", "data-seat": seat }));
    this.clocks = SEATS.map(() => el("span", { class: "player-clock", role: "timer", hidden: true }));
    this.element = el("div", {}, ...this.plates);
    /** The turn as it is shown. */
    this.turn = NO_TURN;
    /** When the tile on offer was first seen. @type {number | null} */
    this.offeredAt = null;
    this.timers = { tick: 0, discretion: 0 };
  }

  /**
   * Take up the state's turn.
   * @param {State} state
   * @param {number} arrived
   */
  follow(state, arrived) {
    const { turn, table, seat, reviewing } = state;
    const now = performance.now();
    this.offeredAt = tileOnOffer(table) && turn.waiting.length ? (this.offeredAt ?? now) : null;
    const discreetFor = this.offeredAt === null ? 0 : this.offeredAt + DISCREET_MILLIS - now;
    clearTimeout(this.timers.discretion);
    if (discreetFor <= 0) return this.run(turn, arrived);
    const own = turn.waiting.filter((one) => one === seat && !reviewing && !automaticMove(state));
    const deadlines = Object.entries(turn.deadlines ?? {}).filter(([one]) => own.includes(Number(one)));
    // A bank changes when its seat answers.
    const banks = turn.banks?.map((bank, one) => (one === seat ? bank : (this.turn.banks?.[one] ?? bank)));
    this.run({ ...turn, waiting: own, deadlines: Object.fromEntries(deadlines), banks }, arrived);
    if (reviewing) return;
    this.timers.discretion = setTimeout(() => {
      this.run(turn, arrived);
      this.onChange();
    }, discreetFor);
  }

  stop() {
    clearTimeout(this.timers.discretion);
    this.offeredAt = null;
    this.run(NO_TURN, 0);
  }

  /**
   * @param {State} state
   * @param {import("../frame.js").Frame} frame
   */
  draw({ table, people, names, seat: viewer }, frame) {
    for (const [seat, plate] of this.plates.entries()) {
      const place = (seat - (viewer ?? 0) + SEATS.length) % SEATS.length;
      const { bot, away, status, face } = people[seat] ?? {};
      const [wind, points] = [windOf(table, seat), pointsOf(table, seat)];
      const isWaited = this.turn.waiting.includes(seat);
      const inRiichi = holdingOf(table, seat).riichi !== undefined;
      const spoken = [
        ...[names[seat], bot && t("table.bot"), status, t(`tile.${wind}`)],
        ...[table.dealer === seat && t("table.dealer"), t("table.total", { total: points })],
        ...[inRiichi && t("verb.riichi"), isWaited && t("table.on-turn")],
      ];
      putBox(plate, frame.plates[place]);
      setAttributes(plate, {
        "aria-label": spoken.filter(Boolean).join(", "),
        "data-place": place,
        "data-lying": frame.plates[place].lying,
        "data-waited": isWaited,
        "data-away": Boolean(away),
        "data-winner": table.winners.includes(seat),
      });
      const label = status ?? (inRiichi && t("verb.riichi"));
      refill(plate, [face, names[seat], wind, points, label], () => [
        el(
          "span",
          { class: "player-face" },
          faceElement(face),
          el("b", { class: "wind", "data-wind": wind, "aria-hidden": "true" }, windLetter(wind)),
          this.clocks[seat],
        ),
        el(
          "span",
          { class: "player-words", "aria-hidden": "true" },
          el("bdi", {}, names[seat]),
          el("b", {}, show(points, "")),
          label && el("small", { "data-riichi": !status }, label),
        ),
      ]);
    }
  }

  /**
   * @private
   * @param {Turn} turn
   * @param {number} arrived
   */
  run(turn, arrived) {
    this.turn = turn;
    clearTimeout(this.timers.tick);
    const times = SEATS.map((seat) => timeAt(turn, seat, performance.now() - arrived));
    for (const [seat, clock] of this.clocks.entries()) {
      const time = times[seat];
      clock.hidden = !time;
      if (!time) continue;
      const { millis, periods, running } = time;
      const face = clockFace(millis);
      setAttributes(clock, {
        "data-running": running,
        "data-low": millis <= LOW_MILLIS,
        "aria-label": periods
          ? t("clock.period-left", { time: face, periods })
          : t("clock.left", { time: face }),
      });
      refill(clock, [face, periods], () => [face, periods > 0 && el("small", {}, `×${periods}`)]);
    }
    if (times.some((time) => time?.running && time.millis)) {
      this.timers.tick = setTimeout(() => this.run(turn, arrived), TICK_MILLIS);
    }
  }
}

/** A slow room's days are told by its own strip. */
const LONGEST_CLOCK_SECONDS = 3600;

/**
 * A seat's bank, or else what is left of its time for this move.
 * @param {Turn} turn
 * @param {number} seat
 * @param {number} age of the turn, in milliseconds
 */
function timeAt(turn, seat, age) {
  const { clock, deadlines } = turn;
  const deadline = deadlines?.[seat];
  if (!clock || clock > LONGEST_CLOCK_SECONDS || deadline === undefined) return readBank(turn, seat, age);
  return { millis: Math.max(0, Math.min(deadline - age, clock * 1000)), periods: 0, running: true };
}
