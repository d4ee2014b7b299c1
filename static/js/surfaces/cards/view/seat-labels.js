/** Chooses the labels that a seat shows. The rest are spoken, and listed with the log. */

/**
 * @typedef {import("../state.js").Mark} Mark
 * @typedef {import("../state.js").Table} Table
 */

/** Units that only count deals. */
const TALLIES = ["fools", "wins", "losses"];

/** @param {Mark} mark */
const rankOf = ({ style, of_side }) => (style === "accent" ? 0 : of_side ? 1 : style === "chips" ? 2 : 3);

/**
 * Everything that is marked at a seat, the most important first. What belongs to a side is given at one seat:
 * the viewer's own, or else the first that has no more pressing label.
 * @param {Table} table
 * @param {number} seat
 * @param {number | null} viewer
 * @returns {Mark[]}
 */
export function marksAt({ marks, totals, layout }, seat, viewer) {
  const side = layout.sides.find((seats) => seats.includes(seat)) ?? [seat];
  const plain = side.find((one) => !marks.some((mark) => mark.seat === one && mark.style === "accent"));
  const speaksForSide = seat === (side.includes(viewer ?? -1) ? viewer : (plain ?? side[0]));
  const here = marks
    .filter((mark) => mark.seat === seat && !mark.zone && mark.style !== "loud")
    .filter((mark) => speaksForSide || !mark.of_side)
    .sort((one, other) => rankOf(one) - rankOf(other));
  const count = totals[seat];
  const tally = TALLIES.includes(layout.unit ?? "");
  const text = tally ? { id: `unit.${layout.unit}.count`, count } : { id: "table.score", total: count };
  // Chips at a seat are its score already.
  const scored = (tally ? count : totals.some(Boolean)) && !here.some(({ style }) => style === "chips");
  return scored && speaksForSide ? [...here, { text, style: "score" }] : here;
}
