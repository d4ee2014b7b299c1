/**
 * The score sheet as players keep it on paper, one deal's score, and the short line for a header.
 * `templates/history/sheet.html` draws the same without a script; `tests/browser/test_sheet.py` holds them equal.
 */

import { tileGroups, withSuitSigns } from "./cards.js";
import { el } from "./dom.js";
import { read, show, t } from "./texts.js";

/**
 * @typedef {import("./texts.js").Message} Message
 * @typedef {{items: {text: Message, points: number | null, struck: boolean}[], marks: Message[], role?: Message}} Cell
 * @typedef {{kind: "bait" | "hanging" | "injection" | "fool" | "pot", seats: number[], text: Message}} Occasion
 * @typedef {{text: Message, why: Message | null, occasion: Occasion | null}} Verdict
 * @typedef {{sides: number[][], lowest_wins?: boolean, unit?: string, limit?: Message | null}} Scoring
 * @typedef {{sheet: Row[], earlier_rows?: number}} Rows the last ones, where a room has left out some
 * @typedef {Rows & {totals: number[], winners?: number[], goal?: Message | null, layout: Scoring}} Score
 *   a table view will do
 */

/**
 * @typedef {object} Row
 * @property {number} deal
 * @property {number} dealer
 * @property {number[]} scores
 * @property {number[]} totals
 * @property {Message[]} notes
 * @property {Cell[]} cells
 * @property {Occasion | null} [occasion]
 * @property {"changed" | "correction"} [amendment] a correction is of no deal
 * @property {string[][]} [players] by seat, the names of all who played the deal there
 */

const MAX_IN_LINE = 4;

/** @param {number} points */
const figure = (points) => show(points, "");

/** @param {number} points */
const signed = (points) => (points > 0 ? `+${points}` : figure(points));

/**
 * What a column of scores is headed with: "Penalty points". A match from before units had names has none.
 * @param {Scoring} layout
 */
export const unitName = ({ unit }) => (unit ? t(`unit.${unit}.name`) : "");

/**
 * A score with its unit: "3 chips".
 * @param {Scoring} layout
 * @param {number} count
 */
export const inUnits = ({ unit }, count) => (unit ? t(`unit.${unit}.count`, { count }) : figure(count));

/**
 * @param {readonly number[]} side
 * @param {readonly string[]} names
 */
const sideName = (side, names) => show(side, "seats", names);

/**
 * @param {Cell} cell
 * @param {readonly string[]} names
 */
const pencilMarks = (cell, names) =>
  cell.marks.map((mark) => el("span", { class: "pencil" }, withSuitSigns(read(mark, names))));

/**
 * @param {Cell} cell
 * @param {readonly string[]} names
 */
const role = (cell, names) =>
  cell.role && el("span", { class: "sheet-role" }, withSuitSigns(read(cell.role, names)));

/**
 * What the figures count, what is played for, and any limit.
 * @param {Score} score
 */
function legend({ goal, layout }) {
  const parts = [unitName(layout), goal && read(goal), layout.limit && read(layout.limit)].filter(Boolean);
  return parts.length > 0 && el("caption", {}, parts.join(" · "));
}

/**
 * A row a deal and a column a side, with running totals. Each row opens into its items.
 * @param {Score} score
 * @param {readonly string[]} names by seat
 * @param {string} [whole] the address of the whole sheet
 */
export function scoreSheet(score, names, whole) {
  const { sheet, totals, winners = [] } = score;
  const { sides } = score.layout;
  const heads = sides.map((side) =>
    el("th", { scope: "col" }, ...side.map((seat) => el("bdi", {}, show(seat, "seat", names)))),
  );
  const sums = sides.map(([seat]) =>
    el("td", { "data-winner": winners.includes(seat) }, el("b", {}, figure(totals[seat]))),
  );
  const corner = el("th", { scope: "col" }, el("span", { class: "visually-hidden" }, t("sheet.deal-column")));
  const empty =
    !sheet.length && el("tr", {}, el("td", { colspan: sides.length + 1, class: "muted" }, t("sheet.empty")));
  const table = el(
    "table",
    {},
    legend(score),
    el("thead", {}, el("tr", {}, corner, ...heads)),
    el("tbody", {}, startRow(score, whole), empty, ...sheet.flatMap((row) => sheetRow(row, sides, names))),
    el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, t("sheet.total")), ...sums)),
  );
  return el("div", { class: "sheet", role: "group", tabindex: 0, "aria-label": t("sheet.title") }, table);
}

/**
 * The totals that were carried over, from another match or from the rows that are left out.
 * @param {Score} score
 * @param {string} [whole]
 */
function startRow({ sheet: [first], earlier_rows, totals, layout }, whole) {
  const start = layout.sides.map(([seat]) =>
    first ? first.totals[seat] - first.scores[seat] : totals[seat],
  );
  const cells = start.map((total) => el("td", {}, el("span", { class: "sheet-figure" }, figure(total))));
  const label = t(earlier_rows ? "sheet.earlier" : "sheet.start");
  const head = earlier_rows && whole ? el("a", { href: whole, target: "_blank" }, label) : label;
  return (
    Boolean(earlier_rows || start.some(Boolean)) && el("tr", {}, el("th", { scope: "row" }, head), ...cells)
  );
}

/** @param {Rows} rows */
export const rowCount = ({ sheet, earlier_rows = 0 }) => earlier_rows + sheet.length;

/**
 * @param {Row} row
 * @param {number[][]} sides
 * @param {readonly string[]} names
 */
function sheetRow(row, sides, names) {
  const isDeal = row.amendment !== "correction";
  const dealer =
    isDeal && el("p", { class: "muted small" }, read({ id: "sheet.dealt-by", seat: row.dealer }, names));
  const opened = el("td", { colspan: sides.length + 1 }, dealScore(row, sides, names), dealer);
  const items = el("tr", { class: "sheet-items", hidden: true }, opened);
  const label = isDeal ? t("sheet.deal", { number: row.deal }) : t("amended.title");
  const opener = el(
    "button",
    { type: "button", "aria-expanded": "false", "aria-label": label },
    isDeal ? String(row.deal) : "±",
  );
  const cells = sides.map(([seat]) =>
    el(
      "td",
      {},
      el("span", { class: "sheet-figure" }, row.scores[seat] ? figure(row.totals[seat]) : "—"),
      el(
        "small",
        {},
        row.scores[seat] !== 0 && signed(row.scores[seat]),
        ...pencilMarks(row.cells[seat], names),
      ),
      role(row.cells[seat], names),
    ),
  );
  const toggle = () => {
    items.hidden = !items.hidden;
    opener.setAttribute("aria-expanded", String(!items.hidden));
  };
  const head = el(
    "th",
    { scope: "row" },
    opener,
    row.amendment === "changed" && el("span", { class: "pencil" }, t("amended.mark")),
  );
  return [el("tr", { class: "sheet-row", "data-deal": row.deal, onclick: toggle }, head, ...cells), items];
}

/**
 * One deal: what each side scored, and where every point came from.
 * @param {Row} row
 * @param {number[][]} sides
 * @param {readonly string[]} names
 * @param {string} [unit] the layout's, for a deal's score that stands apart from its sheet
 */
export function dealScore(row, sides, names, unit) {
  const notes = row.notes.flatMap((note) => [
    el("p", { class: "deal-note" }, withSuitSigns(read(note, names))),
    note.pictures && tileGroups(note.pictures),
  ]);
  const accounts = sides.map((side) => {
    const [seat] = side;
    const players = side.flatMap((one) => row.players?.[one] ?? []);
    const others = players.length > 0 && players.join(", ") !== sideName(side, names);
    const items = row.cells[seat].items.map(({ text, points, struck }) =>
      el(
        "li",
        {},
        ...[withSuitSigns(read(text, names)), points === null ? "" : figure(points)].map((part) =>
          el(struck ? "s" : "span", {}, part),
        ),
      ),
    );
    const head = el(
      "div",
      { class: "account-head" },
      el("bdi", {}, sideName(side, names)),
      ...pencilMarks(row.cells[seat], names),
      el("b", {}, signed(row.scores[seat])),
      el("span", { class: "account-total", title: t("sheet.total") }, `= ${figure(row.totals[seat])}`),
    );
    const playedBy = others && el("p", { class: "muted small" }, t("sheet.played-by", { names: players }));
    return el("div", { class: "account" }, head, playedBy, items.length > 0 && el("ul", {}, ...items));
  });
  const heading = unit && el("p", { class: "accounts-unit" }, unitName({ sides, unit }));
  return el("div", { class: "accounts" }, ...notes, heading, ...accounts);
}

/**
 * The totals in a few words, the viewer's first. Of many sides it gives the viewer's and the leader's.
 * @param {Score} score
 * @param {readonly string[]} names
 * @param {number | null} seat the viewer's
 */
export function scoreLine({ totals, layout }, names, seat) {
  const { sides, lowest_wins } = layout;
  const mine = sides.filter((side) => side.includes(seat ?? -1));
  let others = sides.filter((side) => !mine.includes(side));
  if (sides.length > MAX_IN_LINE) {
    others.sort(([one], [other]) => (totals[other] - totals[one]) * (lowest_wins ? -1 : 1));
    others = others.slice(0, 2 - mine.length);
  }
  /** @param {number[]} side */
  const nameOf = (side) => {
    if (mine.includes(side)) return side.length > 1 ? t("sheet.we") : t("sheet.me");
    return mine.length && sides.length === 2 && side.length > 1 ? t("sheet.they") : sideName(side, names);
  };
  const parts = [...mine, ...others].map((side) =>
    el("span", {}, el("bdi", {}, nameOf(side)), " ", el("b", {}, figure(totals[side[0]])), " "),
  );
  return el("span", { class: "score-line", title: unitName(layout) }, ...parts);
}
