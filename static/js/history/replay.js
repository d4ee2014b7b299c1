/** The replay's page: its buttons and keys, its address, and the sheet and moves beside the table. */

import "../ui/settings.js";
import { suited } from "../ui/cards.js";
import { copy, el, fill, refill, setAttributes, toast } from "../ui/dom.js";
import { scoreSheet } from "../ui/sheet.js";
import { loadTexts, t } from "../ui/texts.js";
import { Projector } from "./projector.js";
import { captionOf, queryOf, stopAsked, stopsOf } from "./timeline.js";

/** Safari throws if the address changes more often. */
const ADDRESS_MILLIS = 300;

/** @param {string} id */
const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

await loadTexts(document.body.dataset.texts ?? "");

/** @type {{opening: import("./timeline.js").Table, people: {name: string}[], events: import("./timeline.js").TableEvent[][]}} */
const { opening, people, events } = JSON.parse(part("recording").textContent);
const names = people.map(({ name }) => name);
const stops = stopsOf(opening, events.flat());
const projector = new Projector(part("table"), stops, people, draw);
let addressTimer = 0;

function draw() {
  const { at, stop, ended, playing } = projector;
  const [first, last] = projector.deal;
  const place = t("replay.place", { number: stop.table.deal, made: at - first, moves: last - first });
  fill(part("made"), suited(captionOf(stop, names)));
  fill(part("place"), place);
  part("position").value = String(at);
  part("position").setAttribute("aria-valuetext", place);
  part("deal").value = String(stop.table.deal);
  part("autoplay").toggleAttribute("data-playing", playing !== null);
  // A button that was disabled outright would lose the keyboard's focus.
  for (const id of ["deal-back", "move-back"]) setAttributes(part(id), { "aria-disabled": !at && "true" });
  for (const id of ["deal-on", "move-on"]) setAttributes(part(id), { "aria-disabled": ended && "true" });
  refill(part("sheet"), [stop.table.sheet.length, stop.table.over], () => [scoreSheet(stop.table, names)]);
  drawMoves(first, last);
  if (part("link")) drawLink();
}

/**
 * @param {number} first
 * @param {number} last
 */
function drawMoves(first, last) {
  /** @param {number} at */
  const line = (at) => {
    const onclick = () => {
      projector.jump(at);
      showSide(false);
    };
    return el("li", {}, el("button", { type: "button", onclick }, suited(captionOf(stops[at], names))));
  };
  const list = part("moves");
  refill(list, first, () => Array.from({ length: last - first }, (_, made) => line(first + 1 + made)));
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelectorAll("button")[projector.at - first - 1];
  current?.setAttribute("aria-current", "step");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}

function drawLink() {
  const link = `${location.origin}${location.pathname}?${queryOf(projector.stop)}&seat=${projector.seat}`;
  part("link").value = link;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_MILLIS);
}

/** On a narrow screen the side lies over the table. @param {boolean} shown */
function showSide(shown) {
  part("more").setAttribute("aria-expanded", String(shown));
  part("side").toggleAttribute("data-shown", shown);
  // The keyboard must not wander among controls that the side covers.
  part("stage").inert = shown;
  draw();
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  "deal-back": () => projector.dealBack(),
  "move-back": () => projector.moveBack(),
  autoplay: () => projector.playOrPause(),
  "move-on": () => projector.moveOn(),
  "deal-on": () => projector.dealOn(),
  more: () => showSide(!part("side").hasAttribute("data-shown")),
  copy: async () => (await copy(part("link"))) && toast(part("copy").dataset.done ?? ""),
};

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: BUTTONS["move-back"],
  ArrowRight: BUTTONS["move-on"],
  ArrowUp: BUTTONS["deal-back"],
  ArrowDown: BUTTONS["deal-on"],
  Home: () => projector.jump(0),
  End: () => projector.jump(stops.length),
  " ": BUTTONS.autoplay,
  Escape: () => showSide(false),
};

/** @param {KeyboardEvent} event */
function press(event) {
  const hasUseForIt = `dialog, select, #link, .sheet${event.key === " " ? ", button" : ""}`;
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!(event.key in KEYS) || modified || /** @type {Element} */ (event.target).closest(hasUseForIt)) return;
  event.preventDefault();
  event.stopPropagation();
  KEYS[event.key]();
}

/** @param {number} at */
function showFromSeat(at) {
  projector.seat = Number(part("seat").value);
  projector.jump(at);
}

for (const [id, act] of Object.entries(BUTTONS)) part(id)?.addEventListener("click", act);
// Ahead of the table, which would take the arrows to walk along a hand.
addEventListener("keydown", press, { capture: true });
part("position").max = String(stops.length - 1);
part("position").oninput = () => projector.jump(Number(part("position").value));
addEventListener("resize", () => part("more").offsetWidth || showSide(false));
part("seat").onchange = () => showFromSeat(projector.at);

const query = new URLSearchParams(location.search);
if (names.some((_, seat) => String(seat) === query.get("seat"))) part("seat").value = query.get("seat") ?? "";
showFromSeat(stopAsked(stops, query));
if (part("note")) toast(part("note").textContent);
