/** This browser's part in fair deals: it adds random bytes, and remembers which seed it was promised. */

import { el } from "../ui/dom.js";
import { inBrowser } from "../ui/storage.js";
import { t } from "../ui/texts.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {{commitment: string, entropy: string, seq: number}} SentEntropy bytes that the server has taken
 */

const BYTES = 16;
const REMEMBERED = 20;

/** @returns {SentEntropy[]} the newest first, from all of this browser's tabs */
const sentEntropy = () => inBrowser.get("entropy") ?? [];

/** @param {Room} room */
export function keepDealsFair(room) {
  /** The last hash that this page saw for a match yet to begin. @type {string | null} */
  let promised = null;
  let sending = false;

  async function addEntropy() {
    const commitment = room.info.fairness.next;
    const bytes = crypto.getRandomValues(new Uint8Array(BYTES));
    const entropy = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    sending = true;
    const answer = await room.connection.request({ type: "entropy", hex: entropy });
    sending = false;
    if (answer.type !== "update") return;
    // A match started meanwhile, so the server saw these bytes before it committed to the next seed: send new ones.
    if (answer.room?.fairness.next !== commitment) return void addEntropy();
    const all = [{ commitment, entropy, seq: answer.seq }, ...sentEntropy()];
    inBrowser.set("entropy", all.slice(0, REMEMBERED));
  }

  /** @param {string} commitment */
  function remember(commitment) {
    const mine = sentEntropy().filter((one) => one.commitment === commitment && room.seat !== null);
    const [last] = mine.sort((one, other) => other.seq - one.seq);
    inBrowser.set(`fair.${room.match}`, { commitment, entropy: last?.entropy ?? null });
  }

  room.onUpdate((frame) => {
    if (!frame.room?.shuffled) return;
    const { match, next, added } = room.info.fairness;
    if (match && !inBrowser.get(`fair.${room.match}`))
      remember((frame.change === "start" && promised) || match);
    promised = next;
    if (room.info.event?.duplicate) return; // its cards must be the same at every table
    if (room.seat !== null && !added.includes(room.you ?? "") && !sending) addEntropy();
  });
}

/**
 * The seed's hash, in small print that opens into what it is for.
 * @param {Room} room
 */
export function fairnessNote(room) {
  const { match, next } = room.info.fairness;
  const hash = (room.isPlaying && match) || next;
  return el(
    "details",
    { class: "fairness" },
    el("summary", {}, t("room.fair.title"), " ", el("code", {}, `${hash.slice(0, 8)}…`)),
    el("p", {}, t("room.fair.about")),
    el("code", { "data-commitment": true }, hash),
  );
}
