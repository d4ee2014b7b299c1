/** A control for each type of field. Each gives its value as the API takes it, or null while it has none. */

import { withSuitSigns } from "../../ui/cards.js";
import { el } from "../../ui/dom.js";
import { SUIT_SIGNS, show, t } from "../../ui/texts.js";

/**
 * @typedef {import("./state.js").Field} Field
 * @typedef {{element: HTMLElement, value: () => any}} Control
 */

let groups = 0;

/** @param {Field} field */
export const labelOf = (field) => t(`pad.field.${field.name}`);

/**
 * One of several. An optional choice is cleared by a second tap.
 * @param {Field} field
 * @param {string[]} names of the seats or the sides
 * @param {any} initial
 * @returns {Control}
 */
export function choice(field, names, initial) {
  const values = field.type === "suit" ? ["S", "C", "D", "H"] : names.map((_, number) => number);
  const name = `choice-${groups++}`;
  let chosen = initial ?? null;
  const options = values.map((value) => {
    const label = typeof value === "string" ? withSuitSigns(SUIT_SIGNS[value]) : el("bdi", {}, names[value]);
    const radio = el("input", { type: "radio", name, value, checked: value === chosen });
    radio.addEventListener("click", () => {
      chosen = field.optional && chosen === value ? null : value;
      if (chosen === null) radio.checked = false;
    });
    return el("label", {}, radio, el("span", {}, label));
  });
  const attributes = {
    class: "pad-choice",
    role: "radiogroup",
    "aria-label": labelOf(field),
    "data-field": field.name,
  };
  const element = el(
    "div",
    attributes,
    el("b", { "aria-hidden": "true" }, labelOf(field)),
    el("div", { "data-type": field.type }, ...options),
  );
  return { element, value: () => chosen };
}

/**
 * The page's own keypad types into it, since a phone's keyboard would cover the form.
 * @param {Field} field
 * @param {string} label
 * @param {number | null | undefined} initial
 * @returns {Control & {element: HTMLInputElement}}
 */
export function number(field, label, initial) {
  const element = el("input", {
    class: "pad-number",
    inputmode: "none",
    autocomplete: "off",
    maxlength: String(field.high).length + (field.low < 0 ? 1 : 0),
    value: initial ?? null,
    placeholder: field.default,
    "aria-label": label,
    "data-field": field.name,
    "data-high": field.high,
  });
  element.addEventListener("input", () => {
    const sign = field.low < 0 && /^[-−]/.test(element.value) ? "-" : "";
    element.value = sign + element.value.replace(/\D/g, "");
  });
  return { element, value: () => (/\d/.test(element.value) ? Number(element.value) : null) };
}

/**
 * A number for each side. Where they have a known total, the one that is left is shown before it is typed.
 * @param {Field} field
 * @param {string[]} sides
 * @param {(number | null)[] | undefined} initial
 */
export function numbers(field, sides, initial) {
  const controls = sides.map((side, at) => number(field, `${labelOf(field)}: ${side}`, initial?.[at]));
  const { total } = field;
  if (total === null) return controls;
  const workOut = () => {
    const blanks = controls.filter((control) => control.value() === null);
    const rest = controls.reduce((sum, control) => sum - (control.value() ?? 0), total);
    const isKnown = rest === 0 || (rest > 0 && blanks.length === 1);
    for (const { element } of controls) element.placeholder = isKnown ? show(rest, "") : "";
  };
  for (const control of controls)
    control.element.addEventListener("input", () => {
      if (controls.length === 2)
        for (const other of controls) if (other !== control) other.element.value = "";
      workOut();
    });
  workOut();
  return controls;
}

/**
 * Each tap counts one more, and past the most it is none again.
 * @param {Field} field
 * @param {string} side
 * @param {number} [initial]
 * @returns {Control}
 */
export function count(field, side, initial = 0) {
  let counted = initial;
  const times = el("b");
  const element = el(
    "button",
    { type: "button", class: "pad-count", "data-field": field.name },
    labelOf(field),
    times,
  );
  const draw = () => {
    times.textContent = counted > 1 ? `×${counted}` : "";
    element.setAttribute("aria-pressed", String(counted > 0));
    element.setAttribute("aria-label", `${labelOf(field)}${times.textContent}: ${side}`);
  };
  element.addEventListener("click", () => {
    counted = (counted + 1) % (field.high + 1);
    draw();
  });
  draw();
  return { element, value: () => counted };
}
