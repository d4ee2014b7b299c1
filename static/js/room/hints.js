/** The hint button: what a strong bot would do in the viewer's place, and why. The table is told that it was asked. */

import { withSuitSigns } from "../ui/cards.js";
import { el, iconButton, setAttributes, toast } from "../ui/dom.js";
import { t } from "../ui/texts.js";

const READING_MILLIS = 12000;

/**
 * @param {import("./room.js").Room} room
 * @param {import("./surface.js").Surface} table
 */
export function hintButton(room, table) {
  let thinking = false;
  /** The hint on show, which a move outdates. @type {HTMLElement | null} */
  let shown = null;

  async function ask() {
    thinking = true;
    room.redraw();
    const answer = await room.command({ type: "hint" });
    await table.settled();
    thinking = false;
    room.redraw();
    if (answer?.type !== "hint") return;
    if (!answer.move) toast(t("room.hint.wait"));
    else if (room.turn.legal.includes(answer.move)) show(answer.move, answer.reason);
  }

  /**
   * @param {string} move
   * @param {string | null} [reason]
   */
  function show(move, reason) {
    shown = toast(t("room.hint.move", { move: table.suggest(move) }), reason ? READING_MILLIS : undefined);
    if (reason) shown.append(el("p", { class: "hint-reason" }, withSuitSigns(reason)));
    shown.dataset.move = move;
  }

  const button = iconButton("hint", t("room.hint.ask"), { "data-do": "hint", hidden: true, onclick: ask });
  room.onFrame((frame) => {
    if (frame.type === "hinted" && frame.seat !== room.seat)
      toast(t("room.hint.taken", { name: room.names[frame.seat] }));
  });
  room.watch(() => {
    if (!room.turn.legal.includes(shown?.dataset.move ?? "")) shown?.remove();
    const hasChoice = room.turn.legal.length > (room.turn.answering ? 1 : 0);
    setAttributes(button, { hidden: !room.allowed.hint, disabled: thinking || !hasChoice });
  });
  return button;
}
