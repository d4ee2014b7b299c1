/** The choice between moves to the same square, such as whether to promote. It opens over that square. */

import { el, refill } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";
import { markings, pieceElement } from "./pieces.js";

export class Chooser {
  constructor() {
    this.element = el("div", {
      class: "board-chooser controls",
      role: "group",
      "aria-label": t("board.promote"),
    });
  }

  /**
   * @param {import("./state.js").State} state
   * @param {import("./board-view.js").BoardView} board
   */
  draw({ table, choice, suggested }, board) {
    const options = choice.whole.length > 1 ? choice.whole : [];
    const wasHidden = this.element.hidden;
    this.element.hidden = !options.length;
    if (!options.length) return;
    const [from, to] = choice.picked;
    const piece = table.pieces[from];
    options.sort((one, other) => Number(other.verb.promotes) - Number(one.verb.promotes));
    refill(this.element, [options, piece, markings(), suggested], () =>
      options.map(({ move, verb }) =>
        el(
          "button",
          { type: "button", "data-move": move, "data-suggested": move === suggested },
          pieceElement(verb.promotes ? `${piece[0]}+${piece.slice(1)}` : piece, table.layout.game),
          t(verb.promotes ? "board.promote-yes" : "board.promote-no"),
        ),
      ),
    );
    const [column, row] = board.placeOf(to);
    const count = board.rows.length;
    // Clear of the square itself, so that a double tap on it chooses nothing.
    this.element.style.setProperty("--column", String(Math.min(Math.max(column + 0.5, 2.4), count - 2.4)));
    this.element.style.setProperty("--row", String(row < count / 2 ? row + 1.1 : row - 2.4));
    if (wasHidden) this.element.querySelector("button")?.focus({ preventScroll: true });
  }
}
