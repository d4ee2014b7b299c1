/** The bar at the top, with the score always in sight, and word of the line beneath it. */

import { el, iconButton, refill, setAttributes } from "../ui/dom.js";
import { scoreLine } from "../ui/sheet.js";
import { t } from "../ui/texts.js";

/**
 * @param {HTMLElement} bar which the server sent with the game's name in it
 * @param {import("./room.js").Room} room
 * @param {import("./sidebar.js").Sidebar} side
 * @param {HTMLElement} hint
 * @param {() => void} openMenu
 */
export function fillHeader(bar, room, side, hint, openMenu) {
  const menu = iconButton("menu", t("room.menu.title"), {
    "data-do": "menu",
    disabled: true,
    onclick: openMenu,
  });
  const score = el("button", {
    type: "button",
    class: "button quiet score",
    "data-do": "sheet",
    title: t("sheet.title"),
    hidden: true,
    onclick: () => side.openSheet(),
  });
  const chat = iconButton("chat", t("room.chat.title"), {
    "data-do": "chat",
    onclick: () => side.openChat(),
  });
  bar.prepend(menu);
  bar.append(score, hint, chat);
  room.watch(() => {
    const { table, names, seat } = room;
    const { unread } = side.chat;
    menu.disabled = false;
    score.hidden = !table || document.body.dataset.scene === "waiting";
    setAttributes(score, {
      "data-crowded": table !== null && (seat === null || table.layout.sides.length > 2),
    });
    refill(score, table && [table.totals, table.layout.sides, names, seat], () => [
      table && scoreLine(table, names, seat),
    ]);
    setAttributes(chat, {
      "data-unread": unread > 0 && unread,
      "aria-label": unread ? t("room.chat.unread", { count: unread }) : t("room.chat.title"),
    });
  });
}
