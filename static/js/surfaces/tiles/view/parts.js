/** What the table's parts share: placing a box, and painting a tile. */

import { cardName, tileFace } from "../../../ui/cards.js";
import { el, fill, setAttributes } from "../../../ui/dom.js";
import { t } from "../../../ui/texts.js";
import { plain } from "../position.js";

/**
 * @param {HTMLElement} element
 * @param {import("../frame.js").Box} box
 */
export function putBox({ style }, { x, y, w, h }) {
  Object.assign(style, { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${h}px` });
  style.setProperty("--room", `${w}px`);
}

/** A wind's first letter or two. @param {string} tile */
export const windLetter = (tile) => t(`tiles.wind.${tile}`);

/**
 * What stands in a tile's corner, for those who do not read its characters. Dragons are told by their colour.
 * @param {string} tile
 */
function indexOf(tile) {
  if (tile[1] !== "z") return plain(tile)[0];
  return tile < "5z" && windLetter(tile);
}

/**
 * @param {HTMLElement} element
 * @param {import("../../../ui/cards.js").Face} face
 */
export function paintTile(element, face) {
  setAttributes(element, { "data-card": face, "data-index": face && indexOf(face) });
  fill(element, face && tileFace(face));
}

/**
 * A picture of a tile, as on a button.
 * @param {string} tile
 * @param {import("../../../ui/dom.js").Attributes} [attributes]
 */
export function tilePicture(tile, attributes) {
  const names = { role: "img", "aria-label": cardName(tile) };
  const element = el("span", { class: "mahjong-tile", ...names, ...attributes });
  paintTile(element, tile);
  return element;
}
