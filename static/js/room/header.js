/** The bar at the top: the room's name, whether the match is rated, the score, and the buttons. */

import { setTabTitle } from "../ui/alerts.js";
import { el, iconButton, refill, setAttributes } from "../ui/dom.js";
import { scoreLine } from "../ui/sheet.js";
import { t } from "../ui/texts.js";

/**
 * @param {HTMLElement} bar which the server sent with a heading in it
 * @param {import("./room.js").Room} room
 * @param {import("./sidebar.js").Sidebar} sidebar
 * @param {HTMLElement} hint
 * @param {() => void} openMenu
 */
export function fillHeader(bar, room, sidebar, hint, openMenu) {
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
    onclick: () => sidebar.openSheet(),
  });
  const chat = iconButton("chat", t("room.chat.title"), {
    "data-do": "chat",
    onclick: () => sidebar.openChat(),
  });
  const heading = /** @type {HTMLElement} */ (bar.querySelector("h1"));
  bar.prepend(menu);
  bar.append(score, hint, chat);
  room.watch(() => {
    const { table, matchNames: names, matchSeat: seat } = room;
    const { unread } = sidebar.chat;
    menu.disabled = false;
    drawHeading(heading, room);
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

/**
 * @param {HTMLElement} heading
 * @param {import("./room.js").Room} room
 */
function drawHeading(heading, room) {
  const { name, result } = room.info;
  const rated = (document.body.dataset.scene === "result" && result ? result : room.info).rated;
  const details = [rated ? t("room.rated.yes") : t("room.rated.no"), name && t("name")]
    .filter(Boolean)
    .join(" · ");
  setAttributes(heading, { "data-rated": rated });
  refill(heading, [name, details], () => [
    el("span", {}, el("bdi", {}, name ?? t("name")), el("small", {}, details)),
  ]);
  setTabTitle([name, t("name"), "Kozyr"].filter(Boolean).join(" · "));
}
