/** A finished match as this viewer should be told of it. The result's card and its picture both draw this. */

import { unitName } from "../../ui/sheet.js";
import { show, t } from "../../ui/texts.js";
import { forfeitText } from "../notices/forfeits.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../../net/protocol.js").Result} Result
 * @typedef {import("../surface.js").Table} Table
 * @typedef {import("../../ui/sheet.js").Occasion} Occasion
 * @typedef {{seats: number[], name: string, total: string, place: number | null, won: boolean, fool: boolean}} Line
 *
 * @typedef {object} Outcome
 * @property {"win" | "loss" | "fool" | "level"} mood
 * @property {string} title for the viewer
 * @property {string} headline for anybody
 * @property {string[]} reasons
 * @property {Occasion | null} occasion a coup or a failure that ended the match
 * @property {number[]} heroes the seats whose faces are shown: the fools' if that is the mood, or else the winners'
 * @property {string} unit what the totals count
 * @property {Line[]} lines
 */

const MOST_HEROES = 2;
const DEAL_COUNTS = ["fools", "games", "wins", "losses"];

/** A score that only counts deals says nothing of a match's first, or only, one. @param {Table} table */
export const hasFigures = ({ sheet, totals, over, layout }) =>
  !DEAL_COUNTS.includes(layout.unit ?? "") || sheet.length > 1 || (!over && totals.some(Boolean));

/**
 * @param {Room} room
 * @param {Result} result
 * @param {Table} table
 * @param {number | null} [seat] from which it is seen; null for nobody's in particular
 * @returns {Outcome}
 */
export function outcomeOf(room, result, table, seat = room.matchSeat) {
  const { winners, reason } = result;
  const { sides } = table.layout;
  // The game has words only for a match that its own rules decided.
  const verdict = reason === "played" && !room.info.forfeits.length ? table.verdict : null;
  const occasion = verdict
    ? (verdict.occasion ?? table.sheet[table.sheet.length - 1]?.occasion ?? null)
    : null;
  const fools = verdict?.occasion?.kind === "fool" ? verdict.occasion.seats : [];
  const isLevel = !winners.length || winners.length === table.totals.length;
  const won = !isLevel && winners.includes(seat ?? -1);
  const headline = verdict ? room.read(verdict.text) : plainHeadline(room, result, isLevel);

  /** @type {Outcome["mood"]} */
  let mood = won || seat === null ? "win" : "loss";
  if (fools.length && !won) mood = "fool";
  else if (isLevel) mood = "level";
  const own = sides.find((side) => side.includes(seat ?? -1)) ?? [];
  const heroes = { win: won ? own : winners, loss: winners, fool: fools, level: [] }[mood];
  const saysMore = won && verdict && verdict.text.id !== "verdict.wins";
  const reasons = [
    saysMore && headline,
    verdict?.why && room.read(verdict.why),
    ...room.info.forfeits.map((forfeit) => forfeitText(room, forfeit, seat)),
    reason === "agreed" && t("room.result.agreed"),
  ];
  const lines = linesOf(room, result, table, isLevel ? [] : winners, fools);
  return {
    mood,
    title: won ? t("room.result.you-win") : headline,
    headline,
    reasons: reasons.flatMap((text) => text || []),
    occasion: occasion && occasion.kind !== "fool" && room.read(occasion.text) !== headline ? occasion : null,
    heroes: heroes.slice(0, MOST_HEROES),
    unit: hasFigures(table) ? unitName(table.layout) : "",
    lines: hasFigures(table) ? lines : lines.map((line) => ({ ...line, total: "" })),
  };
}

/**
 * @param {Room} room
 * @param {Result} result
 * @param {boolean} isLevel
 */
function plainHeadline(room, { reason, winners }, isLevel) {
  if (reason === "abandoned")
    return t(room.info.event?.closed ? "room.event.closed" : "room.result.abandoned");
  if (isLevel) return t(winners.length ? "verdict.draw" : "verdict.nobody");
  return room.read({ id: "verdict.wins", seats: winners, count: winners.length });
}

/**
 * @param {Room} room
 * @param {Result} result
 * @param {Table} table
 * @param {number[]} winners
 * @param {number[]} fools
 * @returns {Line[]}
 */
function linesOf(room, { ranks }, { totals, layout: { sides, lowest_wins } }, winners, fools) {
  // An abandoned match has no ranks, so its sides go by their totals.
  const ranked = [...sides].sort(
    ([one], [other]) => ranks[one] - ranks[other] || (totals[other] - totals[one]) * (lowest_wins ? -1 : 1),
  );
  return ranked.map((seats) => ({
    seats,
    name: show(seats, "seats", room.matchNames),
    total: show(totals[seats[0]], ""),
    place: ranks.length ? ranks[seats[0]] + 1 : null,
    won: winners.includes(seats[0]),
    fool: seats.some((seat) => fools.includes(seat)),
  }));
}
