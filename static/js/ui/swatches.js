/** A choice among pictures, as a group of radio buttons. */

import { el } from "./dom.js";

/**
 * @param {string} name
 * @param {string} title
 * @param {{value: string, label: string, picture: Node}[]} options
 * @param {string | null | undefined} chosen
 * @param {(value: string) => void} onChoose
 */
export function swatches(name, title, options, chosen, onChoose) {
  const labels = options.map(({ value, label, picture }) => {
    const input = el("input", { type: "radio", name, value, checked: value === chosen, "aria-label": label });
    input.onchange = () => onChoose(value);
    return el(
      "label",
      { class: "swatch", title: label },
      input,
      el("span", { "aria-hidden": "true" }, picture),
    );
  });
  return el("fieldset", { class: "swatches" }, el("legend", {}, title), ...labels);
}
