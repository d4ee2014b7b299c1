/** Whose chat and nudges this browser leaves out. Nobody else learns of it. */

import { inBrowser } from "../../ui/storage.js";

export const EVERYONE = "*";

/** @returns {string[]} */
export const muted = () => inBrowser.get("muted") ?? [];

/** @param {string} user */
export const isMuted = (user) => muted().includes(user);

/**
 * @param {import("../room.js").Room} room
 * @param {string} user
 */
export function toggleMuted(room, user) {
  inBrowser.set("muted", isMuted(user) ? muted().filter((other) => other !== user) : [...muted(), user]);
  room.redraw();
}
