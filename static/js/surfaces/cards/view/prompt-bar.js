/** The line that says what is wanted now, and the buttons and choosers beneath it. */

import { cardName, withLargeEmoji, withSuitSigns, wordsOn } from "../../../ui/cards.js";
import { el, refill, setAttributes } from "../../../ui/dom.js";
import { hasText, read, show, t } from "../../../ui/texts.js";
import { standsApart } from "../choice.js";

/**
 * @typedef {import("../choice.js").Argument} Argument
 * @typedef {import("../choice.js").Choice} Choice
 * @typedef {import("../choice.js").Option} Option
 * @typedef {import("./view.js").State} State
 */

const RANKS = "23456789TJQKA";

/**
 * @param {Argument} arg
 * @param {readonly string[]} names
 */
function valueText({ kind, value }, names) {
  if (kind === "word") return hasText(`word.${value}`) ? t(`word.${value}`) : value;
  if (kind === "place") return /^\d+$/.test(value) ? names[Number(value)] : t(`zone.${value}`);
  if (kind === "position") return String(Number(value) + 1);
  return (kind === "card" && wordsOn(value)) || show(value, kind, names);
}

/**
 * A move's button says the verb and whatever the player has not tapped.
 * @param {Option} option
 * @param {Choice} choice
 * @param {State} state
 */
export function captionOf(option, choice, { turn, names }) {
  if (option.move in turn.captions) return read(turn.captions[option.move], names);
  const open = choice.openArgs(option);
  const values = open.map(
    (arg, index) => valueText(arg, names) + (arg.kind === "seat" && open[index + 1] ? ":" : ""),
  );
  const wordsAlone = open.length && option.args.every((arg) => arg.kind === "word");
  return (wordsAlone ? values : [t(`verb.${option.name}`), ...values]).join(" ");
}

/**
 * @param {Choice} choice
 * @param {State} state
 */
function promptOf(choice, { table, turn, names, seat }) {
  if (choice.picked.length) {
    if (choice.pairings.size) return t("table.tap-equal");
    if (choice.decided(true)) return t("table.tap-again");
    const { buttons, choosers } = choice.offer(turn.captions);
    const chooseKind = `table.choose-${choosers[0]?.args[0].kind}`;
    if (!buttons.length && hasText(chooseKind)) return t(chooseKind);
    const tapsLeft = choice.candidates.some((option) => choice.openArgs(option).some((arg) => arg.zone));
    const verbs = new Set(choice.candidates.map((option) => option.name));
    return tapsLeft && verbs.size === 1 ? t("table.tap-target") : t("table.choose");
  }
  if (turn.prompt && choice.options.length) return read(turn.prompt, names);
  const seats = (turn.summary ?? turn).waiting.filter((waited) => waited !== seat);
  if (table.over || !seats.length) return "";
  return seats.length > 2 ? t("table.waiting-many") : read({ id: "table.waiting", seats }, names);
}

export class PromptBar {
  constructor() {
    this.prompt = el("p", { class: "prompt" });
    /** The number of the moment being counted down. @type {number | undefined} */
    this.moment = undefined;
    this.countdown = el("div", { class: "countdown", hidden: true }, el("span"));
    this.controls = el("div", { class: "controls" });
    /** The place of a button that must not share one with the others. */
    this.apart = el("div", { class: "controls apart" });
    this.content = el("div", { class: "dock-content" }, this.prompt, this.countdown, this.controls);
    this.element = el("div", { class: "dock" }, this.content);
  }

  /**
   * @param {Choice} choice
   * @param {State} state
   */
  draw(choice, state) {
    setAttributes(this.prompt, { "data-mine": choice.options.length > 0 });
    const { buttons: offered, choosers } = choice.offer(state.turn.captions);
    const apart = offered.filter(({ verb }) => standsApart(verb, state.table));
    refill(
      this.apart,
      apart.map(({ move }) => move),
      () => apart.map((option) => buttonFor(option, captionOf(option, choice, state), true)),
    );
    const buttons = offered.filter((option) => !apart.includes(option));
    const captions = buttons.map((option) => captionOf(option, choice, state));
    const asked = promptOf(choice, state);
    const prompt = asked === captions.join() ? "" : asked;
    refill(this.prompt, prompt, () => [prompt && withSuitSigns(prompt)]);
    const begun = choice.picked.length > 0;
    // Highlight the main action in gold, but never "take" or "pass" while a card could be played.
    const alone = buttons.length === 1 && (begun || choice.options.length === 1);
    const primary = alone
      ? buttons[0]
      : buttons.find(({ args, move }) => args.length || (buttons.length > 1 && move in state.turn.captions));
    const count = buttons.length + Number(begun);
    setAttributes(this.content, { "data-crowded": count > 6 && buttons.some(({ verb }) => verb.reaction) });
    const facts = [buttons.map((option) => option.move), captions, choosers, begun, alone, state.names];
    refill(this.controls, facts, () => [
      ...choosers.map((chooser) => chooserElement(chooser, state.names)),
      el(
        "div",
        { class: "actions", "data-many": count > 3, "data-three": count === 3 },
        begun &&
          el("button", { type: "button", class: "button cancel", "data-cancel": true }, t("table.cancel")),
        ...buttons.map((option, index) => buttonFor(option, captions[index], option.name === primary?.name)),
      ),
    ]);
  }

  /**
   * @param {import("../state.js").Moment | null} moment
   * @param {number} age of the turn, in milliseconds
   */
  runCountdown(moment, age) {
    this.countdown.hidden = !moment || moment.quiet;
    if (moment?.number === this.moment) return;
    this.moment = moment?.number;
    this.running?.cancel();
    if (!moment) return;
    const timing = { duration: moment.millis, delay: -age, id: "clock" };
    this.running = this.countdown.children[0].animate({ transform: ["scaleX(1)", "scaleX(0)"] }, timing);
  }
}

/**
 * @param {Option} option
 * @param {string} caption
 * @param {boolean} primary
 */
function buttonFor({ move, name, verb }, caption, primary) {
  const words = withLargeEmoji(caption);
  // Emoji buttons are never gold: a yellow hand would not show on it.
  const look = words.matches(".pictured") ? "picture-button" : (primary || verb.reaction) && "gold";
  const classes = ["button large", look, verb.reaction && "reaction"];
  const attributes = {
    type: "button",
    class: classes.filter(Boolean).join(" "),
    "data-verb": name,
    "data-move": move,
  };
  return el("button", attributes, words);
}

/**
 * @param {import("../choice.js").Chooser} chooser
 * @param {readonly string[]} names
 */
function chooserElement({ name, index, args }, names) {
  const [{ kind }] = args;
  /** @param {Argument} arg */
  const order = ({ value }) =>
    kind === "rank" ? RANKS.indexOf(value) : kind === "number" ? Number(value) : 0;
  const values = [...args].sort((one, other) => order(one) - order(other));
  const buttons = values.map((arg) => {
    const label = kind === "card" ? cardName(arg.value) : kind === "rank" && t(`rank.${arg.value}`);
    const hooks = { "data-verb": name, "data-arg": index, "data-value": arg.value };
    return el(
      "button",
      { type: "button", class: "button", title: label, ...hooks },
      withSuitSigns(valueText(arg, names)),
    );
  });
  const verb = t(`verb.${name}`);
  const attributes = {
    class: "chooser",
    role: "group",
    "aria-label": verb,
    "data-kind": kind,
    "data-few": args.length < 6,
  };
  return el(
    "div",
    attributes,
    el("span", { class: "chooser-verb", "aria-hidden": "true" }, verb),
    ...buttons,
  );
}
