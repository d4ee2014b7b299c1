/** Starting the next match, which both the waiting room and the result offer. */

import { confirmed, toast } from "../ui/dom.js";
import { t } from "../ui/texts.js";

/** @typedef {import("./room.js").Room} Room */

/**
 * In a friendly room the server starts a match whoever is missing, so the warning is the page's.
 * @param {Room} room
 * @returns {Promise<boolean>} whether to go ahead
 */
export async function confirmAbsences(room) {
  const names = room.absentPlayers.map((user) => room.nameOf(user));
  if (room.info.public || !names.length) return true;
  return confirmed(t("room.waiting.away-sure", { names }), t("room.waiting.start"));
}

/** @param {Room} room */
export const mayAskRematch = ({ allowed, info, you }) => allowed.rematch && !info.rematch.includes(you ?? "");

/**
 * @param {Room} room
 * @param {boolean} rotate
 */
export async function rematch(room, rotate) {
  if (!(await confirmAbsences(room))) return;
  const answer = await room.connection.request({ type: "rematch", rotate });
  // A stale rematch means that somebody else's came first, which is no failure.
  if (answer.type === "error" && answer.code !== "stale") toast(answer.message);
}

/**
 * Who is ready for the next match in a public room, and who is awaited, a line each.
 * @param {Room} room
 */
export function readiness(room) {
  const { public: isPublic, rematch, unconfirmed } = room.info;
  if (!isPublic) return "";
  /** @type {(id: string, users: string[]) => string | false} */
  const sentence = (id, users) =>
    users.length > 0 && t(id, { names: users.map((user) => room.nameOf(user)) });
  const absent = room.absentPlayers;
  /** @param {string} user */
  const isHere = (user) => !absent.includes(user);
  const ready = rematch.filter(isHere);
  const sentences = [
    sentence("room.next.ready", ready),
    sentence(
      "room.next.awaited",
      unconfirmed.filter((user) => isHere(user)),
    ),
    sentence("room.next.absent", absent),
  ];
  return sentences.filter(Boolean).join("\n");
}
