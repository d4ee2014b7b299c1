/** What everybody looks at: the totals, who deals, and the result. */

import { withSuitSigns } from "../../ui/cards.js";
import { el } from "../../ui/dom.js";
import { read, show, t } from "../../ui/texts.js";
import { namesOf } from "./state.js";

/** @typedef {import("./state.js").Pad} Pad */

/** @param {Pad} pad */
export function goalOf(pad) {
  const messages = pad.status === "playing" ? [pad.goal ?? [], ...pad.reminders].flat() : [];
  return messages.map((message) => read(message, namesOf(pad))).join(" · ");
}

/**
 * Under each total stands what the last deal added to it.
 * @param {Pad} pad
 */
export function totals(pad) {
  const names = namesOf(pad);
  const last = pad.sheet[pad.sheet.length - 1];
  const sides = pad.layout.sides.map((side) => {
    const [seat] = side;
    const added = last?.scores[seat];
    const marks = last?.cells[seat].marks.map((mark) => el("i", {}, withSuitSigns(read(mark, names)))) ?? [];
    return el(
      "li",
      { "data-winner": pad.winners.includes(seat) },
      el("span", {}, ...side.map((one) => el("bdi", {}, names[one]))),
      el("b", {}, show(pad.totals[seat], "")),
      el("small", {}, added ? `${added > 0 ? "+" : ""}${show(added, "")}` : "", ...marks),
    );
  });
  return el("ul", { class: "pad-totals" }, ...sides);
}

/** @param {Pad} pad */
export const nextDeal = (pad) => [
  el("b", {}, t("sheet.deal", { number: pad.deal })),
  el("small", {}, read({ id: "sheet.dealt-by", seat: pad.dealer }, namesOf(pad))),
];

/** @param {Pad} pad */
export function result(pad) {
  const { verdict, room, match, status } = pad;
  if (!verdict) return !pad.may_keep && el("p", { class: "panel pad-next" }, ...nextDeal(pad));
  const names = namesOf(pad);
  const again = status === "over" && pad.may_keep && match;
  return el(
    "section",
    { class: "panel pad-result" },
    el("h2", {}, withSuitSigns(read(verdict.text, names))),
    verdict.why && el("p", { class: "muted" }, withSuitSigns(read(verdict.why, names))),
    room && el("a", { class: "button primary large", href: `/r/${room}` }, t("pad.to-room")),
    again && el("a", { class: "button primary large", href: `/pads/new?match=${match}` }, t("pad.again")),
  );
}
