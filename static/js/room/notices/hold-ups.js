/** The notice that the table has waited a while for somebody, with whatever the server allows about it. */

import { t } from "../../ui/texts.js";
import { nudge, standIn, stoppingActions } from "../actions.js";
import { choose } from "../controls.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {"offline" | "away" | "slow" | "idle"} Cause `idle` is slow for so long that a bot may stand in
 */

/** How long a hold-up lasts before it is shown. A reload takes less than `offline`. */
const GRACE_MILLIS = { offline: 4000, slow: 40000, away: 0, idle: 0 };

export class HoldUps {
  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    /** When each hold-up is to be shown: never, once the viewer has chosen to wait. @type {Map<string, number>} */
    this.due = new Map();
    room.onUpdate(({ change }) => {
      if (change !== "move") return;
      // A move restarts the wait for a slow player. One who has gone is no less gone.
      for (const key of this.due.keys()) if (key.startsWith("slow")) this.due.delete(key);
    });
  }

  /** Whether a hold-up is still to be shown when its time comes. */
  get isTiming() {
    return [...this.due.values()].some(Number.isFinite);
  }

  /**
   * @private
   * @param {number} seat one that the table waits for
   * @returns {Cause | null}
   */
  causeAt(seat) {
    const { room } = this;
    const { seats, clock, bank } = room.info;
    // A forfeit's countdown has its own notice.
    if (seat === room.seat || seats[seat].bot || room.countdowns.forfeits_in?.[seat] !== undefined)
      return null;
    const absence = room.absenceOf(seats[seat].user);
    if (absence) return absence;
    if (standIn(room, seat) && !room.info.proposal) return "idle";
    return clock || bank || room.turn.waiting.includes(room.seat ?? -1) ? null : "slow";
  }

  /** @returns {import("./notices.js").Notice | false} */
  notice() {
    const { room } = this;
    const now = performance.now();
    const isConcerned = room.isPlayer || stoppingActions(room).some(Boolean);
    const waited = isConcerned && !room.turn.moment && !room.info.adjourned ? room.turn.waiting : [];
    const holdUps = waited.flatMap((seat) => {
      const cause = this.causeAt(seat);
      const key = `${cause}-${seat}`;
      return cause ? { seat, cause, key, due: this.due.get(key) ?? now + GRACE_MILLIS[cause] } : [];
    });
    this.due = new Map(holdUps.map(({ key, due }) => [key, due]));
    const [first] = holdUps.sort((one, other) => one.due - other.due);
    if (!first || first.due > now) return false;

    const { seat, cause, key } = first;
    const wait = () => {
      this.due.set(key, Number.POSITIVE_INFINITY);
      room.redraw();
    };
    const more = () =>
      choose(room, t("room.hold-up.what-now"), () => [[nudge(room, seat), ...stoppingActions(room)]]);
    const remedy = standIn(room, seat) || nudge(room, seat);
    const hasMore = stoppingActions(room).some(Boolean);
    return {
      key,
      text: t(`room.hold-up.${cause === "idle" ? "slow" : cause}`, { name: room.names[seat] }),
      detail: this.detail(cause),
      actions: [
        { id: "wait", label: t("room.hold-up.wait"), run: wait },
        remedy,
        hasMore && { id: "more", label: t("room.hold-up.more"), run: more },
      ],
    };
  }

  /**
   * @private
   * @param {Cause} cause
   */
  detail(cause) {
    const { isStrict, watching, isPlayer } = this.room;
    if (isStrict) return cause === "offline" && t("room.rules.away-public");
    if (cause === "offline") return t("room.hold-up.bot-when-away");
    if (cause === "slow") return t("room.hold-up.bot-when-idle");
    return cause === "away" && isPlayer && watching.length > 0 && t("room.hold-up.substitute");
  }
}
