/** Whether the table is in sight, which decides if its player is notified, and what they have yet to be shown. */

import { clearNotifications } from "../../ui/installed-app.js";
import { inBrowser } from "../../ui/storage.js";

/** @typedef {import("../room.js").Room} Room */

const REMEMBERED_MATCHES = 50;

/** @param {Room} room */
export function tellWhenLooking(room) {
  const tell = () => room.connection.request({ type: "looking", now: !document.hidden });
  room.onFrame((frame) => {
    if (frame.type !== "state" || !frame.chat) return; // only a socket's first state has the chat
    document.hidden ? tell() : clearNotifications();
  });
  document.addEventListener("visibilitychange", () => {
    if (room.connection.status === "up") tell();
    if (!document.hidden) clearNotifications();
  });
}

/**
 * What was missed, unless this browser has already shown the table as it is now. Call it with every frame.
 * @param {Room} room
 * @param {import("../room.js").Update & {missed?: import("../../net/protocol.js").Missed}} frame
 */
export function unseenMoves({ info, match }, { seq, missed }) {
  if (!info.slow || !match || document.hidden) return null;
  /** The last `seq` shown of each match, the newest first. @type {[string, number][]} */
  const seen = inBrowser.get("seen") ?? [];
  inBrowser.set("seen", [[match, seq], ...seen.filter(([id]) => id !== match)].slice(0, REMEMBERED_MATCHES));
  return missed && !seen.some(([id, last]) => id === match && last === seq) ? missed : null;
}
