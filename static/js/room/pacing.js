/** The page's part in keeping the player's pace: the table waits for its summaries, and can be hurried. */

import { el, refill } from "../ui/dom.js";
import { rowCount } from "../ui/sheet.js";
import { t } from "../ui/texts.js";
import { controls } from "./controls.js";

/** @typedef {import("./room.js").Room} Room */

/**
 * Have the table wait while the viewer reads a deal's summary.
 * @param {Room} room
 * @returns {() => void} to be called when they have dismissed it
 */
export function waitForSummaries(room) {
  // Remembered, so that a tap made while the line was down counts once it is up.
  let dismissed = "";
  const current = () => `${room.match} ${room.turn.summary?.row}`;
  const tell = () => {
    const { summary } = room.turn;
    if (summary && room.allowed.ready && dismissed === current())
      room.connection.request({ type: "ready", row: summary.row });
  };
  room.onFrame((frame) => {
    if (frame.type !== "state" || !frame.chat) return; // only a socket's first state has the chat
    room.connection.request({ type: "summaries" });
    tell();
  });
  return () => {
    // An earlier summary may still be on the screen when the server has gone on to the next.
    if (!room.table || rowCount(room.table) !== room.turn.summary?.row || dismissed === current()) return;
    dismissed = current();
    tell();
  };
}

/**
 * It lies where the hand was, for somebody who is out.
 * @param {Room} room
 */
export function skipButton(room) {
  const element = el("div", { class: "skip" });
  room.watch(() => {
    const run = () => room.connection.request({ type: "skip" });
    const isOffered = room.allowed.skip && !room.turn.summary;
    /** @type {import("./controls.js").MaybeAction} */
    const skip = isOffered && { id: "skip", icon: "skip", look: "gold", label: t("room.skip"), run };
    refill(element, skip, () => controls([skip]));
  });
  return element;
}
