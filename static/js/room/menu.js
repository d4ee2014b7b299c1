/** The menu behind the header's first button. */

import { el, openDialog } from "../ui/dom.js";
import { settingsForm } from "../ui/settings.js";
import { t } from "../ui/texts.js";
import { standIn, stoppingActions, takeBack } from "./actions.js";
import { openPinForm } from "./chat/links.js";
import { choose } from "./controls.js";
import { openFacePicker } from "./face-picker.js";
import { openPeople } from "./people.js";
import { canSeeHistory, historyLinks } from "./result/evening.js";
import { automaticMoves, claim, notifyMe } from "./slow/actions.js";
import { openInvitation } from "./waiting/invite.js";

/**
 * @param {import("./room.js").Room} room
 * @param {import("./rules.js").Rules} rules
 * @param {Record<string, string>} languages
 */
export function openMenu(room, rules, languages) {
  const dialog = choose(room, room.info.name ?? rules.title, () => [
    [
      { id: "rules", icon: "log", label: t("room.rules.title"), run: () => rules.open() },
      {
        id: "how-to-play",
        icon: "book",
        label: t("room.rules.how"),
        href: `/games/${room.info.game}`,
        newTab: true,
      },
      {
        id: "people",
        icon: "people",
        label: t("room.people.count", { count: room.people.length }),
        run: () => openPeople(room),
      },
      !(room.info.event?.duplicate || room.info.daily) && {
        id: "invite",
        icon: "share",
        label: t("room.invite.title"),
        run: () => openInvitation(room),
      },
      room.allowed.pin && {
        id: "pin",
        icon: "pin",
        label: t("room.pin.title"),
        run: () => openPinForm(room),
      },
      room.you !== null && {
        id: "face",
        icon: "smile",
        label: t("person.face"),
        run: () => openFacePicker(room),
      },
      automaticMoves(room),
      !room.info.daily && notifyMe(room, t("slow.notifications")),
      {
        id: "settings",
        icon: "sliders",
        label: t("room.menu.settings"),
        run: () => openDialog(t("room.menu.settings"), settingsForm()),
      },
    ],
    room.info.overdue.flatMap((seat) => (seat === room.seat ? [] : [standIn(room, seat), claim(room, seat)])),
    [takeBack(room), room.seat !== null && standIn(room, room.seat), ...stoppingActions(room)],
    [
      room.isPlaying &&
        canSeeHistory(room) &&
        Boolean(room.table?.sheet.length) && {
          id: "match",
          icon: "review",
          label: t("room.result.match"),
          href: `/matches/${room.match}`,
          newTab: true,
        },
      ...historyLinks(room),
      room.isMember &&
        !(room.info.event || room.info.daily) && {
          id: "pad",
          icon: "pencil",
          label: t(isCarriedOn(room) ? "pad.carry-on-paper" : "pad.on-real-cards"),
          href: padAddress(room),
          newTab: room.isPlaying,
        },
      { id: "home", icon: "home", label: t("room.menu.home"), href: "/" },
    ],
  ]);
  const links = Object.entries(languages).map(([lang, name]) => {
    const current = lang === document.documentElement.lang && "true";
    return el(
      "a",
      { class: "chip", lang, href: `/language/${lang}?back=/r/${room.code}`, "aria-current": current },
      name,
    );
  });
  dialog.element
    .querySelector(".dialog-head")
    ?.after(el("nav", { class: "languages", "aria-label": t("room.menu.language") }, ...links));
}

/** @param {import("./room.js").Room} room */
const isCarriedOn = (room) => room.isPlaying && Boolean(room.table?.sheet.length);

/**
 * The form for a score pad, with the room's rules and any totals so far.
 * @param {import("./room.js").Room} room
 */
function padAddress(room) {
  if (isCarriedOn(room)) return `/pads/new?match=${room.match}`;
  const { game, options, seats } = room.info;
  const rules = Object.entries(options).map(([name, value]) => [
    name === "preset" ? name : `option.${name}`,
    String(value ?? ""),
  ]);
  return `/pads/new?${new URLSearchParams([["room", room.code], ["game", game], ["players", String(seats.length)], ...rules])}`;
}
