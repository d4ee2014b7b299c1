/** The sheet and the chat: beside the table on a wide screen, and in dialogs on a narrow one. */

import { el, openDialog, refill } from "../ui/dom.js";
import { scoreSheet } from "../ui/sheet.js";
import { t } from "../ui/texts.js";
import { controls } from "./controls.js";
import { openPeople } from "./people.js";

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
    this.lend(t("sheet.title"), this.sheet, this.sheetPlace);
    this.sheet.querySelector("tfoot")?.scrollIntoView({ block: "nearest" });
  }

  openChat() {
    const dialog = this.lend(t("room.chat.title"), this.chat.element, this.chatPlace);
    dialog.element.classList.add("chat-dialog");
    this.chat.onQuickWord = dialog.close;
    this.chat.catchUp();
  }

  /**
   * @private
   * @param {string} title
   * @param {HTMLElement} part
   * @param {HTMLElement} place to which it goes back
   */
  lend(title, part, place) {
    const dialog = openDialog(title, part);
    dialog.closed.then(() => place.append(part));
    return dialog;
  }

  /** @private */
  draw() {
    const { room, sheet } = this;
    const { table, names } = room;
    const first = this.element.hidden;
    this.element.hidden = false;
    this.sheetPlace.hidden = document.body.dataset.scene === "waiting";
    const rows = sheet.querySelectorAll(".sheet-row").length;
    refill(sheet, table && [room.match, table.sheet.length, table.totals, table.winners, names], () => [
      table && scoreSheet(table, names),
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
    if (first) this.chat.catchUp();
  }
}
