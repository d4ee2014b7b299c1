/** The bar at the top: the room's name, whether the match is rated, the score, and the buttons. */

import { setTabTitle } from "../ui/alerts.js";
import { el, icon, iconButton, refill, setAttributes } from "../ui/dom.js";
import { scoreLine, unitName } from "../ui/sheet.js";
import { t } from "../ui/texts.js";
import { pinnedButton } from "./chat/links.js";
import { placeInEvent } from "./event.js";
import { hasFigures } from "./result/outcome.js";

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
  bar.append(score, hint, pinnedButton(room), chat);
  addEventListener("resize", () => room.redraw());
  room.watch(() => {
    const { table, matchNames: names, matchSeat: seat } = room;
    const { unread } = sidebar.chat;
    menu.disabled = false;
    drawHeading(heading, room);
    score.hidden = !table || document.body.dataset.scene === "waiting";
    const shown = table && { ...table, layout: { ...table.layout, sides: sidesThatFit(table, seat) } };
    const figures = shown && hasFigures({ ...shown, over: !room.isPlaying }) ? shown : null;
    refill(score, figures && [figures.totals, figures.layout.sides, names, seat], () =>
      figures
        ? [el("small", {}, unitName(figures.layout)), scoreLine(figures, names, seat)]
        : [icon("sheet")],
    );
    setAttributes(chat, {
      "data-unread": unread > 0 && unread,
      "aria-label": unread ? t("room.chat.unread", { count: unread }) : t("room.chat.title"),
    });
  });
}

/**
 * A narrow bar keeps the game's name, and so has room for only the viewer's total and the leader's.
 * @param {import("./surface.js").Table} table
 * @param {number | null} seat
 */
function sidesThatFit({ totals, layout: { sides, lowest_wins } }, seat) {
  if (sides.length <= (innerWidth < 380 ? 2 : 3) || innerWidth >= 600) return sides;
  /** @param {number[]} side */
  const order = (side) => (side.includes(seat ?? -1) ? -1e9 : totals[side[0]] * (lowest_wins ? 1 : -1));
  return [...sides].sort((one, other) => order(one) - order(other)).slice(0, 2);
}

/**
 * @param {HTMLElement} heading
 * @param {import("./room.js").Room} room
 */
function drawHeading(heading, room) {
  const { name, result } = room.info;
  const rated = (document.body.dataset.scene === "result" && result ? result : room.info).rated;
  const where = placeInEvent(room) || name;
  const unrated = room.info.daily ? t("room.daily.name") : t("room.rated.no");
  const details = (
    rated && !room.info.event ? [t("room.rated.yes"), where] : [where, rated ? t("room.rated.yes") : unrated]
  )
    .filter(Boolean)
    .join(" · ");
  setAttributes(heading, { "data-rated": rated });
  refill(heading, [name, details], () => [
    el("span", {}, el("strong", {}, t("name")), el("small", {}, el("bdi", {}, details))),
  ]);
  setTabTitle([name, t("name"), "Kozyr"].filter(Boolean).join(" · "));
}
