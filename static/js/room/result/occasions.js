/** How each occasion looks and sounds, and the stamp that marks one in the middle of a match. */

import { playTune } from "../../ui/alerts.js";
import { withSuitSigns } from "../../ui/cards.js";
import { el, fill } from "../../ui/dom.js";
import { faceElement, holderFace } from "../../ui/faces.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../../ui/alerts.js").Note} Note
 * @typedef {import("../../ui/sheet.js").Occasion} Occasion
 */

const STAMP_MILLIS = 3200;
const CONFETTI = 36;

/** @type {(wave: OscillatorType, ...notes: number[][]) => Note[]} */
const on = (wave, ...notes) =>
  notes.map(([at, pitch, seconds, bend]) => ({ wave, at, pitch, seconds, bend }));

/** Each note is its start, its pitch, its length, and perhaps the pitch to which it slides. @type {Record<string, Note[]>} */
const TUNES = {
  // A bugle call that opens into a major chord.
  win: on(
    "triangle",
    [0, 392, 0.2],
    [0.13, 523, 0.2],
    [0.26, 659, 0.2],
    [0.39, 784, 0.35],
    [0.65, 659, 0.15],
    ...[523, 659, 784, 1047].map((pitch) => [0.8, pitch, 1.4]),
  ),
  // A slow fall to a minor third.
  loss: on("sine", [0, 440, 0.6], [0.3, 392, 0.6], [0.6, 330, 1.3], [0.6, 262, 1.3]),
  level: on("sine", [0, 440, 0.5], [0.25, 440, 0.9], [0.25, 294, 0.9]),
  // A mocking trombone, and the bells on the cap.
  fool: [
    ...on("sawtooth", [0, 233, 0.4, 224], [0.34, 220, 0.4, 211], [0.68, 208, 0.4, 199], [1.02, 196, 1, 165]),
    ...on("sine", [1.7, 2349, 0.2], [1.78, 2794, 0.2], [1.86, 2349, 0.4]),
  ],
  // Something heavy is dropped.
  bait: [...on("square", [0, 196, 0.3, 98]), ...on("triangle", [0.22, 147, 0.7, 55], [0.22, 156, 0.7, 58])],
  // A quick rise, and a sting.
  injection: on("triangle", [0, 330, 0.35, 1760], [0.3, 2093, 0.6], [0.38, 2637, 0.7]),
  hanging: on("sine", [0, 494, 0.4], [0.2, 523, 0.4], [0.4, 494, 0.4], [0.6, 523, 0.8]),
  pot: on("triangle", [0, 1568, 0.15], [0.07, 1976, 0.15], [0.14, 1760, 0.15], [0.21, 2349, 0.5]),
};

/** @param {string} kind */
export const sound = (kind) => playTune(TUNES[kind] ?? []);

/** @param {string} kind */
export const artUrl = (kind) => new URL(`../../../art/occasions/${kind}.svg`, import.meta.url).href;

/** @type {(room: Room, seat: number) => import("../../ui/faces.js").FaceName} */
export const faceAt = (room, seat) => holderFace(room.info, room.matchSeats[seat], seat);

/**
 * One or two faces, in a wreath or under a fool's cap.
 * @param {Room} room
 * @param {string} frame
 * @param {number[]} seats
 */
export function medallion(room, frame, seats) {
  const medals = seats.map((seat) =>
    el(
      "span",
      { class: "medal" },
      faceElement(faceAt(room, seat)),
      el("img", { src: artUrl(frame), alt: "" }),
    ),
  );
  return el("div", { class: "medallion" }, ...medals);
}

/**
 * @param {Room} room
 * @param {Occasion} occasion
 */
export const occasionLine = (room, { kind, seats, text }) =>
  el(
    "p",
    { class: "occasion", "data-occasion": kind },
    kind === "fool"
      ? medallion(room, kind, seats.slice(0, 1))
      : kind in TUNES && el("img", { src: artUrl(kind), alt: "" }),
    el("span", {}, withSuitSigns(room.read(text))),
  );

/** Scraps of paper that fall once. The style sheet shows them only where motion is welcome. */
export function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = el("i");
    const values = { x: (index + Math.random()) / CONFETTI, delay: Math.random(), spin: Math.random() - 0.5 };
    for (const [name, value] of Object.entries(values))
      piece.style.setProperty(`--${name}`, value.toFixed(3));
    return piece;
  });
  const element = el("div", { class: "confetti" }, ...pieces);
  element.addEventListener("animationend", ({ target }) => /** @type {Element} */ (target).remove());
  return element;
}

/**
 * Stamps a row's occasion over the seats as the table comes to it. A match's last row is the result's to mark.
 * @param {Room} room
 */
export function stamps(room) {
  const element = el("div", { class: "stamp", "aria-hidden": "true" });
  /** The rows that have arrived as events and are yet to be shown. A reload marks nothing again. */
  const coming = new WeakSet();
  let timer = 0;
  room.onUpdate(({ events = [] }) => {
    for (const { row } of events) if (row?.occasion && room.isPlaying && !room.info.skipping) coming.add(row);
  });
  room.watch(() => {
    const row = room.table?.sheet[room.table.sheet.length - 1];
    if (!row?.occasion || !coming.delete(row)) return;
    fill(element, occasionLine(room, row.occasion));
    sound(row.occasion.kind);
    clearTimeout(timer);
    timer = setTimeout(() => fill(element), STAMP_MILLIS);
  });
  return element;
}
