/** The drawn faces of people and bots. base.css makes `.portrait` round, and as wide as `--portrait`. */

import { el } from "./dom.js";

const ART = new URL("../../art/", import.meta.url);

/**
 * The name of a drawing: a person's "fox", or "bots/max". Null is for nobody in particular.
 * @typedef {string | null | undefined} FaceName
 */

/** @param {FaceName} face */
export const faceUrl = (face) =>
  new URL(`${face?.startsWith("bots/") ? face : `faces/${face ?? "nobody"}`}.svg`, ART).href;

/**
 * It has no spoken name, since a name is always written beside it.
 * @param {FaceName} face
 */
export const faceElement = (face) =>
  el("img", { class: "portrait", src: faceUrl(face), alt: "", draggable: "false", "data-face": face });

/**
 * A person keeps their own face while a bot stands in for them.
 * @param {import("../net/protocol.js").RoomView} room
 * @param {import("../net/protocol.js").Holder} holder
 * @param {number} seat
 * @returns {FaceName}
 */
export function holderFace({ faces, bots }, { user, bot }, seat) {
  if (user) return faces[user];
  return bot && `bots/${bots[seat] ?? "max"}`;
}
