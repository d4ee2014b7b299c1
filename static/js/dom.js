/** Building elements. Strings always go in as text, never as markup. */

import { t } from "./texts.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MILLIS = 4000;

/** Strokes on a 24 × 24 grid. */
const ICONS = {
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 6h16M4 12h16M4 18h16",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  log: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  review: "M10 4h10v15H10zM7 6.5L3 8l4 13 4-1.3",
  bot: "M5 9h14v10H5zM12 9V5M12 4.5v.1M9 13v1.5M15 13v1.5M2 13v3M22 13v3",
  away: "M19 14.5A8 8 0 0 1 9.5 5a8 8 0 1 0 9.5 9.5z",
};

/**
 * An element. A function is a listener (`onclick`); an attribute that is false or null is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else {
      const text = value === true ? "" : String(value);
      if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
  }
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.textContent = "";
  for (const child of children) if (child) element.append(child);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Node} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * A button that shows only an icon.
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {Attributes} attributes
 */
export const iconButton = (name, label, attributes) =>
  el(
    "button",
    { type: "button", class: "button quiet", "aria-label": label, title: label, ...attributes },
    icon(name),
  );

/**
 * Open a modal dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {...Child} children
 * @returns {{element: HTMLDialogElement, close: () => void, closed: Promise<void>}}
 */
export function openDialog(title, ...children) {
  const element = el("dialog", { class: "dialog", "aria-label": title });
  // Phones from before 2022 have no <dialog>; there it is a plain box above the page.
  const native = typeof element.showModal === "function";
  const close = () => void (native ? element.close() : element.dispatchEvent(new Event("close")));
  const closed = new Promise((resolve) => element.addEventListener("close", resolve)).then(() =>
    element.remove(),
  );
  const cross = iconButton("close", t("table.close"), { "data-close": true, onclick: close });
  fill(element, el("div", { class: "dialog-head" }, el("h2", {}, title), cross), ...children);
  document.body.append(element);
  if (native) element.showModal();
  else setAttributes(element, { open: true, role: "dialog" });
  return { element, close, closed };
}

/**
 * Ask before doing something.
 * @param {string} question
 * @param {string} yes the text of the button that agrees
 * @returns {Promise<boolean>}
 */
export async function confirmed(question, yes) {
  let agreed = false;
  const agree = () => {
    agreed = true;
    dialog.close();
  };
  const buttons = [
    el("button", { type: "button", class: "button", onclick: () => dialog.close() }, t("table.cancel")),
    el("button", { type: "button", class: "button primary", "data-confirm": true, onclick: agree }, yes),
  ];
  const dialog = openDialog(question, el("div", { class: "dialog-actions" }, ...buttons));
  await dialog.closed;
  return agreed;
}

/**
 * Show a line for a few seconds, in place of the last one.
 * @param {string} text
 */
export function toast(text) {
  const shelf =
    document.querySelector(".toasts") ??
    document.body.appendChild(el("div", { class: "toasts", role: "status" }));
  const line = el("div", { class: "toast" }, text);
  fill(shelf, line);
  setTimeout(() => line.remove(), TOAST_MILLIS);
}
