/** What a player can do in a room that plays over days. */

import { confirmed, el, openDialog } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";
import { standIn } from "../actions.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../controls.js").MaybeAction} MaybeAction
 */

/** @type {Room["automatic"][]} */
const WISHES = ["off", "forced", "passes"];

/**
 * The browser is asked for its permission only there, after an explanation.
 * @param {Room} room
 * @param {string} label
 * @returns {MaybeAction}
 */
export const notifyMe = ({ you, code }, label) =>
  you !== null && { id: "notifications", icon: "bell", label, href: `/notifications?back=/r/${code}` };

/**
 * @param {Room} room
 * @returns {MaybeAction}
 */
export const automaticMoves = (room) =>
  room.allowed.automate && {
    id: "automatic",
    icon: "skip",
    label: t("slow.automatic.title"),
    run: () => openAutomaticMoves(room),
  };

/** @param {Room} room */
function openAutomaticMoves(room) {
  const inputs = WISHES.map((value) =>
    el("input", { type: "radio", name: "automatic", value, checked: value === room.automatic }),
  );
  for (const [at, input] of inputs.entries()) {
    input.onchange = async () => {
      if (!(await room.command({ type: "automate", moves: WISHES[at] })))
        inputs[WISHES.indexOf(room.automatic)].checked = true;
    };
  }
  const choices = WISHES.map((wish, at) => {
    const about = el("small", {}, t(`slow.automatic.${wish}-about`));
    return el("label", { class: "check" }, inputs[at], el("span", {}, t(`slow.automatic.${wish}`), about));
  });
  const title = t("slow.automatic.title");
  openDialog(
    title,
    el("div", { class: "wishes", role: "radiogroup", "aria-label": title }, ...choices),
    el("p", { class: "muted small" }, t("slow.automatic.unseen")),
  );
}

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {MaybeAction}
 */
export function claim(room, seat) {
  if (!room.allowed.propose.claim?.includes(seat)) return false;
  const label = t("room.ask.claim");
  const run = async () =>
    (await confirmed(t("room.ask.claim-sure", { name: room.names[seat] }), label)) &&
    room.command({ type: "propose", what: "claim", seat });
  return { id: "claim", icon: "flag", label, run };
}

/** The notice that a friend has run out of time. Waiting on costs nothing. */
export class Overdue {
  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    /** The seats for which the viewer has chosen to wait. @type {number[]} */
    this.excused = [];
  }

  /** @returns {import("../notices/notices.js").Notice | false} */
  notice() {
    const { room } = this;
    const { overdue, adjourned, proposal } = room.info;
    this.excused = this.excused.filter((seat) => overdue.includes(seat));
    const seat = overdue.find((seat) => seat !== room.seat && !this.excused.includes(seat));
    if (seat === undefined || adjourned || proposal?.what === "claim" || !standIn(room, seat)) return false;
    const wait = () => {
      this.excused.push(seat);
      room.redraw();
    };
    return {
      key: `overdue-${seat}`,
      text: t("room.forfeit.time", { name: room.names[seat] }),
      actions: [
        { id: "wait", label: t("room.hold-up.wait"), run: wait },
        standIn(room, seat),
        claim(room, seat),
      ],
    };
  }
}
