/** Building elements. Strings always go in as text, never as markup. */

import { t } from "./texts.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */
/** @typedef {keyof typeof ICONS} Icon */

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
  plus: "M12 5v14M5 12h14",
  home: "M3 11l9-7 9 7M5.5 9.5V20h13V9.5M10 20v-6h4v6",
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3-3-3-6.5a5.5 5.5 0 0 1 11 0c0 3.5-3 4.5-3 6.5z",
  send: "M5 12L3.5 4.5 21 12 3.5 19.5zM5 12h7",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2.5 19c.8-3 3.5-4 6.5-4s5.7 1 6.5 4M16 5.5a3.3 3.3 0 0 1 0 6M18.5 15.3c1.5.6 2.6 1.8 3 3.7",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10H9",
  pause: "M9 5v14M15 5v14",
  ban: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM5.6 5.6l12.8 12.8",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  bell: "M5 17h14l-1.5-2.5V10a5.5 5.5 0 0 0-11 0v4.5zM10.5 20.5h3",
  muted: "M5 17h14l-1.5-2.5V10a5.5 5.5 0 0 0-11 0v4.5zM10.5 20.5h3M4 3l17 18",
  crown: "M4 8l4.5 4L12 5l3.5 7L20 8l-1.5 10h-13z",
  swap: "M7 4L3 8l4 4M3 8h15M17 12l4 4-4 4M21 16H6",
  sheet: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  smile: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9 9.5v.5M15 9.5v.5M8.5 14c1.5 2.5 5.5 2.5 7 0",
  skip: "M3 6l8 6-8 6zM11 6l8 6-8 6zM21 6v12",
  pin: "M9 4h6l-.5 6 3.5 4H6l3.5-4zM12 14v7",
  call: "M3 7h12v10H3zM15 11l6-3.5v9L15 13",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  down: "M6 9l6 6 6-6",
  seat: "M7 13V4h10v9M5 13h14v3H5zM7 16v5M17 16v5",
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

/** @type {WeakMap<HTMLElement, string>} */
const shownKeys = new WeakMap();

/**
 * Refill an element only when what it shows has changed, so that nothing flickers or loses a tap.
 * If a control had the focus, the new one with the same `data-do` gets it.
 * @param {HTMLElement} element
 * @param {unknown} inputs everything that the children depend on
 * @param {() => Child[]} children
 */
export function refill(element, inputs, children) {
  const key = JSON.stringify(inputs);
  if (shownKeys.get(element) === key) return;
  shownKeys.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-do");
  fill(element, ...children());
  if (focused) /** @type {HTMLElement | null} */ (element.querySelector(`[data-do="${focused}"]`))?.focus();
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

/** @param {Icon} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * A button that shows only an icon.
 * @param {Icon} name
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
  element.addEventListener("close", () => element.replaceWith(...element.querySelectorAll(".toasts")));
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => element.addEventListener("close", () => resolve()));
  const close = () => {
    if (native) element.close();
    // The browser's own event comes a frame later, when the next dialog may be open already.
    element.dispatchEvent(new Event("close"));
  };
  const cross = iconButton("close", t("table.close"), { "data-close": true, onclick: close });
  fill(element, el("div", { class: "dialog-head" }, el("h2", {}, title), cross), ...children);
  element.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const outside = target === element && (x < left || x > right || y < top || y > bottom);
    element.onclick = outside ? close : null;
  });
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
 * Show a message for a few seconds, in place of the last one.
 * @param {string} text
 * @param {number} [millis]
 */
export function toast(text, millis = TOAST_MILLIS) {
  const container =
    document.querySelector(".toasts") ??
    document.body.appendChild(el("div", { class: "toasts", role: "status" }));
  const line = el("div", { class: "toast" }, text);
  // A modal dialog covers everything outside it.
  const host = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  if (container.parentElement !== host) host.append(container);
  fill(container, line);
  setTimeout(() => line.remove(), millis);
  return line;
}

/**
 * Copy a field's text, and leave it selected in case that fails.
 * @param {HTMLInputElement} field
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy"); // a page on plain http has no clipboard
  }
}
