/** Digits under the thumb, for a form's number fields. A real keyboard types into the fields themselves. */

import { el } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";

/**
 * @param {HTMLInputElement[]} fields in the order in which they are filled in
 * @param {{signed: boolean, clear: () => void, submit: HTMLElement}} keys
 */
export function keypad(fields, { signed, clear, submit }) {
  let active = fields.find(({ value, placeholder }) => !value && !placeholder) ?? fields[0];
  let isFresh = true; // the first digit replaces what the field holds

  /** @param {HTMLInputElement} field */
  const activate = (field) => {
    active = field;
    isFresh = true;
    for (const each of fields) each.toggleAttribute("data-active", each === field);
  };
  /** @param {string} value */
  const set = (value) => {
    active.value = value.slice(0, active.maxLength);
    isFresh = false;
    active.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const next = () => {
    activate(fields[(fields.indexOf(active) + 1) % fields.length]);
    active.scrollIntoView({ block: "nearest" });
  };
  /** @param {string} digit */
  const type = (digit) => {
    set((isFresh ? "" : active.value) + digit);
    const isFull = active.value === "0" || Number(active.value) * 10 > Number(active.dataset.high);
    const after = fields[fields.indexOf(active) + 1];
    if (isFull && after && !after.value && !after.placeholder) next();
  };
  const changeSign = () => set(active.value.startsWith("-") ? active.value.slice(1) : `-${active.value}`);

  /**
   * @param {string} name
   * @param {string} sign
   * @param {() => void} press
   */
  const key = (name, sign, press) => {
    const label = sign === name ? null : t(`pad.key.${name}`);
    return el(
      "button",
      {
        type: "button",
        tabindex: name === "clear" ? null : -1,
        "data-key": name,
        "aria-label": label,
        onclick: press,
      },
      sign,
    );
  };
  for (const field of fields)
    field.addEventListener("focus", () => {
      activate(field);
      field.select();
    });
  activate(active);
  return el(
    "div",
    { class: "keypad" },
    ...[..."123456789"].map((digit) => key(digit, digit, () => type(digit))),
    signed ? key("sign", "±", changeSign) : key("clear", "C", clear),
    key("0", "0", () => type("0")),
    key("erase", "⌫", () => set(active.value.slice(0, -1))),
    key("next", "↓", next),
    submit,
  );
}
