/** The prompt, and the buttons. A call's button shows the set that it would make. */

import { cardName } from "../../../ui/cards.js";
import { el, refill, setAttributes } from "../../../ui/dom.js";
import { read, t } from "../../../ui/texts.js";
import { holdingOf, inOrder, plain, tileOnOffer } from "../position.js";
import { choices, tilesOf, verbOf } from "../state.js";
import { putBox, tilePicture } from "./parts.js";

/** @typedef {import("../state.js").State} State */

/** From left to right. A pass always has the corner, so that the thumb learns where it is. */
const ORDER = ["abort", "ron", "tsumo", "kan", "pon", "chi", "riichi", "discard", "pass"];
const REFUSAL_MILLIS = 5000;

/** @param {string} move */
export function moveInWords(move, between = ": ") {
  const [verb, tiles] = [t(`verb.${verbOf(move)}`), tilesOf(move).map(cardName)];
  return tiles.length ? `${verb}${between}${tiles.join(", ")}` : verb;
}

export class Dock {
  /** @param {(text: string) => void} announce */
  constructor(announce) {
    this.announce = announce;
    this.prompt = el("p", { class: "tile-prompt" });
    this.controls = el("div", { class: "controls" });
    this.refusal = el("p", { class: "tile-refusal", hidden: true });
    this.element = el("div", { class: "tile-dock" }, this.refusal, this.prompt, this.controls);
    this.timer = 0;
  }

  /** @param {string | null} reason shown for a few seconds in place of the prompt */
  refuse(reason) {
    clearTimeout(this.timer);
    this.refusal.hidden = !reason;
    this.refusal.textContent = reason;
    if (!reason) return;
    this.announce(reason);
    this.timer = setTimeout(() => this.refuse(null), REFUSAL_MILLIS);
  }

  /**
   * @param {State} state
   * @param {import("../frame.js").Frame} frame
   * @param {number[]} waited the seats that are shown to be waited for
   */
  draw(state, frame, waited) {
    const { table, lifted, declaring, suggested, enabled } = state;
    const legal = choices(state);
    const offer = tileOnOffer(table);
    const prompt = legal.length ? promptFor(state) : offer && waitingFor(state, waited);
    const moves = legal
      .filter((move) => isButton(move, state))
      .sort((one, other) => ORDER.indexOf(verbOf(one)) - ORDER.indexOf(verbOf(other)));
    const mayDeclare = !lifted && !declaring && legal.some((move) => verbOf(move) === "riichi");
    putBox(this.element, frame.dock);
    setAttributes(this.element, { "data-buttons": moves.length > 0 || mayDeclare });
    setAttributes(this.prompt, { "data-mine": legal.length > 0 });
    refill(this.prompt, prompt, () => [prompt]);
    this.element.style.setProperty("--count", String(Math.max(1, moves.length)));
    refill(this.controls, [moves, offer, mayDeclare, declaring, suggested, enabled], () => [
      declaring && plainButton(t("table.cancel"), { "data-cancel": true, "data-verb": "cancel" }),
      ...moves.map((move) => moveButton(move, state)),
      mayDeclare && plainButton(t("verb.riichi"), { "data-declare": true, "data-verb": "riichi" }),
    ]);
  }
}

/**
 * A discard has a button only while its tile is lifted.
 * @param {string} move
 * @param {State} state
 */
function isButton(move, { lifted, declaring }) {
  const verb = verbOf(move);
  if (verb !== "discard" && verb !== "riichi") return !declaring;
  return tilesOf(move)[0] === lifted?.tile && (verb === "riichi" || !declaring);
}

/** @param {State} state */
function promptFor({ turn, lifted, declaring, names }) {
  if (lifted) return t("table.tap-again");
  return declaring ? t("tiles.choose-riichi") : turn.prompt && read(turn.prompt, names);
}

/**
 * @param {State} state
 * @param {number[]} waited
 */
function waitingFor({ seat, names }, waited) {
  const seats = waited.filter((one) => one !== seat);
  return seats.length > 0 && read({ id: "table.waiting", seats }, names);
}

/**
 * @param {string} text
 * @param {import("../../../ui/dom.js").Attributes} attributes
 */
const plainButton = (text, attributes) =>
  el("button", { type: "button", class: "call", ...attributes }, el("b", {}, text));

/**
 * @param {string} move
 * @param {State} state
 */
function moveButton(move, state) {
  const verb = verbOf(move);
  const button = plainButton(t(`verb.${verb}`), {
    "data-move": move,
    "data-verb": verb,
    "data-do": move,
    "data-suggested": move === state.suggested,
    "aria-label": moveInWords(move),
    disabled: !state.enabled,
  });
  const offer = tileOnOffer(state.table);
  const tiles = tilesShown(move, state, offer);
  const called = tiles.lastIndexOf(offer ?? "");
  const pictures = tiles.map((tile, at) => tilePicture(tile, { "data-called": at === called }));
  if (tiles.length) button.prepend(el("span", { "aria-hidden": "true" }, ...pictures));
  return button;
}

/**
 * @param {string} move
 * @param {State} state
 * @param {string | null} offer
 */
function tilesShown(move, { table, seat }, offer) {
  const [verb, named] = [verbOf(move), tilesOf(move)];
  if (verb === "pass" || verb === "abort") return [];
  const { hand, drawn, sets } = holdingOf(table, seat ?? 0);
  const laid = sets.filter(({ name }) => name?.id === "set.pon").flatMap(({ tiles }) => tiles);
  const own = /** @type {string[]} */ ([...hand, ...drawn, ...laid.map(({ face }) => face)]);
  if (verb === "tsumo") return /** @type {string[]} */ (drawn);
  const used = verb === "kan" ? own.filter((tile) => plain(tile) === named[0]) : named;
  return inOrder(offer ? [...used, offer] : used);
}
