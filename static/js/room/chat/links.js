/** Links in a private room: those in the chat, and the one that the host has pinned. */

import { el, icon, openDialog, refill, toast } from "../../ui/dom.js";
import { inBrowser } from "../../ui/storage.js";
import { t } from "../../ui/texts.js";
import { controls } from "../controls.js";

/** @typedef {import("../room.js").Room} Room */

const ADDRESS = /(https?:\/\/[^\s<>"«»\\\p{C}]+)/iu;
const OUTWARD = { target: "_blank", rel: "noopener noreferrer nofollow" };

/**
 * A name before the host is a way to disguise where a link goes, so such an address stays text.
 * @param {string} text
 */
function webAddress(text) {
  try {
    const url = new URL(text);
    return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : null;
  } catch {
    return null;
  }
}

/** Punctuation after an address belongs to the sentence, as does a bracket that it never opened. @param {string} text */
function trimmed(text) {
  const closing = text.includes("(") ? /[.,;:!?…'’”\]]+$/ : /[.,;:!?…'’”\])]+$/;
  return text.replace(closing, "");
}

/**
 * A message's words, with its addresses as links.
 * @param {string} text
 * @returns {(string | HTMLAnchorElement)[]}
 */
export const withLinks = (text) =>
  text.split(ADDRESS).flatMap((part, index) => {
    const address = trimmed(part);
    const url = index % 2 ? webAddress(address) : null;
    return url ? [el("a", { href: url.href, ...OUTWARD }, address), part.slice(address.length)] : [part];
  });

/** @param {Room} room */
const pinnedIn = ({ info }) => (info.pinned && !info.public ? webAddress(info.pinned) : null);

/** @param {Room} room */
export function openPinForm(room) {
  const input = el("input", {
    class: "input",
    name: "url",
    inputmode: "url",
    required: true,
    maxlength: 500,
  });
  const said = [...document.querySelectorAll(".chat-words a")].pop();
  input.value = room.info.pinned ?? said?.getAttribute("href") ?? "";
  input.placeholder = "https://";
  /** @param {string | null} url */
  const pin = async (url) => (await room.command({ type: "pin", url })) && dialog.close();
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    pin(/^[a-z][a-z\d+-]*:(?!\d)/i.test(typed) ? typed : `https://${typed}`);
  };
  const unpin = room.info.pinned !== null && {
    id: "unpin",
    label: t("room.pin.remove"),
    run: () => pin(null),
  };
  const save = el("button", { class: "button primary", "data-do": "save-pin" }, t("room.pin.save"));
  const dialog = openDialog(
    t("room.pin.title"),
    el(
      "form",
      { class: "pin-form", onsubmit },
      el("label", { class: "field" }, t("room.pin.label"), input),
      el("div", { class: "dialog-actions" }, ...controls([unpin]), save),
    ),
  );
  input.select();
}

/**
 * The head of the chat: the pinned link, and for the host a way to change it.
 * @param {HTMLElement} element
 * @param {Room} room
 */
export function drawPinned(element, room) {
  const url = pinnedIn(room);
  const label = url ? t("room.pin.change") : t("room.pin.title");
  const change = room.allowed.pin && { id: "pin", label, run: () => openPinForm(room) };
  element.hidden = !url && !change;
  refill(element, [url, change], () => [
    icon("pin"),
    url && el("a", { href: url.href, ...OUTWARD }, url.href.replace(/^https:\/\/|\/$/g, "")),
    ...controls([change], "link"),
  ]);
}

/** The pinned link in the header, where it is in sight at every stage. @param {Room} room */
export function pinnedButton(room) {
  const link = el(
    "a",
    { class: "button quiet", "data-do": "pinned", hidden: true, ...OUTWARD },
    icon("call"),
  );
  room.onUpdate(({ change }) => {
    const url = change === "pin" && room.isPlaying && pinnedIn(room);
    if (url) toast(t("room.pin.notice", { site: url.host }));
  });
  room.watch(() => {
    const url = pinnedIn(room);
    link.hidden = !url;
    if (!url || link.href === url.href) return;
    link.href = url.href;
    link.title = t("room.pin.open", { site: url.host });
    link.setAttribute("aria-label", link.title);
  });
  return link;
}

/**
 * Each browser is told of a link once, so that the header's button is understood. In play it would cover cards.
 * @param {Room} room
 * @returns {import("../notices/notices.js").Notice | false}
 */
export function pinnedNotice(room) {
  const url = pinnedIn(room);
  if (!url || room.isPlaying || !room.you || room.allowed.pin || inBrowser.get("pin-shown") === url.href)
    return false;
  const close = () => {
    inBrowser.set("pin-shown", url.href);
    room.redraw();
  };
  const go = () => {
    open(url.href, "_blank", "noopener,noreferrer");
    close();
  };
  return {
    key: `pinned ${url.href}`,
    text: t("room.pin.notice", { site: url.host }),
    actions: [
      { id: "open-pinned", look: "primary", label: t("room.pin.go"), run: go },
      { id: "later", label: t("room.pin.later"), run: close },
    ],
  };
}
