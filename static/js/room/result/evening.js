/** The tally of the evening, and the ways to the room's past. */

import { el } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";

/** @typedef {import("../room.js").Room} Room */

/** @param {Room} room */
export function tally(room) {
  const { matches, wins } = room.facts.evening;
  const ranked = Object.entries(wins).sort(([, one], [, other]) => other - one);
  const people = ranked.map(([user, count]) =>
    el("li", { class: "chip" }, el("bdi", {}, room.nameOf(user)), el("b", {}, String(count))),
  );
  return (
    matches > 0 &&
    el("div", { class: "tally" }, el("h3", {}, t("room.evening.tally", { matches })), el("ul", {}, ...people))
  );
}

/**
 * A private room's past is shown only to those who have had a seat in it.
 * @param {Room} room
 */
export const seesThePast = (room) =>
  room.facts.public || room.facts.members.some(({ id }) => id === room.you);

/**
 * @param {Room} room
 * @returns {import("../controls.js").Actions}
 */
export function pastLinks(room) {
  if (!seesThePast(room)) return [];
  const newTab = room.isPlayer;
  return [
    {
      id: "history",
      icon: "sheet",
      label: t("room.evening.history"),
      href: `/r/${room.code}/history`,
      newTab,
    },
    {
      id: "standings",
      icon: "crown",
      label: t("room.evening.standings"),
      href: `/r/${room.code}/standings`,
      newTab,
    },
  ];
}
