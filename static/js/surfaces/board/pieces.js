/** Stones and pieces: how they are drawn, and what they are called. */

import { el, svg } from "../../ui/dom.js";
import { inBrowser } from "../../ui/storage.js";
import { t } from "../../ui/texts.js";

const GAMES = new URL("../../../games/", import.meta.url);

/** Pieces are marked in their game's own script, or with how they move. @returns {"script" | "moves"} */
export const markings = () => (inBrowser.get("markings") === "moves" ? "moves" : "script");

export const switchMarkings = () => inBrowser.set("markings", markings() === "moves" ? "script" : "moves");

/**
 * @param {string} piece its colour, and then its kind unless it is a stone
 * @param {string} game in whose own art the markings are
 * @param {string} [marking]
 */
export function pieceElement(piece, game, marking = markings()) {
  const [colour, kind] = [piece[0], piece.slice(1)];
  if (!kind) return el("span", { class: "stone", "data-colour": colour });
  const href = `${new URL(`${game}/pieces.svg`, GAMES)}#${marking}-${kind.replace("+", "p")}`;
  const face = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, svg("use", { href }));
  return el("span", { class: "piece", "data-colour": colour }, face);
}

/** @param {string} piece */
export const pieceName = (piece) =>
  piece.length > 1
    ? t(`board.piece.${piece[0]}`, { kind: t(`piece.${piece.slice(1)}`) })
    : t(`board.stone.${piece}`);

/**
 * A point as players write it: Q16, but 7f.
 * @param {string} point
 */
export const pointName = (point) => point[0].toUpperCase() + point.slice(1);
