/** One side of the board: who plays it, their clock, and the pieces in their hand. */

import { clockFace, readBank } from "../../ui/clock.js";
import { el, refill, setAttributes } from "../../ui/dom.js";
import { faceElement } from "../../ui/faces.js";
import { read, t } from "../../ui/texts.js";
import { markings, pieceElement } from "./pieces.js";
import { colourOf, moverColour } from "./state.js";

/** @typedef {import("./state.js").State} State */

const LOW_MILLIS = 10000;
const REMARK_MILLIS = 5000;
/** A slow room's own strip says how many days are left. */
const LONGEST_SHOWN = 3600;

export class PlayerView {
  /** @param {"near" | "far"} place */
  constructor(place) {
    this.seat = 0;
    this.who = el("div", { class: "player-who" });
    this.clock = el("span", { class: "player-clock", role: "timer", hidden: true });
    this.hand = el("div", { class: "player-hand", role: "group" });
    this.remark = el("p", { class: "player-remark", hidden: true });
    const plate = el("div", { class: "player-plate" }, this.who, this.clock, this.remark);
    this.element = el("div", { class: "player", role: "group", "data-place": place }, plate, this.hand);
    /** @private */
    this.remarkTimer = 0;
  }

  /**
   * @param {State} state
   * @param {number} seat
   */
  draw(state, seat) {
    const { table, turn, people, names } = state;
    const { bot, away, status, face } = people[seat] ?? {};
    const [colour, waited] = [colourOf(table, seat), turn.waiting.includes(seat)];
    const labels = table.labels
      .filter((label) => label.colour === colour)
      .map(({ text }) => read(text, names));
    const spoken = [names[seat], t(`colour.${colour}`), bot && t("table.bot"), waited && t("table.on-turn")];
    this.seat = seat;
    setAttributes(this.element, {
      "aria-label": spoken.filter(Boolean).join(", "),
      "data-seat": seat,
      "data-waited": waited,
      "data-away": Boolean(away),
    });
    const stone = table.layout.board.squares ? null : pieceElement(colour, table.layout.game);
    refill(this.who, [names[seat], face, colour, status, labels], () => [
      el("span", { class: "player-face" }, faceElement(face), stone),
      el(
        "span",
        { class: "player-words" },
        el("span", { class: "player-name" }, el("bdi", {}, names[seat]), status && el("em", {}, status)),
        el("small", {}, (labels.length ? labels : [t(`colour.${colour}`)]).join(" · ")),
      ),
    ]);
    this.drawHand(state, colour);
    this.drawClock(state);
  }

  /**
   * @param {State} state
   * @returns {boolean} whether it is running
   */
  drawClock({ turn, arrived }) {
    const age = performance.now() - arrived;
    const deadline = turn.deadlines?.[this.seat];
    const limit = turn.clock && turn.clock <= LONGEST_SHOWN ? turn.clock * 1000 : 0;
    const forMove = limit > 0 && {
      millis: Math.min(limit, (deadline ?? Number.POSITIVE_INFINITY) - age),
      periods: 0,
      running: deadline !== undefined,
    };
    // During a negotiation the deadline is everybody's, and the bar shows it.
    const shown = !turn.negotiating && (readBank(turn, this.seat, age) ?? forMove);
    this.clock.hidden = !shown;
    if (!shown) return false;
    const { millis, periods, running } = shown;
    const time = clockFace(millis);
    setAttributes(this.clock, {
      "data-running": running,
      "data-low": running && millis <= LOW_MILLIS,
      "aria-label": periods ? t("clock.period-left", { time, periods }) : t("clock.left", { time }),
    });
    refill(this.clock, [time, periods], () => [time, periods > 0 && el("small", {}, `×${periods}`)]);
    return running && millis > 0;
  }

  /** @param {string} text that they said in the chat */
  say(text) {
    clearTimeout(this.remarkTimer);
    this.remark.textContent = text;
    this.remark.hidden = false;
    this.remarkTimer = setTimeout(() => this.remark.toggleAttribute("hidden", true), REMARK_MILLIS);
  }

  /**
   * @private
   * @param {State} state
   * @param {import("./state.js").Colour} colour
   */
  drawHand(state, colour) {
    const { table, choice, suggested } = state;
    const { verbs, game } = table.layout;
    const held = Object.entries(table.hands[colour] ?? {}).filter(([, count]) => count > 0);
    const isMovers = colour === moverColour(state) && state.turn.legal.length > 0;
    const holds = Object.values(verbs).some(({ args }) => args.includes("piece"));
    this.element.toggleAttribute("data-holds", holds);
    setAttributes(this.hand, {
      hidden: !holds,
      "aria-label": t("board.hand"),
    });
    refill(this.hand, [held, colour, markings()], () =>
      held.map(([kind, count]) =>
        el(
          "button",
          {
            type: "button",
            "data-kind": kind,
            "data-do": `hand-${kind}`,
            "aria-label": `${t(`piece.${kind}`)} × ${count}`,
          },
          pieceElement(colour + kind, game),
          count > 1 && el("b", {}, String(count)),
        ),
      ),
    );
    for (const button of this.hand.querySelectorAll("button")) {
      const { kind } = button.dataset;
      setAttributes(button, {
        disabled: !isMovers,
        "data-live": isMovers && choice.starts.has(kind ?? ""),
        "aria-pressed": isMovers && choice.held === kind && "true",
        "data-suggested": isMovers && suggested?.split(" ")[1] === kind,
      });
    }
  }
}
