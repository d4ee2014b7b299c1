/** The sheet and the chat: beside the table on a wide screen, and in dialogs on a narrow one. */

import { el, openDialog, refill } from "../ui/dom.js";
import { rowCount, scoreSheet } from "../ui/sheet.js";
import { t } from "../ui/texts.js";
import { controls } from "./controls.js";
import { openPeople } from "./people.js";
import { canSeeHistory } from "./result/evening.js";

/** @typedef {import("./room.js").Room} Room */

export class Sidebar {
  /**
   * @param {Room} room
   * @param {import("./chat/chat.js").Chat} chat
   */
  constructor(room, chat) {
    this.room = room;
    this.chat = chat;
    this.sheet = el("div", { class: "side-sheet" });
    this.sheetPlace = el("section", { class: "side-score" }, el("h2", {}, t("sheet.title")), this.sheet);
    this.presence = el("span");
    const head = el("div", { class: "side-head" }, el("h2", {}, t("room.chat.title")), this.presence);
    this.chatPlace = el("section", { class: "side-chat" }, head, chat.element);
    this.element = el("aside", { class: "side", hidden: true }, this.sheetPlace, this.chatPlace);
    room.watch(() => this.draw());
  }

  openSheet() {
    this.showInDialog(t("sheet.title"), this.sheet, this.sheetPlace);
    this.sheet.querySelector("tfoot")?.scrollIntoView({ block: "nearest" });
  }

  openChat() {
    const dialog = this.showInDialog(t("room.chat.title"), this.chat.element, this.chatPlace);
    dialog.element.classList.add("chat-dialog");
    this.chat.onQuickSend = dialog.close;
    this.chat.markRead();
  }

  /**
   * Move a part of the sidebar into a dialog until that is closed.
   * @private
   * @param {string} title
   * @param {HTMLElement} part
   * @param {HTMLElement} place to which it goes back
   */
  showInDialog(title, part, place) {
    const dialog = openDialog(title, part);
    dialog.closed.then(() => place.append(part));
    return dialog;
  }

  /** @private */
  draw() {
    const { room, sheet } = this;
    const { matchNames: names } = room;
    // When the room ends a match, as on a resignation, only the result knows the winners.
    const table = room.table && {
      ...room.table,
      winners:
        room.isPlaying || room.info.result?.reason === "played"
          ? room.table.winners
          : (room.info.result?.winners ?? []),
    };
    const first = this.element.hidden;
    this.element.hidden = false;
    this.sheetPlace.hidden = document.body.dataset.scene === "waiting";
    const rows = sheet.querySelectorAll(".sheet-row").length;
    refill(sheet, table && [room.match, rowCount(table), table.totals, table.winners, names], () => [
      table && scoreSheet(table, names, canSeeHistory(room) ? `/matches/${room.match}` : undefined),
    ]);
    if (table && table.sheet.length > rows) sheet.scrollTop = sheet.scrollHeight;
    const count = room.people.length;
    refill(this.presence, count, () =>
      controls(
        [
          {
            id: "people",
            icon: "people",
            label: t("room.people.here", { count }),
            run: () => openPeople(room),
          },
        ],
        "chip",
      ),
    );
    if (first) this.chat.markRead();
  }
}
