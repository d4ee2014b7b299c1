/** The strip beneath a slow table: whose move it is and for how long, and the one thing to do next. */

import { roughly } from "../../ui/clock.js";
import { el, refill } from "../../ui/dom.js";
import { showCount } from "../../ui/installed-app.js";
import { t } from "../../ui/texts.js";
import { nudge } from "../actions.js";
import { controls } from "../controls.js";
import { automaticMoves, notifyMe } from "./actions.js";

/** @typedef {import("../room.js").Room} Room */

const REFRESH_MILLIS = 30_000;

/** @param {string} address */
const load = (address) =>
  fetch(address)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);

export class SlowStrip {
  /**
   * @param {Room} room
   * @param {() => void} skip to the end of what was missed
   */
  constructor(room, skip) {
    this.room = room;
    this.skip = skip;
    this.words = el("p");
    this.button = el("div");
    this.element = el("div", { class: "watching slow-strip", hidden: true }, this.words, this.button);
    /** The other tables at which it is the viewer's turn, the most urgent first. @type {string[]} */
    this.elsewhere = [];
    /** Null until the server has been asked. @type {boolean | null} */
    this.lacksNotifications = null;
    this.requests = 0;
    let before = "";
    room.onUpdate(({ change }) => {
      const now = `${room.seat} ${room.status} ${this.isMyTurn}`;
      if (!change || now !== before) this.refresh();
      before = now;
    });
    setInterval(() => this.refresh(), REFRESH_MILLIS);
  }

  /** @private */
  get isMyTurn() {
    return this.room.turn.waiting.includes(this.room.seat ?? -1);
  }

  /** @private */
  async refresh() {
    const { room } = this;
    if (!room.info?.slow || !room.you || document.hidden) return;
    const request = ++this.requests;
    /** @type {{code: string}[] | null} */
    const turns = await load("/api/turns");
    if (turns && request === this.requests) {
      showCount(turns.length);
      this.elsewhere = turns.map(({ code }) => code).filter((code) => code !== room.code);
    }
    if (this.lacksNotifications === null) {
      const answer = await load("/api/notifications");
      this.lacksNotifications = answer && Boolean(answer.key) && !answer.subscription;
    }
    room.redraw();
  }

  /** @param {boolean} hasTable whether one is on the screen */
  draw(hasTable) {
    const { room } = this;
    this.element.hidden = !hasTable || !room.info.slow || room.matchSeat === null;
    if (this.element.hidden) return;
    const [lines, action] = [this.lines(), this.action()];
    refill(this.words, lines, () => [lines[0], lines[1] && el("small", {}, lines[1])]);
    refill(this.button, [action], () => controls([action]));
  }

  /**
   * @private
   * @returns {(string | false)[]}
   */
  lines() {
    const { room, isMyTurn } = this;
    const { waiting, deadlines } = room.turn;
    if (room.isCatchingUp) return [t("slow.missed")];
    if (!room.isPlaying || !waiting.length) return [t("slow.name")];
    const seats = isMyTurn ? [room.seat ?? 0] : waiting;
    const left = Math.min(...seats.map((seat) => deadlines?.[seat] ?? Number.POSITIVE_INFINITY));
    const isOverdue = seats.some((seat) => room.info.overdue.includes(seat));
    return [
      isMyTurn ? t("table.your-turn") : t("slow.waiting", { names: seats.map((seat) => room.names[seat]) }),
      isOverdue
        ? t("slow.overdue")
        : Number.isFinite(left) && t("slow.left", { time: roughly(room.timeLeft(left)) }),
    ];
  }

  /**
   * @private
   * @returns {import("../controls.js").MaybeAction}
   */
  action() {
    const { room, elsewhere } = this;
    if (room.isCatchingUp)
      return { id: "skip-missed", look: "on-bar", label: t("slow.skip"), run: this.skip };
    if (this.isMyTurn) return null;
    if (elsewhere.length) {
      const label = t("slow.next", { count: elsewhere.length });
      return { id: "next-table", look: "gold", label, href: `/r/${elsewhere[0]}` };
    }
    if (!room.isPlaying) return null;
    const offer =
      (this.lacksNotifications && notifyMe(room, t("slow.notify-me"))) ||
      (room.automatic === "off" && automaticMoves(room)) ||
      room.turn.waiting.map((seat) => nudge(room, seat)).find(Boolean);
    return offer && { ...offer, look: "on-bar" };
  }
}
