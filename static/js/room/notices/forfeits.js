/** The notices of losing a seat: the countdown for somebody who is away, time-outs, and forfeits. */

import { clockFace } from "../../ui/clock.js";
import { toast } from "../../ui/dom.js";
import { inTab } from "../../ui/storage.js";
import { t } from "../../ui/texts.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("./notices.js").Notice} Notice
 */

/** At a public table, as docs/seats.md has it. The server enforces it; this is only for showing the count. */
export const TIME_OUTS_TO_FORFEIT = 3;
const REMEMBERED_DISMISSALS = 30;

/**
 * @param {Room} room
 * @param {import("../../net/protocol.js").Forfeit} forfeit
 * @param {number | null} [reader] the seat that is spoken to
 */
export function forfeitText(room, { seat, reason }, reader = room.matchSeat) {
  const whose = seat === reader ? "forfeit-mine" : "forfeit";
  if (room.info.event?.no_shows.includes(seat))
    return t(`room.${whose}.no-show`, { name: room.matchNames[seat] });
  const cause = room.isStrict && room.info.time_outs[seat] >= TIME_OUTS_TO_FORFEIT ? "time-outs" : reason;
  return t(`room.${whose}.${cause}`, { name: room.matchNames[seat] });
}

export class Forfeits {
  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    /** By seat, as of the last update. @type {number[]} */
    this.timeOuts = [];
    /** The seats whose countdown the viewer has put away. @type {string[]} */
    this.hiddenCountdowns = [];
    room.onUpdate(({ change, ref }) => {
      const { time_outs, forfeits } = room.info;
      const seat = time_outs.findIndex((count, seat) => count > this.timeOuts[seat]);
      this.timeOuts = time_outs;
      this.hiddenCountdowns = this.hiddenCountdowns.filter(
        (away) => away in (room.countdowns.forfeits_in ?? {}),
      );
      const playsOn = room.isPlaying && room.isStrict && !forfeits.some((one) => one.seat === seat);
      if (change && playsOn && seat >= 0 && seat !== room.seat)
        toast(t("room.time-out.theirs", { name: room.names[seat] }));
      // The viewer has moved, so the notices of what went before are in the way.
      if (change === "move" && ref !== undefined) for (const { dismiss } of this.news()) dismiss?.();
    });
  }

  /** @returns {Notice[]} */
  notices() {
    return this.room.isPlaying ? [...this.countdowns(), ...this.news()] : [];
  }

  /**
   * The forfeits and the viewer's time-outs that have not been dismissed.
   * @private
   */
  news() {
    const { room } = this;
    const forfeits = room.info.forfeits.map((forfeit) => ({
      key: `forfeit-${forfeit.seat}`,
      text: forfeitText(room, forfeit),
      detail: t("room.forfeit.bot-finishes"),
    }));
    return [...forfeits, ...this.ownTimeOuts()].flatMap((notice) => this.untilDismissed(notice));
  }

  /**
   * One notice for all who are away, so that the table stays in sight.
   * @private
   * @returns {Notice[]}
   */
  countdowns() {
    const { room } = this;
    const left = room.countdowns.forfeits_in ?? {};
    const seats = Object.keys(left);
    if (seats.every((seat) => this.hiddenCountdowns.includes(seat))) return [];
    const away = seats.map((seat) => ({
      name: room.names[Number(seat)],
      time: clockFace(room.timeLeft(left[seat])),
    }));
    const text = t("room.forfeit.away", { names: away.map(({ name }) => name) });
    const id = away.length > 1 ? "room.forfeit.countdown-named" : "room.forfeit.countdown";
    const dismiss = () => {
      this.hiddenCountdowns = seats;
      room.redraw();
    };
    return [{ key: "forfeits-in", text, countdown: away.map((values) => t(id, values)).join(" "), dismiss }];
  }

  /**
   * @private
   * @returns {Notice[]}
   */
  ownTimeOuts() {
    const { info, seat } = this.room;
    const count = info.time_outs[seat ?? -1];
    if (!this.room.isStrict || !count || info.forfeits.some((one) => one.seat === seat)) return [];
    const detail = t("room.time-out.count", { count, limit: TIME_OUTS_TO_FORFEIT });
    return [{ key: `time-out-${count}`, text: t("room.time-out.mine"), detail }];
  }

  /**
   * @private
   * @param {Notice} notice
   * @returns {Notice[]}
   */
  untilDismissed(notice) {
    const key = `${this.room.match} ${notice.key}`;
    /** @returns {string[]} */
    const dismissed = () => inTab.get("dismissed") ?? [];
    const dismiss = () => {
      inTab.set("dismissed", [key, ...dismissed()].slice(0, REMEMBERED_DISMISSALS));
      this.room.redraw();
    };
    return dismissed().includes(key) ? [] : [{ ...notice, dismiss }];
  }
}
