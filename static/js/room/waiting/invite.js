/** The ways to bring somebody to the room: the link, the share sheet, a code to read aloud, a QR code. */

import { confirmed, copy, el, refill, toast } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";
import { controls, liveDialog } from "../controls.js";

/** @typedef {import("../room.js").Room} Room */

/** The site's address as players use it, which a proxy may hide from this browser. */
const site = () => document.body.dataset.site ?? location.origin;

/** @param {HTMLInputElement} link */
const copyLink = async (link) =>
  toast((await copy(link)) ? t("room.invite.copied") : t("room.invite.copy-by-hand"));

/** @param {Room} room */
async function relink(room) {
  const sure = await confirmed(t("room.invite.relink-sure"), t("room.invite.relink"));
  if (sure && (await room.command({ type: "relink" }))) toast(t("room.invite.relinked"));
}

/**
 * @param {HTMLElement} element
 * @param {Room} room
 */
export function drawInvitation(element, room) {
  const { code } = room;
  refill(element, [code, room.allowed.relink], () => {
    const url = `${site()}/r/${code}`;
    const link = el("input", {
      class: "input",
      readonly: true,
      value: url,
      "aria-label": t("room.invite.link"),
    });
    link.onfocus = () => link.select();
    const canShare = "share" in navigator;
    const share = () =>
      navigator.share({ text: t("room.invite.text", { game: t("name") }), url }).catch(() => {});
    const buttons = controls([
      canShare && { id: "share", icon: "share", look: "primary", label: t("room.invite.share"), run: share },
      {
        id: "copy",
        icon: "copy",
        look: canShare ? "" : "primary",
        label: t("room.invite.copy"),
        run: () => copyLink(link),
      },
    ]);
    const aloud = el(
      "div",
      {},
      el("p", { class: "muted small" }, t("room.invite.aloud", { site: new URL(url).host })),
      el("p", { class: "code", translate: "no" }, `${code.slice(0, 5)}-${code.slice(5)}`),
      ...controls(
        [room.allowed.relink && { id: "relink", label: t("room.invite.relink"), run: () => relink(room) }],
        "link",
      ),
    );
    const { reach, reachWarning } = document.body.dataset;
    const qr = el("img", {
      src: `/r/${code}/qr.svg`,
      alt: t("room.invite.qr"),
      width: 132,
      height: 132,
      loading: "lazy",
    });
    return [
      el(
        "div",
        { class: "invitation" },
        link,
        ...(reachWarning ? [el("p", { class: "notice reach", "data-reach": reach }, reachWarning)] : []),
        el("div", { class: "buttons" }, ...buttons),
        el("div", { class: "codes" }, qr, aloud),
      ),
    ];
  });
}

/** @param {Room} room */
export const openInvitation = (room) =>
  liveDialog(room, t("room.invite.title"), (body) => drawInvitation(body, room));
