/** The end of a match: who won, the last deal's score, the rematch, and the evening so far. */

import { el, refill } from "../../ui/dom.js";
import { dealScore } from "../../ui/sheet.js";
import { show, t } from "../../ui/texts.js";
import { controls } from "../controls.js";
import { forfeitText } from "../notices/forfeits.js";
import { mayAskRematch, readiness, rematch } from "../starting.js";
import { canSeeHistory, historyLinks, tally } from "./evening.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../../net/protocol.js").Result} Result
 * @typedef {import("../surface.js").Table} Table
 */

/**
 * @param {Room} room
 * @param {Result} result
 * @param {Table} table
 */
export function verdict(room, { winners, reason }, { layout: { sides } }) {
  const losers = sides.filter(([seat]) => !winners.includes(seat));
  const mine = room.matchSeat ?? -1;
  if (reason === "abandoned") return t("room.result.abandoned");
  if (!winners.length || !losers.length) return t("room.result.draw");
  if (winners.includes(mine)) return t("room.result.you-win");
  // In a game with one loser rather than one winner, such as Durak, name the loser.
  if (sides.length > 2 && losers.length === 1) {
    return losers[0].includes(mine)
      ? t("room.result.you-lose")
      : room.read({ id: "room.result.loser", seats: losers[0] });
  }
  return room.read({ id: winners.length > 1 ? "room.result.winners" : "room.result.winner", seats: winners });
}

/**
 * Why the match ended as it did, where play alone did not decide it, and whether it counted.
 * @param {Room} room
 * @param {Result} result
 */
function explanation(room, { reason, rated }) {
  const sentences = [
    ...room.info.forfeits.map((forfeit) => forfeitText(room, forfeit)),
    reason === "agreed" && t("room.result.agreed"),
    room.info.public && (rated ? t("room.result.rated") : t("room.result.unrated")),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Room} room
 * @param {Result} result
 * @param {Table} table
 */
function standing(room, { winners, ranks }, { totals, layout: { sides, lowest_wins } }) {
  // An abandoned match has no ranks, so its sides go by their totals.
  const ranked = [...sides].sort(
    ([one], [other]) => ranks[one] - ranks[other] || (totals[other] - totals[one]) * (lowest_wins ? -1 : 1),
  );
  const lines = ranked.map((side) =>
    el(
      "li",
      { "data-winner": winners.includes(side[0]) },
      el("bdi", {}, show(side, "seats", room.matchNames)),
      el("b", {}, show(totals[side[0]], "")),
    ),
  );
  return el("ol", { class: "standing" }, ...lines);
}

/**
 * What the next match is waiting for.
 * @param {Room} room
 */
function nextMatchNote(room) {
  const free = room.freeSeats.length;
  if (free) return t("room.next.free", { free });
  return room.info.rematch.length || room.absentPlayers.length ? readiness(room) : "";
}

/**
 * @param {HTMLElement} element
 * @param {Room} room
 * @param {Result} result
 * @param {Table} table
 * @param {() => void} leave for the waiting room
 */
export function drawResult(element, room, result, table, leave) {
  const { sides, evening } = room.info;
  const mayRematch = mayAskRematch(room);
  /** @type {import("../controls.js").Actions} */
  const actions = [
    mayRematch && {
      id: "rematch",
      look: "gold large",
      label: t("room.result.rematch"),
      run: () => rematch(room, false),
    },
    mayRematch &&
      sides.some((side) => side.length > 1) && {
        id: "rotate",
        icon: "swap",
        label: t("room.result.rotate"),
        run: () => rematch(room, true),
      },
    {
      id: "seats",
      icon: "seat",
      label: room.allowed.configure ? t("room.result.seats-and-rules") : t("room.result.seats"),
      run: leave,
    },
  ];
  /** @type {import("../controls.js").Actions} */
  const links = [
    canSeeHistory(room) && {
      id: "match",
      icon: "review",
      label: t("room.result.match"),
      href: `/matches/${room.match}`,
    },
    ...historyLinks(room),
  ];
  const title = verdict(room, result, table);
  const [why, next] = [explanation(room, result), nextMatchNote(room)];
  const last = table.sheet[table.sheet.length - 1];
  refill(element, [room.match, title, why, next, room.matchNames, evening, actions, links], () => [
    el(
      "section",
      { class: "panel", "aria-label": t("room.result.title") },
      el("h2", { tabindex: -1 }, title),
      why && el("p", { class: "result-reason" }, why),
      standing(room, result, table),
      next && el("p", { class: "notice result-next" }, next),
      el("div", { class: "result-actions" }, ...controls(actions)),
      tally(room),
      last &&
        el(
          "div",
          { class: "last-deal" },
          el("h3", {}, t("room.result.last-deal")),
          dealScore(last, table.layout.sides, room.matchNames),
        ),
      el("div", { class: "options" }, ...controls(links, "option")),
    ),
  ]);
}
