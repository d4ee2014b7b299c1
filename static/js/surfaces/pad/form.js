/** The form for one entry, drawn from the server's description of its fields. It knows no game. */

import { el, fill } from "../../ui/dom.js";
import { read, t } from "../../ui/texts.js";
import { choice, count, labelOf, number, numbers } from "./controls.js";
import { keypad } from "./keypad.js";
import { namesOf, sideNames } from "./state.js";

/**
 * @typedef {import("./state.js").Pad} Pad
 * @typedef {import("./state.js").Form} Form
 * @typedef {import("./state.js").Field} Field
 * @typedef {import("./state.js").Facts} Facts
 * @typedef {Map<string, () => any>} Values by field
 */

/**
 * @typedef {object} Purpose
 * @property {Form[]} forms the kinds to choose from
 * @property {Facts} facts what it starts with
 * @property {Node} [heading]
 * @property {string} button
 * @property {(facts: Facts) => Promise<string | null>} send gives the reason if it was refused
 * @property {(facts: Facts) => void} [keep] is told of every change
 */

const DOUBLE_TAP_MILLIS = 700;

let sentAt = -DOUBLE_TAP_MILLIS;

/** @param {Form} form */
const isOneTap = ({ fields }) => fields.length === 1 && fields[0].type === "seat";

/**
 * @param {Pad} pad
 * @param {Purpose} purpose
 */
export function entryForm(pad, { forms, facts, heading, button, send, keep }) {
  const refusal = el("p", { class: "notice error", role: "alert", hidden: true });
  const body = el("div", { class: "pad-fields" });
  const options = forms.map(({ kind }) =>
    el("option", { value: kind, selected: kind === facts.kind }, t(`pad.kind.${kind}`)),
  );
  const kinds = el(
    "select",
    { class: "input", "aria-label": t("pad.kind.label"), hidden: forms.length < 2 },
    ...options,
  );
  const element = el(
    "form",
    { class: "pad-form" },
    el("div", { class: "pad-form-head" }, heading, kinds),
    body,
  );
  /** @type {Values} */
  const values = new Map();
  const chosen = () => forms[kinds.selectedIndex];
  /** @returns {Facts} */
  const typed = () =>
    Object.fromEntries([["kind", kinds.value], ...[...values].map(([name, value]) => [name, value()])]);

  /** @param {Facts} given */
  async function submit(given) {
    const seen = fault(chosen(), given);
    // The second tap of two lands on the next deal's empty form.
    if (performance.now() - sentAt < DOUBLE_TAP_MILLIS && (seen || isOneTap(chosen()))) return;
    if (!seen) sentAt = performance.now();
    const reason = seen ?? (await send(given));
    refusal.textContent = reason;
    refusal.hidden = !reason;
  }

  /** @param {Facts} initial */
  function draw(initial) {
    const { kind, fields, note } = chosen();
    values.clear();
    refusal.hidden = true;
    if (isOneTap(chosen()))
      return fill(
        body,
        oneTap(pad, fields[0], initial, (seat) => submit({ kind, [fields[0].name]: seat })),
        refusal,
      );
    const usual = controls(
      pad,
      fields.filter(({ rare }) => !rare),
      initial,
      values,
    );
    const rare = fields.filter((field) => field.rare);
    const open = rare.some(({ name }) =>
      [initial[name] ?? []].flat().some((one) => one || one === initial[name]),
    );
    const more = el("details", { class: "fold pad-more", open }, el("summary", {}, t("pad.more")));
    more.append(...controls(pad, rare, initial, values));
    const write = el("button", { class: "button primary", "data-key": "write" }, button);
    const inputs = usual.flatMap((part) =>
      [...part.querySelectorAll("input")].filter(({ type }) => type === "text"),
    );
    const signed = fields.some(({ low }) => low < 0);
    const keys = inputs.length ? keypad(inputs, { signed, clear: () => draw({}), submit: write }) : write;
    const hint = note && el("p", { class: "muted small" }, read(note));
    fill(body, ...usual, hint, el("div", { class: "pad-keys" }, refusal, keys), rare.length > 0 && more);
  }

  kinds.addEventListener("change", () => draw(typed()));
  for (const type of ["input", "change", "click"]) element.addEventListener(type, () => keep?.(typed()));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(typed());
  });
  draw(facts);
  return element;
}

/**
 * A form that only asks who needs no button of its own.
 * @param {Pad} pad
 * @param {Field} field
 * @param {Facts} initial
 * @param {(seat: number) => void} choose
 */
function oneTap(pad, field, initial, choose) {
  const buttons = namesOf(pad).map((name, seat) => {
    const attributes = {
      type: "button",
      class: "button large",
      "aria-current": seat === initial[field.name] && "true",
    };
    return el("button", { ...attributes, onclick: () => choose(seat) }, el("bdi", {}, name));
  });
  return el("fieldset", { class: "pad-taps" }, el("legend", {}, labelOf(field)), el("div", {}, ...buttons));
}

/**
 * The fields that have one value, and then a line for each side. Adds each field's reader to `values`.
 * @param {Pad} pad
 * @param {Field[]} fields
 * @param {Facts} initial
 * @param {Values} values
 */
function controls(pad, fields, initial, values) {
  const sides = sideNames(pad);
  const lines = sides.map((side) =>
    el("div", { class: "pad-side" }, el("bdi", { "aria-hidden": "true" }, side)),
  );
  /** @type {HTMLElement[]} */
  const choices = [];
  /** @type {HTMLElement[]} */
  const singles = [];
  for (const field of fields) {
    const { name, type } = field;
    if (type === "numbers" || type === "counts") {
      const own =
        type === "numbers"
          ? numbers(field, sides, initial[name])
          : sides.map((side, at) => count(field, side, initial[name]?.[at]));
      for (const [at, { element }] of own.entries()) lines[at].append(element);
      values.set(name, () => own.map(({ value }) => value()));
    } else if (type === "number") {
      const { element, value } = number(field, labelOf(field), initial[name]);
      singles.push(el("label", { class: "pad-choice" }, el("b", {}, labelOf(field)), element));
      values.set(name, value);
    } else {
      const { element, value } = choice(field, type === "side" ? sides : namesOf(pad), initial[name]);
      choices.push(element);
      values.set(name, value);
    }
  }
  const heading = fields.find(({ type }) => type === "numbers");
  const hasCounts = fields.some(({ type }) => type === "counts");
  const bySide = el(
    "div",
    { class: "pad-sides", "data-counts": hasCounts },
    heading && el("b", {}, labelOf(heading)),
    ...lines,
  );
  return [...choices, ...(heading || hasCounts ? [bySide] : []), ...singles];
}

/**
 * What can be seen to be wrong with no line to the server.
 * @param {Form} form
 * @param {Facts} facts
 */
function fault({ fields }, facts) {
  for (const field of fields) {
    const value = facts[field.name] ?? field.default;
    const about = { ...field, label: labelOf(field) };
    if (value === null && !field.optional) return t("pad.missing", about);
    if (field.type !== "numbers") continue;
    /** @type {number[]} */
    const known = value.filter((/** @type {unknown} */ one) => one !== null);
    const blanks = value.length - known.length;
    const sum = known.reduce((all, one) => all + one, 0);
    if (known.some((one) => one < field.low || one > field.high)) return t("pad.out-of-range", about);
    if (field.total === null && blanks) return t("pad.blank", about);
    if (field.total === null || sum === field.total) continue;
    if (sum > field.total || !blanks) return t("pad.wrong-sum", { ...about, sum });
    if (blanks > 1) return t("pad.blanks", about);
  }
  return null;
}
