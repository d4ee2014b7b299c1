/** The notes and buttons beneath the waiting room's table: how the match will be played, and how to start it. */

import { el, refill, toast } from "../../ui/dom.js";
import { show, t } from "../../ui/texts.js";
import { askForASeat } from "../actions.js";
import { controls } from "../controls.js";
import { wayBack } from "../event.js";
import { openPeople } from "../people.js";
import { clockRule, ratingRule } from "../rules.js";
import { notifyMe } from "../slow/actions.js";
import { confirmAbsences, mayAskRematch, rematch } from "../starting.js";

/** @typedef {import("../room.js").Room} Room */

/**
 * @param {HTMLElement} element
 * @param {Room} room
 */
export function drawNextStep(element, room) {
  const names = room.watching.map(({ id }) => room.nameOf(id));
  const people = { id: "people", label: t("room.waiting.watching", { names }), run: () => openPeople(room) };
  const notify = room.info.slow && room.seat !== null && notifyMe(room, t("slow.notify-me"));
  const links = [names.length > 0 && people, askForASeat(room, t("room.ask.my-seat"))];
  const notes = [partnersNote(room), totalsNote(room)];
  // A stranger should know the stakes before sitting down, so these are not left to the panel of rules.
  const terms = room.isStrict ? `${ratingRule(room)} ${clockRule(room)}` : room.info.slow && clockRule(room);
  const stakes = !room.info.event?.done && terms;
  const buttons = [sitting(room), starting(room), room.info.event?.done && wayBack(room)];
  refill(element, [notes, stakes, buttons, notify, links], () => [
    ...notes.map((note) => note && el("p", {}, note)),
    ...controls(buttons),
    stakes && el("p", { class: "small" }, stakes),
    ...controls([notify], "button on-felt"),
    ...controls(links, "link"),
  ]);
}

/**
 * Others may be asking at the same moment, so a refusal moves on to the next seat.
 * @param {Room} room
 */
export async function takeAnySeat(room) {
  let refusal = null;
  for (const seat of room.allowed.sit ?? []) {
    if (room.seat !== null) return;
    const answer = await room.connection.request({ type: "sit", seat });
    refusal = answer.type === "error" ? answer.message : null;
  }
  if (room.seat === null && room.freeSeats.length && refusal) toast(refusal);
}

/** @param {Room} room */
function partnersNote({ info: { sides }, freeSeats, names }) {
  if (sides.every((side) => side.length === 1)) return null;
  if (freeSeats.length) return t("room.waiting.partners");
  const teams = sides.map((side) => side.map((seat) => names[seat]).join(" + "));
  return teams.join(` ${t("room.waiting.against")} `);
}

/** @param {Room} room */
function totalsNote({ info: { sides, totals } }) {
  const figures = totals && sides.map(([seat]) => show(totals[seat], ""));
  return figures && t("room.waiting.totals", { totals: figures.join("\u00a0:\u00a0") });
}

/** @param {Room} room */
function sitting(room) {
  if (!room.you || room.seat !== null || !room.allowed.sit?.length) return null;
  return { id: "take-seat", look: "gold large", label: t("room.seat.take"), run: () => takeAnySeat(room) };
}

/**
 * @param {Room} room
 * @returns {import("../controls.js").MaybeAction}
 */
function starting(room) {
  const { allowed, freeSeats, info } = room;
  if (freeSeats.length) {
    const label = t(info.quick ? "room.waiting.bots-meanwhile" : "room.waiting.with-bots");
    const mayFill = freeSeats.every((seat) => allowed.bot?.includes(seat));
    return mayFill && { id: "start-with-bots", icon: "bot", look: "large", label, run: () => start(room) };
  }
  const look = "gold large";
  const label = info.totals ? t("room.waiting.go-on") : t("room.waiting.start");
  if (info.rematch.includes(room.you ?? "")) return false;
  if (allowed.start) return { id: "start", look, label, run: () => start(room) };
  return (
    mayAskRematch(room) && {
      id: "start",
      look,
      label: info.public ? t("room.waiting.i-am-ready") : label,
      run: () => rematch(room, false),
    }
  );
}

/**
 * Fill any free seats with bots, and start.
 * @param {Room} room
 */
async function start(room) {
  if (!(await confirmAbsences(room))) return;
  for (const seat of room.freeSeats) {
    if (room.freeSeats.includes(seat) && !(await room.command({ type: "bot", seat }))) return;
  }
  await room.command({ type: !room.allowed.start && mayAskRematch(room) ? "rematch" : "start" });
}
