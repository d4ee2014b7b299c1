/** The board itself: wood, lines and coordinates, and a button for each point. */

import { el, fill, refill, setAttributes, svg } from "../../ui/dom.js";
import { hasText, t } from "../../ui/texts.js";
import { markings, pieceElement, pieceName, pointName } from "./pieces.js";
import { colourOf, moverColour, nearSeat } from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Geometry} Geometry
 */

/** The wood's margin for coordinates: so many pixels at least, or else this share of the board. */
const LEAST_MARGIN = 12;
const MARGIN_SHARE = 0.04;
/** A move may go only to a part of the board if it has fewer than this share of the empty points. */
const RESTRICTED = 0.5;

export class BoardView {
  constructor() {
    this.lines = svg("svg", { class: "board-lines", "aria-hidden": "true" });
    this.grid = el("div", { class: "board-grid", role: "grid", "aria-label": t("board.label") });
    this.overlay = svg("svg", { class: "board-overlay", "aria-hidden": "true" });
    this.coordinates = el("div", { "aria-hidden": "true" });
    this.element = el("div", { class: "board" }, this.lines, this.coordinates, this.grid, this.overlay);
    /** @type {Map<string, HTMLButtonElement>} */
    this.buttons = new Map();
    /** The points as they are drawn, row by row. @type {string[][]} */
    this.rows = [];
    /** The one point that the Tab key stops at. */
    this.cursor = "";
    /** @private */
    this.shape = "";
  }

  /**
   * Take as much of a square as whole pixels for each point allow, so that every line is sharp.
   * @param {number} side
   */
  fit(side) {
    const count = this.rows.length;
    const cell = Math.floor((side - 2 * Math.max(LEAST_MARGIN, side * MARGIN_SHARE)) / count);
    const margin = Math.floor(Math.min((side - cell * count) / 2, side * MARGIN_SHARE * 1.5));
    this.element.style.setProperty("--cell", `${cell}px`);
    this.element.style.setProperty("--margin", `${margin}px`);
  }

  /** @param {State} state */
  draw(state) {
    const { table, choice, suggested, sending } = state;
    const { board, game } = table.layout;
    this.layOut(board, board.squares && colourOf(table, nearSeat(state)) === "w");
    const [starts, reach, colour] = [choice.starts, choice.reach, table.placing ?? moverColour(state)];
    const signs = signsByPoint(table.signs);
    const hinted = suggested?.split(" ").slice(1) ?? [];
    const [aimed] = choice.placesStones ? (sending?.split(" ").slice(1) ?? choice.picked) : [];
    const empty = this.buttons.size - Object.keys(table.pieces).length;
    setAttributes(this.element, {
      "data-numbered": Boolean(table.numbers),
      "data-placing": choice.placesStones && colour,
      "data-restricted": choice.placesStones && starts.size < empty * RESTRICTED,
    });
    for (const [point, button] of this.buttons) {
      const [piece, own, number] = [table.pieces[point], signs.get(point) ?? [], table.numbers?.[point]];
      const spoken = [
        pointName(point),
        piece && pieceName(piece),
        number,
        ...own.map((sign) => hasText(`sign.${sign}`) && t(`sign.${sign}`)),
        reach.has(point) && t("board.reachable"),
      ];
      const foul = own.find((sign) => sign.startsWith("forbidden"));
      setAttributes(button, {
        "aria-label": spoken.filter(Boolean).join(", "),
        "aria-pressed": choice.picked.includes(point) && "true",
        title: foul && t(`sign.${foul}`),
        tabindex: point === this.cursor ? 0 : -1,
        "data-piece": piece,
        "data-signs": own.map((sign) => sign.split(".")[0]).join(" ") || null,
        "data-live": starts.has(point) || reach.has(point),
        "data-reach": reach.has(point),
        "data-aimed": point === aimed,
        "data-suggested": hinted.includes(point),
      });
      refill(button, [piece, number, piece?.[1] && markings()], () => [
        piece && pieceElement(piece, game),
        number !== undefined && el("b", { class: "stone-number" }, String(number)),
      ]);
    }
    this.drawOverlay(table.signs.line ?? [], sending ? undefined : aimed);
  }

  /**
   * @param {string} point
   * @returns {[number, number]} its column and row as drawn
   */
  placeOf(point) {
    const row = this.rows.findIndex((points) => points.includes(point));
    return [this.rows[row].indexOf(point), row];
  }

  /** @param {string} point */
  moveCursor(point) {
    this.buttons.get(this.cursor)?.setAttribute("tabindex", "-1");
    this.buttons.get(point)?.setAttribute("tabindex", "0");
    this.cursor = point;
  }

  /**
   * Show a piece, which is already drawn where it has arrived, on its way there.
   * @param {string} from
   * @param {string} to
   * @param {number} millis
   */
  slide(from, to, millis) {
    const [[x, y], [toX, toY]] = [this.placeOf(from), this.placeOf(to)];
    const start = { left: `${(x - toX) * 100}%`, top: `${(y - toY) * 100}%`, zIndex: 2 };
    const frames = [start, { left: "0%", top: "0%", zIndex: 2 }];
    this.buttons.get(to)?.firstElementChild?.animate(frames, { duration: millis, easing: "ease-out" });
  }

  /**
   * @private
   * @param {Geometry} board
   * @param {boolean} turned
   */
  layOut(board, turned) {
    const shape = JSON.stringify([board, turned]);
    if (shape === this.shape) return;
    this.shape = shape;
    const [columns, rows] = [board.columns, board.rows].map((names) =>
      turned ? [...names].reverse() : names,
    );
    this.rows = rows.map((row) => columns.map((column) => column + row));
    this.buttons = new Map(
      this.rows
        .flat()
        .map((point) => [point, el("button", { type: "button", class: "point", "data-point": point })]),
    );
    /** @param {string} point */
    const cell = (point) => el("span", { role: "gridcell" }, this.buttons.get(point));
    fill(this.grid, ...this.rows.map((points) => el("div", { role: "row" }, ...points.map(cell))));
    this.cursor = this.rows[rows.length >> 1][columns.length >> 1];
    setAttributes(this.element, { "data-squares": board.squares });
    for (const layer of [this.lines, this.overlay])
      layer.setAttribute("viewBox", `0 0 ${columns.length} ${rows.length}`);
    // On a board of squares a star is at a corner, which turning the board takes to the opposite one.
    const offset = board.squares ? Number(!turned) : 0.5;
    const stars = board.stars.map((point) => {
      const [x, y] = this.placeOf(point);
      return svg("circle", { cx: x + offset, cy: y + offset, r: board.squares ? 0.06 : 0.11 });
    });
    fill(this.lines, ...ruling(rows.length, board.squares), ...stars);
    fill(this.coordinates, ...coordinates(columns, rows, board.squares));
  }

  /**
   * @private
   * @param {string[]} line that has won
   * @param {string | undefined} aimed a stone that awaits its second tap, which the finger may be hiding
   */
  drawOverlay(line, aimed) {
    /** @param {string} point */
    const centre = (point) => this.placeOf(point).map((place) => place + 0.5);
    const [x, y] = aimed ? centre(aimed) : [];
    const last = this.rows.length - 0.5;
    fill(
      this.overlay,
      line.length > 0 &&
        svg("path", { class: "won", d: `M${centre(line[0])}L${centre(line[line.length - 1])}` }),
      aimed && svg("path", { class: "sights", d: `M.5 ${y}H${last}M${x} .5V${last}` }),
    );
  }
}

/** @param {Record<string, string[]>} signs */
function signsByPoint(signs) {
  /** @type {Map<string, string[]>} */
  const byPoint = new Map();
  for (const [sign, points] of Object.entries(signs)) {
    for (const point of points) byPoint.set(point, [...(byPoint.get(point) ?? []), sign]);
  }
  return byPoint;
}

/**
 * @param {number} count of points along a side
 * @param {boolean} squares
 */
function ruling(count, squares) {
  const [first, last] = squares ? [0, count] : [0.5, count - 0.5];
  const inner = Array.from({ length: last - first - 1 }, (_, line) => first + 1 + line);
  return [
    svg("path", { d: inner.map((at) => `M${at} ${first}V${last}M${first} ${at}H${last}`).join("") }),
    svg("path", { class: "rim", d: `M${first} ${first}H${last}V${last}H${first}z` }),
  ];
}

/**
 * A board of squares is numbered along its top and its right, and one of lines on every side.
 * @param {string[]} columns
 * @param {string[]} rows
 * @param {boolean} squares
 */
function coordinates(columns, rows, squares) {
  const sides = squares
    ? { top: columns, right: rows }
    : { top: columns, bottom: columns, left: rows, right: rows };
  return Object.entries(sides).map(([side, names]) => {
    const labels = names.map((/** @type {string} */ name) =>
      el("span", {}, names === columns ? name.toUpperCase() : name),
    );
    return el("div", { class: "board-coordinates", "data-side": side }, ...labels);
  });
}
