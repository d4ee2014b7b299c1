/** Decides where everything stands on a screen of a given size. It touches no element. */

import { read } from "../texts.js";
import { areaOf, measure, unseenAt } from "./flow.js";
import { arrangeMiddle } from "./middle.js";
import { fanAt, seatOpponents } from "./seating.js";
import { TALL } from "./shapes.js";

/**
 * @typedef {import("./flow.js").Area} Area
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("./flow.js").Box} Box
 * @typedef {import("./wire.js").Table} Table
 * @typedef {import("./wire.js").Zone} Zone
 *
 * @typedef {object} Frame what follows from the screen's size alone
 * @property {Box} box
 * @property {boolean} flat a phone on its side
 * @property {number} card the width of a card in the hand
 * @property {Box} strip for the viewer's own plate and the tools
 * @property {Box} dock at its least; it may grow upward
 * @property {Box} hand at its least
 *
 * @typedef {object} Scene
 * @property {Map<string, Area>} areas by zone
 * @property {Map<number, import("./seating.js").Plate>} plates by seat
 * @property {Map<number, number>} held by seat, the size of a hand that is not spread out
 * @property {Set<string>} guests other seats' zones, brought to the middle to be tapped
 * @property {Set<string>} tapped zones whose cards are buttons
 * @property {Box} middle
 * @property {Box} marks for those of the whole table
 * @property {Box} loud
 * @property {Box} dock
 * @property {Box} strip
 */

const WIDEST = 1180;
const UNDRAWN = ["aside", "review"];
const SPREAD = ["hand", "fan", "row"];

/**
 * @param {number} width
 * @param {number} height
 * @returns {Frame}
 */
export function frameOf(width, height) {
  const w = Math.min(width - 12, WIDEST);
  const box = { x: (width - w) / 2, y: height > 700 ? 8 : 2, w, h: height - (height > 700 ? 8 : 2) };
  const flat = height < 480 && width > height * 1.3;
  if (flat) {
    const card = Math.min(72, height * 0.2);
    const [left, right] = [Math.min(140, w * 0.18), Math.min(220, w * 0.3)];
    const y = height - card * TALL - 6;
    const hand = { x: box.x + left, y, w: w - left - right - 8, h: card * TALL };
    const dock = { x: box.x + w - right, y, w: right, h: hand.h };
    return { box, flat, card, hand, dock, strip: { x: box.x, y, w: left, h: hand.h } };
  }
  const card = Math.min(w * 0.225, height * 0.125, 116);
  const inset = Math.max(0, (w - 760) / 2);
  const strip = { x: box.x + inset, y: height - 48, w: w - 2 * inset, h: 46 };
  const hand = { x: box.x, y: strip.y - card * TALL - 4, w, h: card * TALL };
  const h = height > 640 ? 88 : 78;
  return { box, flat, card, hand, strip, dock: { ...strip, y: hand.y - h - card * 0.24, h } };
}

/**
 * @param {Table} table
 * @param {number | null} seat the viewer's
 * @param {import("./choice.js").Option[]} options
 * @param {Frame} frame
 * @param {number} dockHeight
 * @returns {Scene}
 */
export function sceneOf(table, seat, options, frame, dockHeight) {
  const [players, bottom] = [table.totals.length, seat ?? 0];
  const sorted = sortZones(table, seat, options);
  const hand = sorted.hand && layHand(sorted.hand, frame);
  // With no hand to hold, the dock takes its place.
  const rise = frame.flat ? 0 : hand ? frame.hand.y - hand.top : -frame.hand.h - frame.card * 0.2;
  const grown = Math.max(frame.dock.h, dockHeight);
  const dock = { ...frame.dock, y: frame.dock.y + frame.dock.h - rise - grown, h: grown };
  const floor = frame.flat ? Math.min(hand?.top ?? frame.hand.y, frame.hand.y) - frame.card * 0.2 : dock.y;
  const squeezed = frame.flat && dock.y < floor - 20 ? dock.w + 6 : 0;
  const upper = { ...frame.box, w: frame.box.w - squeezed, h: floor - frame.box.y };

  const seats = Array.from({ length: players - 1 }, (_, at) => (bottom + 1 + at) % players);
  const surround = table.layout.zones.some((zone) => zone.kind === "trick");
  const seated = seatOpponents({ seats, trays: sorted.trays, surround, flat: frame.flat }, upper, frame.card);
  const { plates } = seated;
  const face = { x: frame.strip.x + 22, y: frame.strip.y + 23 };
  plates.set(bottom, { box: frame.strip, face, unit: 14, form: "mine" });

  const { marks, loud, middle } = makeRoomForMarks(table, seated, upper, !sorted.middle.length);
  const areas = new Map([...seated.areas, ...arrangeMiddle(sorted.middle, middle, frame.card * 1.06)]);
  if (sorted.hand && hand) areas.set(sorted.hand.zone.id, hand.area);
  const held = new Map();
  for (const zone of table.layout.zones.filter(({ id }) => !areas.has(id))) {
    const plate = plates.get(zone.seat ?? -1);
    const count = zone.name === "hand" ? table.zones[zone.id].count : 0;
    if (count) held.set(zone.seat, count);
    // The pack is dealt from the middle; whatever else is put aside leaves by the edge.
    const x = zone.name === "stock" || zone.kind !== "aside" ? middle.x + middle.w / 2 : upper.x + upper.w;
    areas.set(zone.id, plate ? fanAt(count, plate) : unseenAt(x, middle.y + middle.h / 2, frame.card * 0.7));
  }
  const { guests, tapped } = sorted;
  return { areas, plates, held, guests, tapped, middle, marks, loud, dock, strip: frame.strip };
}

/**
 * Sort the zones that are drawn into the viewer's hand, the middle and the other seats' trays.
 * @param {Table} table
 * @param {number | null} seat
 * @param {import("./choice.js").Option[]} options
 */
function sortZones(table, seat, options) {
  const [players, bottom] = [table.totals.length, seat ?? 0];
  const args = options.flatMap((option) => option.args);
  const pointed = new Set([...args, ...table.marks].map(({ zone }) => zone));
  for (const { tap } of options) pointed.add(tap);
  const named = Object.values(table.layout.verbs).flatMap((verb) =>
    verb.args.flatMap((arg) => (arg.kind === "place" ? [] : arg.zones)),
  );
  const destinations = options.map((option) => option.verb.to);
  const sorted = {
    hand: /** @type {Block | undefined} */ (undefined),
    middle: /** @type {Block[]} */ ([]),
    trays: table.totals.map(() => /** @type {Block[]} */ ([])),
    guests: /** @type {Set<string>} */ (new Set()),
    tapped: /** @type {Set<string>} */ (new Set()),
  };
  /** @type {Block[]} */
  const own = [];
  for (const zone of table.layout.zones) {
    const contents = table.zones[zone.id];
    const picks = args.filter((arg) => arg.zone === zone.id && arg.kind !== "place");
    const theirs = zone.seat !== undefined && zone.seat !== bottom;
    const guest = theirs && picks.length > 0;
    const kind = kindToDraw(zone, contents, picks, pointed.has(zone.id));
    const isHand = zone.name === "hand" && SPREAD.includes(kind);
    const awaited = zone.seat === undefined && !SPREAD.includes(kind) && destinations.includes(zone.name);
    const wanted = pointed.has(zone.id) || awaited;
    if (UNDRAWN.includes(kind) || (isHand && theirs && !guest && !contents.cards.some(Boolean))) continue;
    if (!contents.count && !wanted && !(isHand && !theirs) && !keepsItsRoom(zone, table)) continue;

    const marks = table.marks.filter((mark) => mark.zone === zone.id);
    const tapped = seat !== null && (guest || (!theirs && (isHand || named.includes(zone.name))));
    const lines = marks.filter((mark) => mark.slot === undefined).map((mark) => read(mark.text));
    const label = lines.reduce((sum, line) => sum + line.length * 8 + 26, guest ? 80 : 0);
    const slotsLabelled = marks.some((mark) => mark.slot !== undefined);
    const block = { zone, contents, kind, players, bottom, tapped, label, slotsLabelled };
    if (tapped) sorted.tapped.add(zone.id);
    if (guest) sorted.guests.add(zone.id);
    if (zone.seat === undefined || guest) sorted.middle.push(block);
    else if (theirs) sorted.trays[zone.seat].push({ ...block, kind: isHand ? "fan" : kind });
    else if (isHand) sorted.hand = { ...block, kind: "hand" };
    else own.push({ ...block, newLine: !own.length });
  }
  sorted.middle.push(...own);
  return sorted;
}

/**
 * A zone is opened out when a move names a card that would not otherwise show.
 * @param {Zone} zone
 * @param {import("./wire.js").Contents} contents
 * @param {import("./choice.js").Argument[]} picks
 * @param {boolean} pointed
 */
function kindToDraw({ kind }, { cards }, picks, pointed) {
  const closed = kind === "stock" || kind === "pile" || UNDRAWN.includes(kind);
  const buried = picks.some((arg) => arg.kind === "position" || arg.value !== cards[cards.length - 1]);
  if (closed && buried) return "row";
  return UNDRAWN.includes(kind) && pointed ? "pile" : kind;
}

/**
 * Places that empty and fill all through a deal stay put, so that the rest does not jump about.
 * @param {Zone} zone
 * @param {Table} table
 */
function keepsItsRoom(zone, table) {
  if (zone.seat !== undefined) return false;
  if (zone.kind !== "trick") return zone.kind === "pairs";
  return table.layout.zones.some(({ id, kind }) => kind === "review" && table.zones[id].count);
}

/**
 * The hand takes as few rows as it can, with cards up to a fifth smaller if that saves one.
 * @param {Block} block
 * @param {Frame} frame
 */
function layHand(block, { hand, card }) {
  const sizes = Array.from({ length: 12 }, (_, step) => card * (1 - step * 0.02));
  const tries = sizes.map((size) => ({ size, shape: measure(block, size, hand.w).shape }));
  const { size, shape } = tries.reduce((best, tried) => (tried.shape.h < best.shape.h ? tried : best));
  const y = hand.y + hand.h - shape.h * size;
  const area = areaOf({ ...shape, gaps: [] }, size, hand.x + (hand.w - shape.w * size) / 2, y);
  return { area, top: Math.min(y, hand.y) };
}

/**
 * The table's marks take a free corner on a phone, or else a line above the middle.
 * @param {Table} table
 * @param {ReturnType<typeof seatOpponents>} seated
 * @param {Box} upper
 * @param {boolean} bare nothing lies in the middle
 */
function makeRoomForMarks(table, { plates, areas, middle }, upper, bare) {
  const general = table.marks.filter((mark) => mark.seat === undefined && mark.zone === undefined);
  const quiet = general.filter((mark) => mark.style !== "loud").length;
  const edges = [...plates.values()].map(({ face, unit }) => ({ x: face.x - unit * 4, y: face.y }));
  const aloft = [...edges, ...areas.map(([, area]) => area.box)].filter(({ y }) => y < middle.y);
  const corner = Math.min(...aloft.map(({ x }) => x)) - upper.x;
  const cornered = corner >= 116 && upper.h < 600 && quiet <= 3 && (upper.w < 600 || upper.h < 300);
  const line = quiet && !cornered ? 30 * Math.ceil((quiet * 120) / middle.w) + 2 : 0;
  const marks = cornered
    ? { x: upper.x, y: upper.y + 6, w: Math.min(corner, 160), h: 0 }
    : { ...middle, h: line };
  const rest = middle.h - line;
  const band = quiet === general.length ? 0 : bare ? rest : Math.min(76, rest * 0.3);
  const loud = { ...middle, y: middle.y + line, h: band };
  return { marks, loud, middle: { ...middle, y: loud.y + band, h: rest - band - 6 } };
}
