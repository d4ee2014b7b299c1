/** At an event's table: where it stands in the evening, and the way on to the standings and the next table. */

import { clockFace } from "../ui/clock.js";
import { inTab } from "../ui/storage.js";
import { t } from "../ui/texts.js";

/** @typedef {import("./room.js").Room} Room */

const ASK_EVERY_MILLIS = 2000;
const RESULT_MILLIS = 15_000;

/** "Round 2 · table 3". @param {Room} room */
export const placeInEvent = ({ info: { event } }) =>
  event && t("room.event.place", { round: event.round, table: event.table });

/**
 * @param {Room} room
 * @returns {import("./controls.js").MaybeAction}
 */
export function wayBack({ info: { event, in_club }, isPlayer }) {
  const link = { id: "event", newTab: isPlayer };
  if (event) return { ...link, icon: "crown", label: t("room.event.standings"), href: `/events/${event.id}` };
  return in_club && { ...link, icon: "people", label: t("room.event.clubs"), href: "/clubs" };
}

/** For the waiting room. @param {Room} room */
export function eventStatus(room) {
  if (room.info.event?.done) return t("room.event.unplayed");
  const names = room.absentPlayers.map((user) => room.nameOf(user));
  const left = room.countdowns.no_shows_in;
  if (!names.length) return t("room.waiting.starting");
  const awaited = t("room.event.awaited", { names });
  return left === undefined
    ? awaited
    : `${awaited} ${t("room.event.without", { time: clockFace(room.timeLeft(left)) })}`;
}

/** Once the table is done, takes its player to the standings, or straight to their next table. */
export class Usher {
  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    /** When the result gives way to the standings: never, once the player has chosen to stay. */
    this.leavesAt = Number.POSITIVE_INFINITY;
    this.hasPlayed = false;
    room.onUpdate(() => {
      const hasForfeited = room.info.forfeits.some(({ seat }) => seat === room.seat);
      this.hasPlayed ||= room.seat !== null && !hasForfeited && room.info.event?.done === false;
      if (room.info.event) inTab.set("event-table", room.code);
    });
    room.until(() => room.info.event?.done && room.isMember).then(() => this.askForNextTable());
    room
      .until(() => room.info.event?.done && document.body.dataset.scene !== "table")
      .then(() => this.countDown());
  }

  /** @returns {string} empty unless the page is about to leave */
  get note() {
    const seconds = Math.ceil((this.leavesAt - performance.now()) / 1000);
    return Number.isFinite(seconds) ? t("room.event.leaving", { seconds: Math.max(seconds, 0) }) : "";
  }

  stay() {
    this.leavesAt = Number.POSITIVE_INFINITY;
    this.room.redraw();
  }

  /** @private */
  countDown() {
    const { room } = this;
    // The standings would put back somebody who forfeited by walking away, and the next table would wait for them.
    if (
      !this.hasPlayed ||
      room.info.forfeits.some(({ seat, reason }) => seat === room.seat && reason !== "resigned")
    )
      return;
    this.leavesAt = performance.now() + RESULT_MILLIS;
    const timer = setInterval(() => {
      room.redraw();
      if (performance.now() < this.leavesAt || document.querySelector("dialog[open]")) return;
      clearInterval(timer);
      location.assign(`/events/${room.info.event?.id}`);
    }, 500);
  }

  /** @private */
  async askForNextTable() {
    const { room } = this;
    const address = `/parts/events/${room.info.event?.id}/table?late=${!this.hasPlayed}`;
    const response = await fetch(address).catch(() => null);
    if (response?.status === 404) return;
    const next = response?.ok ? await response.json().catch(() => ({})) : {};
    if (next.table && next.table !== room.code) location.assign(`/r/${next.table}`);
    else if (!next.over) setTimeout(() => this.askForNextTable(), ASK_EVERY_MILLIS);
  }
}
