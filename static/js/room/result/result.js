/** The end of a match: who won, the last deal's score, the rematch, and the evening so far. */

import { el, refill, toast } from "../../ui/dom.js";
import { dealScore } from "../../ui/sheet.js";
import { show, t } from "../../ui/texts.js";
import { controls } from "../controls.js";
import { pastLinks, seesThePast, tally } from "./evening.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../surface.js").Table} Table
 */

/**
 * @param {Room} room
 * @param {Table} table
 */
export function verdict(room, { winners, layout: { sides } }) {
  const losers = sides.filter(([seat]) => !winners.includes(seat));
  if (room.facts.ended) return t("room.result.abandoned");
  if (!winners.length || !losers.length) return t("room.result.draw");
  if (winners.includes(room.seat ?? -1)) return t("room.result.you-win");
  // Where a game has one loser rather than a winner, that is the news.
  if (sides.length > 2 && losers.length === 1) {
    return losers[0].includes(room.seat ?? -1)
      ? t("room.result.you-lose")
      : room.read({ id: "room.result.loser", seats: losers[0] });
  }
  return room.read({ id: winners.length > 1 ? "room.result.winners" : "room.result.winner", seats: winners });
}

/**
 * @param {Room} room
 * @param {Table} table
 */
function standing(room, { totals, winners, layout: { sides, lowest_wins } }) {
  /** @param {number[]} side */
  const won = ([seat]) => winners.includes(seat);
  const ranked = [...sides].sort(
    (one, other) =>
      Number(won(other)) - Number(won(one)) || (totals[other[0]] - totals[one[0]]) * (lowest_wins ? -1 : 1),
  );
  const lines = ranked.map((side) =>
    el(
      "li",
      { "data-winner": won(side) },
      el("bdi", {}, show(side, "seats", room.names)),
      el("b", {}, show(totals[side[0]], "")),
    ),
  );
  return el("ol", { class: "standing" }, ...lines);
}

/**
 * Whoever asks second has the same wish as the first, so that refusal is no news.
 * @param {Room} room
 * @param {boolean} rotate
 */
async function rematch(room, rotate) {
  const answer = await room.connection.ask({ type: "rematch", rotate });
  if (answer.type === "error" && answer.code !== "stale") toast(answer.message);
}

/**
 * @param {HTMLElement} element
 * @param {Room} room
 * @param {Table} table
 * @param {() => void} leave for the waiting room
 */
export function drawResult(element, room, table, leave) {
  const { sides, evening } = room.facts;
  const isSeated = room.seat !== null;
  /** @type {import("../controls.js").Actions} */
  const actions = [
    isSeated && {
      id: "rematch",
      look: "gold large",
      label: t("room.result.rematch"),
      run: () => rematch(room, false),
    },
    isSeated &&
      sides.some((side) => side.length > 1) && {
        id: "rotate",
        icon: "swap",
        label: t("room.result.rotate"),
        run: () => rematch(room, true),
      },
    {
      id: "seats",
      icon: "seat",
      label: room.isHost ? t("room.result.seats-and-rules") : t("room.result.seats"),
      run: leave,
    },
  ];
  /** @type {import("../controls.js").Actions} */
  const links = [
    seesThePast(room) && {
      id: "match",
      icon: "review",
      label: t("room.result.match"),
      href: `/matches/${room.match}`,
    },
    ...pastLinks(room),
  ];
  const title = verdict(room, table);
  const last = table.sheet[table.sheet.length - 1];
  refill(element, [room.match, title, room.names, evening, actions, links], () => [
    el(
      "section",
      { class: "panel", "aria-label": t("room.result.title") },
      el("h2", { tabindex: -1 }, title),
      standing(room, table),
      el("div", { class: "result-actions" }, ...controls(actions)),
      tally(room),
      last &&
        el(
          "div",
          { class: "last-deal" },
          el("h3", {}, t("room.result.last-deal")),
          dealScore(last, table.layout.sides, room.names),
        ),
      el("div", { class: "options" }, ...controls(links, "option")),
    ),
  ]);
}
