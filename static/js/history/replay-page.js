/** The replay's page: its buttons and keys, its address, and the sheet and moves beside the table. */

import "../ui/settings.js";
import { copy, el, fill, refill, setAttributes, toast } from "../ui/dom.js";
import { scoreSheet } from "../ui/sheet.js";
import { t } from "../ui/texts.js";
import { ReplayPlayer } from "./replay-player.js";
import { captionOf, queryOf, stopAsked, stopsOf } from "./timeline.js";

/** Safari throws if the address changes more often. */
const ADDRESS_MILLIS = 300;

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {{opening: import("./timeline.js").Table, people: {name: string}[], events: import("./timeline.js").TableEvent[][]}} */
const { opening, people, events } = JSON.parse(byId("recording").textContent);
const names = people.map(({ name }) => name);
const stops = stopsOf(opening, events.flat());
const player = new ReplayPlayer(byId("table"), stops, people, draw);
let addressTimer = 0;

function draw() {
  const { at, stop, ended, playing } = player;
  const [first, last] = player.deal;
  const place = t("replay.place", { number: stop.table.deal, made: at - first, moves: last - first });
  fill(byId("made"), ...captionOf(stop, names));
  fill(byId("place"), place);
  byId("position").value = String(at);
  byId("position").setAttribute("aria-valuetext", place);
  byId("deal").value = String(stop.table.deal);
  byId("autoplay").toggleAttribute("data-playing", playing !== null);
  // A button that was disabled outright would lose the keyboard's focus.
  for (const id of ["deal-back", "move-back"]) setAttributes(byId(id), { "aria-disabled": !at && "true" });
  for (const id of ["deal-on", "move-on"]) setAttributes(byId(id), { "aria-disabled": ended && "true" });
  refill(byId("sheet"), [stop.table.sheet.length, stop.table.over], () => [scoreSheet(stop.table, names)]);
  drawMoves(first, last);
  if (byId("link")) drawLink();
}

/**
 * @param {number} first
 * @param {number} last
 */
function drawMoves(first, last) {
  /** @param {number} at */
  const line = (at) => {
    const onclick = () => {
      player.jump(at);
      showSide(false);
    };
    return el("li", {}, el("button", { type: "button", onclick }, ...captionOf(stops[at], names)));
  };
  const list = byId("moves");
  refill(list, first, () => Array.from({ length: last - first }, (_, made) => line(first + 1 + made)));
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelectorAll("button")[player.at - first - 1];
  current?.setAttribute("aria-current", "step");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}

function drawLink() {
  const link = `${location.pathname}?${queryOf(player.stop)}&seat=${player.seat}`;
  byId("link").value = byId("link").dataset.site + link;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_MILLIS);
}

/** On a narrow screen the sidebar lies over the table. @param {boolean} shown */
function showSide(shown) {
  byId("more").setAttribute("aria-expanded", String(shown));
  byId("side").toggleAttribute("data-shown", shown);
  // The keyboard must not wander among controls that the sidebar covers.
  byId("stage").inert = shown;
  draw();
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  "deal-back": () => player.dealBack(),
  "move-back": () => player.moveBack(),
  autoplay: () => player.playOrPause(),
  "move-on": () => player.moveOn(),
  "deal-on": () => player.dealOn(),
  more: () => showSide(!byId("side").hasAttribute("data-shown")),
  copy: async () => (await copy(byId("link"))) && toast(byId("copy").dataset.done ?? ""),
};

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: BUTTONS["move-back"],
  ArrowRight: BUTTONS["move-on"],
  ArrowUp: BUTTONS["deal-back"],
  ArrowDown: BUTTONS["deal-on"],
  Home: () => player.jump(0),
  End: () => player.jump(stops.length),
  " ": BUTTONS.autoplay,
  Escape: () => showSide(false),
};

/** @param {KeyboardEvent} event */
function press(event) {
  const handlesKeyItself = `dialog, select, #link, .sheet${event.key === " " ? ", button" : ""}`;
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!(event.key in KEYS) || modified || /** @type {Element} */ (event.target).closest(handlesKeyItself))
    return;
  event.preventDefault();
  event.stopPropagation();
  KEYS[event.key]();
}

/** @param {number} at */
function showFromSeat(at) {
  player.seat = Number(byId("seat").value);
  player.jump(at);
}

for (const [id, act] of Object.entries(BUTTONS)) byId(id)?.addEventListener("click", act);
// Capture keys before the table does: it would use the arrows to move along a hand.
addEventListener("keydown", press, { capture: true });
byId("position").max = String(stops.length - 1);
byId("position").oninput = () => player.jump(Number(byId("position").value));
addEventListener("resize", () => byId("more").offsetWidth || showSide(false));
byId("seat").onchange = () => showFromSeat(player.at);

const query = new URLSearchParams(location.search);
const askedSeat = Number.parseInt(query.get("seat") ?? "", 10); // it ends the link, so a full stop may follow
if (askedSeat in names) byId("seat").value = String(askedSeat);
showFromSeat(stopAsked(stops, query));
if (byId("note")) toast(byId("note").textContent);
