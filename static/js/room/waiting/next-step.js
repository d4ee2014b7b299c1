/** What stands beneath the waiting room's table: how the match will be played, and the step towards it. */

import { confirmed, el, refill, toast } from "../../ui/dom.js";
import { show, t } from "../../ui/texts.js";
import { askForASeat } from "../actions.js";
import { controls } from "../controls.js";
import { openPeople } from "../people.js";

/** @typedef {import("../room.js").Room} Room */

/**
 * @param {HTMLElement} element
 * @param {Room} room
 */
export function drawNextStep(element, room) {
  const names = room.watching.map(({ id }) => room.nameOf(id));
  const people = { id: "people", label: t("room.waiting.watching", { names }), run: () => openPeople(room) };
  const links = [names.length > 0 && people, askForASeat(room, t("room.ask.my-seat"))];
  const notes = [partnersNote(room), totalsNote(room)];
  const buttons = [sitting(room), starting(room)];
  refill(element, [notes, buttons, links], () => [
    ...notes.map((note) => note && el("p", {}, note)),
    ...controls(buttons),
    ...controls(links, "link"),
  ]);
}

/**
 * Others may be asking at the same moment, so a refusal moves on to the next seat.
 * @param {Room} room
 */
export async function takeAnySeat(room) {
  let refusal = null;
  for (const seat of room.freeSeats) {
    if (room.seat !== null) return;
    const answer = await room.connection.ask({ type: "sit", seat });
    refusal = answer.type === "error" ? answer.message : null;
  }
  if (room.seat === null && room.freeSeats.length && refusal) toast(refusal);
}

/** @param {Room} room */
function partnersNote({ facts: { sides }, freeSeats, names }) {
  if (sides.every((side) => side.length === 1)) return null;
  if (freeSeats.length) return t("room.waiting.partners");
  const teams = sides.map((side) => side.map((seat) => names[seat]).join(" + "));
  return teams.join(` ${t("room.waiting.against")} `);
}

/** @param {Room} room */
function totalsNote({ facts: { sides, totals } }) {
  const figures = totals && sides.map(([seat]) => show(totals[seat], ""));
  return figures && t("room.waiting.totals", { totals: figures.join("\u00a0:\u00a0") });
}

/** @param {Room} room */
function sitting(room) {
  if (!room.you || room.seat !== null || !room.freeSeats.length) return null;
  return { id: "take-seat", look: "gold large", label: t("room.seat.take"), run: () => takeAnySeat(room) };
}

/**
 * The host starts a match. Straight after another, with nothing changed, so may any player.
 * @param {Room} room
 * @returns {import("../controls.js").Action | false}
 */
function starting(room) {
  const run = () => start(room);
  if (room.freeSeats.length) {
    const label = t("room.waiting.with-bots");
    return room.isHost && { id: "start-with-bots", icon: "bot", look: "large", label, run };
  }
  const mayRematch = room.seat !== null && (room.status === "over" || room.facts.ended === "broken");
  const label = room.facts.totals ? t("room.waiting.go-on") : t("room.waiting.start");
  return (room.isHost || mayRematch) && { id: "start", look: "gold large", label, run };
}

/** @param {Room} room */
async function start(room) {
  const names = room.names.filter((_, seat) => room.isAway(room.facts.seats[seat].user));
  const question = t("room.waiting.away-sure", { names });
  if (names.length && !(await confirmed(question, t("room.waiting.start")))) return;
  for (const seat of room.freeSeats) {
    if (room.freeSeats.includes(seat) && !(await room.command("bot", { seat }))) return;
  }
  await room.command(room.isHost ? "start" : "rematch");
}
