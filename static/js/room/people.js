/** Everybody in the room, as lists. */

import { el, refill } from "../ui/dom.js";
import { faceElement } from "../ui/faces.js";
import { t } from "../ui/texts.js";
import { personActions, seatActions } from "./actions.js";
import { choose, liveDialog } from "./controls.js";
import { faceOf, labelsOf, openSeat } from "./waiting/seats.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {{id: string, name: string, remarks: string, seat?: number, face?: string | null, open: (() => void) | false}} Entry
 */

/**
 * @param {Room} room
 * @param {string} user
 * @returns {Entry}
 */
function unseated(room, user) {
  const name = room.nameOf(user);
  const face = room.info.faces[user] ?? room.people.find(({ id }) => id === user)?.face;
  const open = user !== room.you && (() => choose(room, name, () => [personActions(room, user)]));
  return { id: `person-${user}`, name, face, remarks: labelsOf(room, user), open };
}

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {Entry}
 */
function seated(room, seat) {
  const { user, bot } = room.info.seats[seat];
  const open = seatActions(room, seat).flat().some(Boolean) && (() => openSeat(room, seat));
  return { id: `player-${seat}`, name: room.names[seat], remarks: labelsOf(room, user, bot), seat, open };
}

/**
 * @param {Room} room
 * @param {import("../net/protocol.js").Person} person who was removed
 * @returns {Entry}
 */
function readmission(room, { id, name, face }) {
  const open = () => room.command({ type: "readmit", user: id });
  return { id: `readmit-${id}`, name: room.nameOf(id, name), face, remarks: t("room.person.readmit"), open };
}

/** @param {Room} room */
export function openPeople(room) {
  liveDialog(room, t("room.people.title"), (body) => {
    const { seats, members, removed } = room.info;
    const listed = [...room.people.map(({ id }) => id), ...seats.map(({ user }) => user)];
    const gone = members.filter(({ id }) => !listed.includes(id));
    /** @type {[string, Entry[]][]} */
    const lists = [
      [t("room.people.seated"), seats.map((_, seat) => seated(room, seat))],
      [t("room.people.watching"), room.watching.map(({ id }) => unseated(room, id))],
      [t("room.people.members"), gone.map(({ id }) => unseated(room, id))],
      [
        t("room.people.removed"),
        removed
          .filter(({ id }) => room.allowed.readmit?.includes(id))
          .map((person) => readmission(room, person)),
      ],
    ];
    refill(body, [lists, room.info.faces], () =>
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
const row = (room, { id, name, remarks, seat, face, open }) =>
  el(
    "button",
    { type: "button", class: "option", "data-do": id, disabled: !open, onclick: open },
    seat === undefined ? el("span", { class: "face" }, faceElement(face)) : faceOf(room, seat),
    el("bdi", {}, name),
    el("small", {}, remarks),
  );
