/** Shows one event: what moves, what is heard, and how long the table pauses after it. */

import { NO_TURN } from "../../net/turn.js";
import { rustle } from "../../ui/alerts.js";
import { cardName } from "../../ui/cards.js";
import { FLIGHT_MILLIS } from "./move-sender.js";
import { rememberEnding, rememberTrick } from "./recap.js";
import { advance, lastSweep } from "./state.js";
import { lineOf } from "./view/tools.js";

/** How long the table pauses after each kind of event. */
const PAUSE_MILLIS = {
  move: 280,
  packet: 150,
  turn: 260,
  rest: 950,
  call: 550,
  shown: 1300,
  /** On top of a rest, for the last cards of a deal. */
  last: 700,
  /** For the last cards of a match, before its result is given. */
  final: 1200,
  deal: 250,
};

export class EventAnimator {
  /**
   * @param {import("./view/view.js").View} view
   * @param {import("./move-sender.js").MoveSender} sender
   * @param {import("./summary-hold.js").SummaryHold} hold
   * @param {() => void} onScore called when the score or the result has changed
   */
  constructor(view, sender, hold, onScore) {
    this.view = view;
    this.state = view.state;
    this.sender = sender;
    this.hold = hold;
    this.onScore = onScore;
    /** The seat whose move is being shown. */
    this.actor = -1;
  }

  /**
   * @param {import("./state.js").TableEvent[]} events of one update
   * @returns {import("./playback.js").Step[]}
   */
  stepsOf(events) {
    const sweep = lastSweep(events, this.state.table.layout);
    return events.flatMap((event, at) => {
      /** @type {import("./playback.js").Step} */
      const step = (speed) => this.animate(event, speed, event === sweep);
      if (event.event !== "row") return [step];
      const later = events.slice(at).map((one) => one.event);
      return [
        () => this.lookAtLastCards(later.includes("end")),
        step,
        () => this.summarise(later.includes("deal")),
      ];
    });
  }

  /** @param {boolean} final whether they are the match's */
  lookAtLastCards(final) {
    this.state.turn = NO_TURN;
    this.sender.refresh();
    this.view.draw();
    return final ? PAUSE_MILLIS.final : 0;
  }

  /** @param {boolean} overtaken the next deal has been sent already */
  summarise(overtaken) {
    this.hold.show(overtaken);
    // At a match's end the room puts the summary away, so it is told only once that is up.
    this.onScore();
    return 0;
  }

  /**
   * @param {import("./state.js").TableEvent} event
   * @param {number} speed
   * @param {boolean} last it clears away a deal's last cards, which are to stay in sight
   * @returns {number} the milliseconds to pause after it
   */
  animate(event, speed, last) {
    const { state, view } = this;
    const before = state.table;
    state.table = advance(before, event);
    const millis = FLIGHT_MILLIS / speed;
    switch (event.event) {
      case "act":
        this.actor = event.seat;
        return 0;
      case "move":
        if (before.layout.zones.some(({ id, kind }) => id === event.from && kind === "trick")) {
          rememberTrick(before.zones[event.from]);
        }
        if (!last) return this.animateMove(event, millis);
        state.kept = { [event.from]: before.zones[event.from], [event.to]: before.zones[event.to] };
        return PAUSE_MILLIS.last;
      case "turn": {
        const [turned] = Object.keys(event.zones);
        this.redraw({ turned, millis });
        return JSON.stringify(before.zones[turned]) === JSON.stringify(event.zones[turned])
          ? 0
          : PAUSE_MILLIS.turn;
      }
      case "say":
        view.announce([lineOf(event, state.names), ...(event.cards ?? []).map(cardName)].join(", "));
        if (event.call) view.bubbles.say(event);
        return event.call ? (event.cards ? PAUSE_MILLIS.shown : PAUSE_MILLIS.call) : 0;
      case "rest":
        return PAUSE_MILLIS.rest;
      case "row":
        rememberEnding(state.table);
        return 0;
      case "end":
        this.onScore();
        return 0;
      case "deal":
        this.hold.endWait();
        state.optimistic = null;
        state.kept = {};
        state.turn = NO_TURN;
        this.redraw({ millis });
        return PAUSE_MILLIS.deal;
      default:
        return 0;
    }
  }

  /**
   * @param {import("./view/card-layer.js").Route} route
   * @param {number} millis
   */
  animateMove(route, millis) {
    const { state, actor } = this;
    const predicted = route.from === state.optimistic?.from && actor === state.seat;
    if (predicted) state.optimistic = null;
    this.redraw({ route: predicted ? undefined : route, millis });
    const [from, to] = [route.from, route.to].map((id) =>
      state.table.layout.zones.find((zone) => zone.id === id),
    );
    const faces = route.cards.filter(Boolean);
    const laid = to?.seat === undefined && to?.kind !== "aside";
    if (faces.length && (laid || (to?.seat === state.seat && to.name === "hand"))) {
      const name = state.names[to?.seat ?? from?.seat ?? actor];
      this.view.announce([name, faces.map(cardName).join(", ")].filter(Boolean).join(": "));
    }
    const unseen =
      [from, to].every((zone) => zone?.kind === "aside" || zone?.kind === "review") &&
      from?.seat === to?.seat;
    if (predicted || unseen) return 0;
    if (millis) rustle();
    return from?.name === "stock" && to?.name === "hand" ? PAUSE_MILLIS.packet : PAUSE_MILLIS.move;
  }

  /**
   * Steps that take no time are drawn together, at the end of their update.
   * @param {{route?: import("./view/card-layer.js").Route, turned?: string, millis: number}} motion
   */
  redraw(motion) {
    if (!motion.millis) return;
    this.sender.refresh();
    this.view.draw(motion);
  }
}
