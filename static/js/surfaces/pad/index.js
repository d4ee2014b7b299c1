/** A score pad's page. Each part is drawn again only when what it shows has changed. */

import { byId } from "../../site/parts.js";
import { setWakeLock } from "../../ui/alerts.js";
import { el, fill, refill } from "../../ui/dom.js";
import { loadTexts, t } from "../../ui/texts.js";
import { goalOf, nextDeal, result, totals } from "./board.js";
import { sheet, unsent } from "./entries.js";
import { Keeper } from "./keeper.js";
import { Line } from "./line.js";
import { keepSpare } from "./spare.js";

/** @type {{pad: import("./state.js").Pad, texts: string, isOnlineToo: boolean}} */
const boot = JSON.parse(byId("boot").textContent ?? "");
const line = new Line(boot.pad, draw);
const keeper = new Keeper(line);
const heading = el("h2", { class: "pad-next" });

function draw() {
  const { pad, isDown } = line;
  const waiting = line.waiting.filter(({ id }) => id !== line.awaited);
  const seen = [pad.version, pad.may_keep];
  byId("goal").textContent = goalOf(pad);
  refill(byId("totals"), seen, () => [totals(pad)]);
  refill(byId("result"), seen, () => [result(pad)]);
  refill(byId("sheet"), seen, () => sheet(pad, pad.may_keep ? keeper : null));
  refill(byId("waiting"), waiting, () => [unsent(pad, keeper, waiting)]);
  const warning = warningOf(pad, waiting, isDown);
  refill(byId("line"), warning, () => [warning && el("p", { class: "notice" }, warning)]);
  refill(byId("actions"), [seen, pad.match], () => [
    ...(pad.may_keep ? keeper.actions(boot.isOnlineToo) : []),
    pad.match && el("a", { class: "button", href: `/matches/${pad.match}` }, t("pad.do.match")),
  ]);
  drawForm(waiting.length > 0);
  setWakeLock(pad.status === "playing");
  keepSpare(pad);
}

/** @param {boolean} isBehind whether there are unsent entries, so that the deal and its dealer are not known */
function drawForm(isBehind) {
  const { pad } = line;
  const entry = byId("entry");
  const isOpen = pad.may_keep && pad.status === "playing";
  const hadFocus = entry.contains(document.activeElement);
  fill(heading, ...(isBehind ? [el("b", {}, t("pad.next-deal"))] : nextDeal(pad)));
  refill(entry, [isOpen, keeper.written, pad.forms, pad.players], () => [isOpen && keeper.form(heading)]);
  if (hadFocus && !entry.contains(document.activeElement))
    /** @type {HTMLElement | null} */ (entry.querySelector(".pad-fields :is(input, button)"))?.focus({
      preventScroll: true,
    });
}

/**
 * @param {import("./state.js").Pad} pad
 * @param {import("./line.js").Waiting[]} waiting
 * @param {boolean} isDown
 */
function warningOf(pad, waiting, isDown) {
  const isStuck = pad.status === "playing" && pad.entries.some(({ refusal }) => refusal);
  if (waiting.some(({ refusal }) => refusal) || (pad.may_keep && isStuck)) return t("pad.look-below");
  if (waiting.length) return t("pad.kept-here", { count: waiting.length });
  return isDown ? t(pad.may_keep ? "pad.down-keeper" : "pad.down") : null;
}

loadTexts(boot.texts).then(() => {
  draw();
  line.follow();
  document.addEventListener("visibilitychange", draw);
});
