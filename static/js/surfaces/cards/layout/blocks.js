/** Decides which zones are drawn, how, and in which part of the table. */

import { wordsOn } from "../../../ui/cards.js";
import { read } from "../../../ui/texts.js";
import { UNDRAWN } from "../state.js";
import { labelWidth } from "./lettering.js";

/**
 * @typedef {import("../choice.js").Argument} Argument
 * @typedef {import("./flow.js").Block} Block
 * @typedef {import("../state.js").Table} Table
 * @typedef {import("../state.js").Zone} Zone
 *
 * @typedef {object} Viewer whom the table is laid out for
 * @property {number | null} seat
 * @property {readonly string[]} names
 * @property {boolean} reviewing
 * @property {boolean} paused play stands still while a deal's summary is read
 * @property {import("../choice.js").Option[]} options
 * @property {Set<string>} used the parts given space in this deal, which keep it so that the layout stays still
 */

const SPREAD = ["hand", "fan", "row"];
const LONGEST_UPRIGHT_TEXT = 8;

/**
 * @param {Table} table
 * @param {Viewer} viewer
 */
export function blocksOf(table, viewer) {
  const bottom = viewer.seat ?? 0;
  const blocks = table.layout.zones.flatMap((zone) => blockOf(zone, table, viewer) ?? []);
  const own = blocks.filter(({ zone }) => zone.seat === bottom);
  const hand = own.find(({ kind }) => kind === "hand");
  const rest = own.filter((block) => block !== hand);
  // In a game with a hand, the viewer's own piles hold won cards, so they go to the edge.
  if (hand) for (const block of rest) block.parked = block.kind === "pile";
  const middle = blocks.filter(({ zone, borrowed }) => zone.seat === undefined || borrowed);
  const first = rest.find((block) => !block.parked);
  if (own.length) viewer.used.add("own");
  return {
    all: blocks,
    hand,
    /** Where there is no hand, the viewer's other cards take its place. */
    atHand: hand ? [] : rest,
    middle: hand ? [...middle, ...rest.map((block) => ({ ...block, newLine: block === first }))] : middle,
    trays: table.totals.map((_, seat) =>
      blocks.filter(({ zone, borrowed }) => zone.seat === seat && !borrowed),
    ),
  };
}

/**
 * @param {Zone} zone
 * @param {Table} table
 * @param {Viewer} viewer
 * @returns {Block | null}
 */
function blockOf(zone, table, { seat, reviewing, options, used }) {
  const [contents, bottom] = [table.zones[zone.id], seat ?? 0];
  const args = options.flatMap((option) => option.args).filter((arg) => arg.zone === zone.id);
  const picks = args.filter((arg) => arg.kind !== "place");
  const marks = table.marks.filter((mark) => mark.zone === zone.id);
  const pointed = args.length + marks.length > 0 || options.some((option) => option.tap === zone.id);
  const [shared, theirs] = [zone.seat === undefined, zone.seat !== undefined && zone.seat !== bottom];
  const borrowed = theirs && picks.length > 0;
  let kind = kindToDraw(zone, table, picks, pointed);
  const isHand = zone.name === "hand" && SPREAD.includes(kind);
  if (isHand && theirs && !borrowed && !contents.cards.some(Boolean)) return null;
  if (isHand) kind = theirs || shared ? "fan" : "hand";
  else if (kind === "hand") kind = "fan";
  if (kind === "fan" && (shared || borrowed)) kind = "held";

  const parked = shared && zone.name === "discard" && kind === "pile" && !pointed;
  const heaps = shared && (kind === "pile" || kind === "trick");
  const awaited = used.has(zone.id) || (heaps && options.some((option) => option.verb.to === zone.name));
  const always = ["hand", "lanes", "loose"].includes(kind) || parked || (shared && kind === "pairs");
  if (!(contents.count || pointed || awaited || always) || UNDRAWN.includes(kind)) return null;
  // Reserve space for zones that empty and fill again, and for the stock beside a bout.
  const bouts = kind === "stock" && table.layout.zones.some((other) => other.kind === "pairs");
  if (heaps || (shared && (bouts || (kind === "row" && contents.count === 1)))) used.add(zone.id);
  const worded = contents.cards.some((face) => (wordsOn(face)?.length ?? 0) > LONGEST_UPRIGHT_TEXT);
  if (kind === "grid" && worded) used.add(zone.id);

  const lines = marks.filter((mark) => mark.slot === undefined).map((mark) => read(mark.text));
  return {
    zone,
    contents,
    kind,
    borrowed,
    parked,
    spot: options.find((option) => option.tap === zone.id && option.args.length)?.name,
    bottom,
    players: table.totals.length,
    tapped: seat !== null && !reviewing && (borrowed || (!theirs && (isHand || isTappedInto(zone, table)))),
    tiled: kind === "grid" && used.has(zone.id),
    label: lines.reduce((sum, line) => sum + labelWidth(line, line.length > 12 ? 15 : 19), borrowed ? 80 : 0),
    slotsLabelled: lines.length < marks.length,
  };
}

/**
 * Whether any of the game's verbs names a card in this zone.
 * @param {Zone} zone
 * @param {Table} table
 */
const isTappedInto = ({ name }, { layout }) =>
  Object.values(layout.verbs).some((verb) =>
    verb.args.some((arg) => arg.kind !== "place" && arg.zones.includes(name)),
  );

/**
 * A zone is opened out when a move names a card in it that would not otherwise show.
 * @param {Zone} zone
 * @param {Table} table
 * @param {Argument[]} picks
 * @param {boolean} pointed
 */
function kindToDraw(zone, table, picks, pointed) {
  const { id, kind, seat, columns = 1, size = 1 } = zone;
  const { cards } = table.zones[id];
  const closed = kind === "stock" || kind === "pile" || UNDRAWN.includes(kind);
  const buried = picks.some((arg) => arg.kind === "position" || arg.value !== cards[cards.length - 1]);
  if (closed && buried) return "row";
  if (kind === "grid" && size > columns && !isTappedInto(zone, table)) return "lanes";
  if (kind === "row" && seat === undefined && isTappedInto(zone, table)) return "loose";
  if (pointed) return UNDRAWN.includes(kind) ? "pile" : kind;
  // Players memorise the places in a grid, so hide the seats' piles, which would move it as they grow.
  const memorised = table.layout.zones.some((one) => one.kind === "grid" && isTappedInto(one, table));
  return memorised && kind === "pile" && seat !== undefined ? "aside" : kind;
}
