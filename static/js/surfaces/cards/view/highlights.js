/** Makes what can be tapped or dragged stand out. */

import { setAttributes } from "../../../ui/dom.js";

/**
 * @typedef {import("../choice.js").Choice} Choice
 * @typedef {import("./view.js").View} View
 */

/**
 * The tokens by which a card, a zone, a seat or a chooser's value may be known to a `Choice`.
 * @param {HTMLElement} element
 */
export function tokensAt(element) {
  const { card, words, position, target, verb, arg, value } = element.dataset;
  if (value !== undefined) return [`value ${verb} ${arg} ${value}`];
  if (target !== undefined) return [`zone ${target}`];
  const { zone, seat } = /** @type {HTMLElement} */ (element.closest("[data-zone], [data-seat]")).dataset;
  if (seat !== undefined) return [`seat ${seat}`];
  return [`card ${zone} ${card ?? words}`, `position ${zone} ${position}`];
}

/**
 * Mark every card and target, and give the keyboard one stop in each zone.
 * @param {View} view
 * @param {Choice} choice
 */
export function highlight(view, choice) {
  const { plates, cardLayer, touched, state } = view;
  for (const { target } of [...plates.views, ...cardLayer.views.values()]) {
    target.hidden = !markTappable(target, choice, touched);
  }
  for (const { zone, cards, element } of cardLayer.views.values()) {
    const all = [...cards.values()].map((card) => card.element);
    const buttons = all.filter((card) => card.matches("button"));
    const live = buttons.filter((button) => markTappable(button, choice, touched));
    const mine = zone.seat === state.seat;
    setAttributes(element, {
      "data-mine": mine,
      "data-some-live": live.length > 0 && live.length < buttons.length,
    });
    const stop =
      buttons.find((button) => button === document.activeElement) ??
      live.find((button) => button.hasAttribute("data-next")) ??
      live[0] ??
      (mine && buttons[0]);
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
    const moved = choice.options.some((option) => option.source === zone.id);
    for (const card of all) card.toggleAttribute("data-loose", moved && card === all[all.length - 1]);
  }
  markSuggestion(view, choice);
}

/**
 * Mark whatever is still to be tapped for the suggested move.
 * @param {View} view
 * @param {Choice} choice
 */
function markSuggestion({ element, state: { suggested } }, choice) {
  for (const old of element.querySelectorAll("[data-suggested]")) old.removeAttribute("data-suggested");
  const option = choice.candidates.find(({ move }) => move === suggested);
  if (!option) return;
  const tokens = [...choice.openArgs(option).flatMap((arg) => arg.tokens), `zone ${option.tap}`];
  /** @type {NodeListOf<HTMLElement>} */
  const controls = element.querySelectorAll("[data-live], [data-value], [data-move]");
  for (const control of controls) {
    const { move } = control.dataset;
    const meant = move ? move === suggested : tokensAt(control).some((token) => tokens.includes(token));
    control.toggleAttribute("data-suggested", meant);
  }
}

/**
 * @param {HTMLElement} button
 * @param {Choice} choice
 * @param {HTMLElement | null} touched of two equal cards, the one that was tapped
 * @returns {boolean} whether it can be tapped
 */
function markTappable(button, choice, touched) {
  const tokens = tokensAt(button);
  const live = tokens.some((token) => choice.live.has(token));
  const twin = touched?.isConnected && touched !== button && tokensAt(touched)[0] === tokens[0];
  const picked = tokens.some((token, index) => choice.picked.includes(token) && !(twin && index === 0));
  setAttributes(button, {
    "data-live": live,
    "data-next": tokens.some((token) => choice.targets.has(token)),
    "aria-pressed": picked && "true",
    "aria-disabled": !live && "true",
  });
  return live;
}
