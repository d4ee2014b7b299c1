/** Everybody in the room, as lists. */

import { el, refill } from "../ui/dom.js";
import { t } from "../ui/texts.js";
import { personActions, seatActions } from "./actions.js";
import { choose, liveDialog } from "./controls.js";
import { faceOf, openSeat, remarksOn } from "./waiting/seats.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {{id: string, name: string, remarks: string, seat?: number, open: (() => void) | false}} Entry
 */

/**
 * @param {Room} room
 * @param {string} user
 * @returns {Entry}
 */
function unseated(room, user) {
  const name = room.nameOf(user);
  const open = user !== room.you && (() => choose(room, name, () => [personActions(room, user)]));
  return { id: `person-${user}`, name, remarks: remarksOn(room, user), open };
}

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {Entry}
 */
function seated(room, seat) {
  const { user, bot } = room.facts.seats[seat];
  const open = seatActions(room, seat).flat().some(Boolean) && (() => openSeat(room, seat));
  return { id: `player-${seat}`, name: room.names[seat], remarks: remarksOn(room, user, bot), seat, open };
}

/** @param {Room} room */
export function openPeople(room) {
  liveDialog(room, t("room.people.title"), (body) => {
    const { seats, members } = room.facts;
    const gone = members.filter(({ id }) => room.isAway(id) && !seats.some(({ user }) => user === id));
    /** @type {[string, Entry[]][]} */
    const lists = [
      [t("room.people.seated"), seats.map((_, seat) => seated(room, seat))],
      [t("room.people.watching"), room.watching.map(({ id }) => unseated(room, id))],
      [t("room.people.members"), gone.map(({ id }) => unseated(room, id))],
    ];
    refill(body, lists, () =>
      lists.flatMap(([title, entries]) =>
        entries.length
          ? el("div", { class: "options" }, el("h3", {}, title), ...entries.map((one) => row(room, one)))
          : [],
      ),
    );
  });
}

/**
 * @param {Room} room
 * @param {Entry} entry
 */
const row = (room, { id, name, remarks, seat, open }) =>
  el(
    "button",
    { type: "button", class: "option", "data-do": id, disabled: !open, onclick: open },
    seat !== undefined && faceOf(room, seat),
    el("bdi", {}, name),
    el("small", {}, remarks),
  );
