/** The hint button: what a strong bot would do in the viewer's place. The table is told that it was asked. */

import { iconButton, setAttributes, toast } from "../ui/dom.js";
import { t } from "../ui/texts.js";

/**
 * @param {import("./room.js").Room} room
 * @param {import("./surface.js").Surface} table
 */
export function hintButton(room, table) {
  let thinking = false;

  async function ask() {
    thinking = true;
    room.redraw();
    const answer = await room.command({ type: "hint" });
    await table.settled();
    thinking = false;
    room.redraw();
    if (answer?.type !== "hint") return;
    if (!answer.move) toast(t("room.hint.wait"));
    else if (room.turn.legal.includes(answer.move))
      toast(t("room.hint.move", { move: table.suggest(answer.move) }));
  }

  const button = iconButton("hint", t("room.hint.ask"), { "data-do": "hint", hidden: true, onclick: ask });
  room.onFrame((frame) => {
    if (frame.type === "hinted" && frame.seat !== room.seat)
      toast(t("room.hint.taken", { name: room.names[frame.seat] }));
  });
  room.watch(() => {
    setAttributes(button, { hidden: !room.allowed.hint, disabled: thinking || !room.turn.legal.length });
  });
  return button;
}
