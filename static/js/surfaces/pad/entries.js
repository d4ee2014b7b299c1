/** The sheet, and the entries that have no row on it: unsent, unscored, removed, or no longer possible. */

import { withSuitSigns } from "../../ui/cards.js";
import { el } from "../../ui/dom.js";
import { scoreSheet } from "../../ui/sheet.js";
import { SUIT_SIGNS, show, t } from "../../ui/texts.js";
import { labelOf } from "./controls.js";
import { isOfADeal, namesOf, sideNames } from "./state.js";

/**
 * @typedef {import("./state.js").Pad} Pad
 * @typedef {import("./state.js").Facts} Facts
 * @typedef {import("./keeper.js").Keeper} Keeper
 */

/**
 * @param {Pad} pad
 * @param {Keeper | null} keeper
 */
export function sheet(pad, keeper) {
  const drawn = scoreSheet({ ...pad, goal: null }, namesOf(pad));
  const scored = pad.entries.filter((entry) => entry.scored);
  for (const [at, cell] of [...drawn.querySelectorAll(".sheet-items > td")].entries())
    if (keeper) cell.prepend(buttons(pad, keeper, scored[at]));
  const others = pad.entries.filter(({ scored, removed, was }) => !scored && (!removed || was));
  const lines = others.map((entry) => {
    const words = inWords(pad, entry.facts);
    return el(
      "li",
      { "data-refused": Boolean(entry.refusal) },
      el(
        "p",
        {},
        isOfADeal(entry.facts) && el("b", {}, `${t("sheet.deal", { number: entry.deal })}. `),
        entry.removed ? el("s", {}, words) : words,
      ),
      entry.refusal && el("p", { class: "pad-reason" }, t("pad.uncounted", { reason: entry.refusal })),
      keeper && buttons(pad, keeper, entry),
    );
  });
  return [
    drawn,
    lines.length > 0 && el("ul", { class: "pad-entries", "aria-label": t("pad.other-entries") }, ...lines),
  ];
}

/**
 * @param {Pad} pad
 * @param {Keeper} keeper
 * @param {import("./line.js").Waiting[]} changes
 */
export function unsent(pad, keeper, changes) {
  const lines = changes.map(({ key, facts, refusal, do: what }) =>
    el(
      "li",
      { "data-refused": Boolean(refusal) },
      el("p", {}, what !== "add" && el("b", {}, `${t(`pad.unsent-${what}`)} `), facts && inWords(pad, facts)),
      refusal && el("p", { class: "pad-reason" }, refusal),
      facts && (what === "add" || refusal) && buttons(pad, keeper, { key, facts, removed: false }),
      !facts && refusal && button("forget", () => keeper.remove(key)),
    ),
  );
  return (
    lines.length > 0 &&
    el(
      "section",
      { class: "panel pad-unsent" },
      el("h2", {}, t("pad.unsent")),
      el("ul", { class: "pad-entries" }, ...lines),
    )
  );
}

/**
 * @param {string} name
 * @param {() => void} onclick
 */
const button = (name, onclick) =>
  el("button", { type: "button", class: "button", "data-do": name, onclick }, t(`pad.do.${name}`));

/**
 * @param {Pad} pad
 * @param {Keeper} keeper
 * @param {{key: string, facts: Facts, removed: boolean}} entry
 */
function buttons(pad, keeper, { key, facts, removed }) {
  const hasChoices = isOfADeal(facts) || fieldsOf(pad, facts).length > 0;
  return el(
    "div",
    { class: "cluster pad-row-buttons" },
    removed && button("restore", () => keeper.restore(key, facts)),
    !removed && hasChoices && button("change", () => keeper.edit(key, facts)),
    !removed && button("remove", () => keeper.remove(key)),
  );
}

/**
 * @param {Pad} pad
 * @param {Facts} facts
 */
const fieldsOf = (pad, facts) => pad.forms.find(({ kind }) => kind === facts.kind)?.fields ?? [];

/**
 * @param {Pad} pad
 * @param {Facts} facts
 */
function inWords(pad, facts) {
  const sides = sideNames(pad);
  const parts = fieldsOf(pad, facts).flatMap((field) => {
    const value = facts[field.name] ?? null;
    /** @type {Record<import("./state.js").Field["type"], () => string>} */
    const written = {
      seat: () => namesOf(pad)[value],
      side: () => sides[value],
      suit: () => SUIT_SIGNS[value],
      number: () => show(value, ""),
      numbers: () => sides.map((_, at) => show(value[at] ?? "…", "")).join(" / "),
      counts: () => sides.filter((_, at) => value[at]).join("; "),
    };
    const text = value !== null && written[field.type]();
    return text ? [`${labelOf(field)}: ${text}`] : [];
  });
  const isPlain = parts.length > 0 && (facts.kind === pad.forms[0].kind || !isOfADeal(facts));
  return withSuitSigns([...(isPlain ? [] : [t(`pad.kind.${facts.kind}`)]), ...parts].join(" · "));
}
