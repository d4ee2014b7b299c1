/** The hint button: what a strong bot would do in the viewer's place. The table is told that it was asked. */

import { iconButton, setAttributes, toast } from "../ui/dom.js";
import { t } from "../ui/texts.js";

/**
 * @param {import("./room.js").Room} room
 * @param {import("./stage.js").Stage["table"]} table
 */
export function hintButton(room, table) {
  let thinking = false;

  async function ask() {
    thinking = true;
    room.redraw();
    const answer = await room.command("hint");
    await table.settled();
    thinking = false;
    room.redraw();
    if (answer && !answer.move) toast(t("room.hint.wait"));
    else if (answer && room.turn.legal.includes(answer.move))
      toast(t("room.hint.move", { move: table.suggest(answer.move) }));
  }

  const button = iconButton("hint", t("room.hint.ask"), { "data-do": "hint", hidden: true, onclick: ask });
  room.listen(({ type, seat }) => {
    if (type === "hinted" && seat !== room.seat) toast(t("room.hint.taken", { name: room.names[seat] }));
  });
  room.watch(() => {
    const hidden = !room.isPlayer || !room.facts.allows_hints;
    setAttributes(button, { hidden, disabled: thinking || !room.turn.legal.length });
  });
  return button;
}
