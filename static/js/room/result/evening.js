/** The tally of the evening, and the links to the room's history. */

import { el } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";
import { dailyResults } from "../daily.js";
import { wayBack } from "../event.js";

/** @typedef {import("../room.js").Room} Room */

/** @param {Room} room */
export function tally(room) {
  const { matches, wins } = room.info.evening;
  const ranked = Object.entries(wins).sort(([, one], [, other]) => other - one);
  const people = ranked.map(([user, count]) =>
    el("li", { class: "chip" }, el("bdi", {}, room.nameOf(user)), el("b", {}, String(count))),
  );
  return (
    matches > 0 &&
    !room.info.event &&
    !room.info.daily &&
    el("div", { class: "tally" }, el("h3", {}, t("room.evening.tally", { matches })), el("ul", {}, ...people))
  );
}

/**
 * A private room's past is shown only to those who have had a seat in it.
 * @param {Room} room
 */
export const canSeeHistory = (room) => room.info.public || room.isMember;

/**
 * @param {Room} room
 * @returns {import("../controls.js").Actions}
 */
export function historyLinks(room) {
  if (room.info.event) return [wayBack(room)];
  if (room.info.daily) return [{ ...dailyResults(room), label: t("room.daily.name") }];
  if (!canSeeHistory(room)) return [];
  const newTab = room.isPlayer;
  return [
    wayBack(room),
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

/**
 * For a player of a match that the coach can review. A duplicate match is sealed while others play its deals.
 * @param {Room} room
 * @returns {import("../controls.js").MaybeAction}
 */
export function reviewLink(room) {
  const { match, matchSeat, info } = room;
  // A game with no cards has no coach, and is studied in its replay.
  if (!info.shuffled && canSeeHistory(room))
    return {
      id: "study",
      icon: "hint",
      label: t("study.open"),
      href: `/matches/${match}/replay`,
      newTab: room.isPlayer,
    };
  return (
    matchSeat !== null &&
    info.coached &&
    !info.event?.duplicate && {
      id: "coach",
      icon: "hint",
      label: t("room.result.review"),
      href: `/matches/${match}/review?seat=${matchSeat}`,
      newTab: room.isPlayer,
    }
  );
}
