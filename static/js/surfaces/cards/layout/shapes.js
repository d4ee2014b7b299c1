/** How the cards of each kind of zone lie. Lengths are in card widths, and a card's point is its centre. */

import { facesOf } from "../state.js";

/**
 * @typedef {import("../state.js").Contents} Contents
 * @typedef {import("../state.js").Face} Face
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {object} CardPlacement
 * @property {Face} face
 * @property {number} position as a move names it
 * @property {number} x
 * @property {number} y
 * @property {number} angle
 * @property {number} [slot]
 * @property {number} [tall] its height, if it is not the usual
 * @property {string} [place] a key that tells equal cards apart, where their order does not
 * @property {boolean} [buried] only its edge shows
 *
 * @typedef {object} Shape
 * @property {number} w
 * @property {number} h
 * @property {CardPlacement[]} cards
 * @property {(Point & {slot?: number, tall?: number, wide?: number})[]} [gaps] outlined empty places
 * @property {Point} [spot] a free place to which a card may be played
 * @property {boolean} [round]
 * @property {Point} [anchor] where flights start and end, if not at the centre
 * @property {boolean} [counted] its number of cards is written on it
 *
 * @typedef {object} Space
 * @property {number} width
 * @property {number} height
 * @property {boolean} small cards are at their smallest, so the shape must wrap or overlap to fit
 * @property {boolean} spot a free place is wanted
 * @property {number} strip the least that must show of an overlapped card
 * @property {number} label the height of a mark under a slot; 0 if there is none
 * @property {number} players
 * @property {number} bottom the seat at the bottom of the screen
 * @property {number} [columns]
 * @property {number} [size]
 * @property {boolean} tiled cards carry sentences, and may be wider than they are tall
 *
 * @typedef {(contents: Contents, room: Space) => Shape} Shaper
 */

export const TALL = 1.4;
export const INDEX_WIDTH = 0.33;
const INDEX_HEIGHT = 0.74;
const GAP = 0.08;
const HEAP_GAP = 0.16;
const TILE = { least: 0.42, most: 1.1 };
/** The most columns of cards that can be tapped on the narrowest phone. */
const MAX_COLUMNS = 12;
export const HAND_ARC = 13;
const HAND_ARCH = 0.085;
const LAYERS = 3;

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * A small tilt that is always the same for one place, so that cards look laid by hand.
 * @param {number} place
 */
export const tilt = (place) => ((place * 37 + 3) % 11) - 5;

/** @param {Contents} contents */
export const unplaced = (contents) =>
  facesOf(contents).map((face, position) => ({ face, position, slot: contents.slots?.[position], angle: 0 }));

/**
 * The cards of each slot, in the order in which the slots were first used.
 * @param {Contents} contents
 */
export function heaps(contents) {
  const cards = unplaced(contents);
  const slots = new Set(cards.map((card) => card.slot ?? -1 - card.position));
  return [...slots].map((slot) => cards.filter((card) => (card.slot ?? -1 - card.position) === slot));
}

/** @type {Shape} */
export const EMPTY = { w: 1, h: TALL, cards: [], gaps: [{ x: 0.5, y: TALL / 2 }] };

/**
 * Cards side by side, closing up and then wrapping as the room runs out.
 * @param {number} widest the step from card to card when there is room
 * @param {number} [arc] in degrees from the first card to the last, if they are held as a fan
 * @returns {Shaper}
 */
export const spread =
  (widest, arc = 0) =>
  (contents, { width, strip }) => {
    const lines = Math.ceil(contents.count / Math.max(1, Math.floor((width - 1) / strip + 1.001)));
    const each = Math.ceil(contents.count / lines);
    // A fan leans out at its ends, so it needs room to spare.
    const spare = width - 1.15 - arc / 85;
    const bent = lines === 1 && spare / each > strip;
    const step = Math.min(Math.max(widest, strip), (bent ? spare : width - 1) / Math.max(1, each - 1));
    const w = 1 + step * (each - 1);
    // A hand's slight arch fits in the room for lifting a card. A wider fan needs room of its own.
    const archPerDegree = ((each - 1) ** 2 / 4) * step * 0.009;
    const steepest = arc > HAND_ARC ? arc : HAND_ARCH / archPerDegree;
    const bend = bent ? Math.min(arc / Math.max(each, 7), steepest) : 0;
    const arch = arc > HAND_ARC ? archPerDegree * bend : 0;
    const cards = unplaced(contents).map((card) => {
      const line = Math.floor(card.position / each);
      const fromMiddle = (card.position % each) - (Math.min(each, contents.count - line * each) - 1) / 2;
      const sag = (fromMiddle ** 2 - (each - 1) ** 2 / 4) * step * bend * 0.009;
      const y = TALL / 2 + line * INDEX_HEIGHT + sag + arch;
      return { ...card, x: w / 2 + fromMiddle * step, y, angle: fromMiddle * bend };
    });
    return { w, h: TALL + (lines - 1) * INDEX_HEIGHT + arch * 1.3, cards };
  };

/**
 * Cards that do not touch: in one line while they can be large, and then in several.
 * @type {Shaper}
 */
export function loose(contents, { width, small }) {
  const most = small ? Math.max(1, Math.floor((width + GAP) / (1 + GAP))) : contents.count;
  const lines = Math.ceil(contents.count / most);
  const each = Math.ceil(contents.count / lines);
  const cards = unplaced(contents).map((card) => {
    const [line, column] = [Math.floor(card.position / each), card.position % each];
    const short = each - Math.min(each, contents.count - line * each);
    return { ...card, x: 0.5 + (column + short / 2) * (1 + GAP), y: TALL / 2 + line * (TALL + GAP) };
  });
  return { w: each * (1 + GAP) - GAP, h: lines * (TALL + GAP) - GAP, cards };
}

/** @type {Shaper} */
export function stock({ count, cards }) {
  const seen = cards.filter(Boolean);
  const hidden = count - seen.length;
  const across = seen.slice(-LAYERS).map((face, index, all) => {
    const y = TALL / 2 + (index - (all.length - 1) / 2) * 0.3;
    return { face, position: hidden + index, x: 1.05, y, angle: 90 };
  });
  const backs = range(Math.min(hidden, LAYERS)).map((layer) => {
    const [x, y] = [0.5 + layer * 0.025, TALL / 2 - layer * 0.025];
    return { face: null, position: 0, x, y, angle: 0, buried: true };
  });
  const anchor = { x: 0.5, y: TALL / 2 };
  return { w: seen.length ? 1.75 : 1.05, h: TALL, cards: [...across, ...backs], anchor, counted: true };
}

/** @type {Shaper} */
export function pile(contents) {
  const cards = unplaced(contents)
    .slice(-LAYERS)
    .map((card) => {
      const [angle, buried] = [tilt(card.position), card.position < contents.count - 1];
      return { ...card, x: 0.56 + angle / 150, y: TALL / 2, angle, buried, place: String(card.position) };
    });
  return { w: 1.12, h: TALL, cards, counted: contents.count > 1 };
}

/** The gable, two walls and the roof. */
const HOUSE = [
  { x: 1.45, y: 1.2, angle: 90 },
  { x: 0.92, y: 2.05, angle: 0 },
  { x: 1.98, y: 2.05, angle: 0 },
  { x: 0.88, y: 0.86, angle: 48 },
  { x: 2.02, y: 0.86, angle: -48 },
];

/** @type {Shaper} */
export function house(contents) {
  const cards = unplaced(contents).map((card) => ({ ...card, ...HOUSE[card.position % HOUSE.length] }));
  return { w: 2.9, h: 2.75, cards };
}

/**
 * A grid that is only looked at: its cards may overlap, and each line lies in a lane.
 * @type {Shaper}
 */
export function lanes(contents, { columns = 1, size = columns, width, height, small }) {
  const lines = Math.ceil(size / columns);
  const across = Math.max(0.6, Math.min(1 + GAP, (width - 1) / (columns - 1)));
  const down = Math.max(
    (small ? INDEX_HEIGHT : TALL) + GAP,
    Math.min(TALL + GAP, (height - TALL) / (lines - 1) - 0.001),
  );
  const w = 1 + across * (columns - 1);
  const cards = unplaced(contents).map((card) => {
    const position = card.slot ?? card.position;
    const [x, y] = [0.5 + (position % columns) * across, TALL / 2 + Math.floor(position / columns) * down];
    return { ...card, position, x, y };
  });
  const gaps = range(lines).map((line) => {
    const tall = line < lines - 1 ? down - GAP : TALL;
    return { x: w / 2, y: line * down + tall / 2, wide: w, tall };
  });
  cards.sort((one, other) => one.position - other.position);
  return { w, h: TALL + (lines - 1) * down, cards, gaps };
}

/** @type {Shaper} */
export function grid(contents, { columns: asked = 1, size = contents.count, tiled, height }) {
  // This depends on the game alone, and never on the screen.
  const columns = asked > MAX_COLUMNS ? Math.ceil(Math.sqrt(size * TALL)) : asked;
  const gap = tiled || columns === MAX_COLUMNS ? GAP / 2 : GAP;
  const lines = Math.ceil(Math.max(size, ...(contents.slots ?? []).map((slot) => slot + 1)) / columns);
  const tall = tiled ? Math.max(TILE.least, Math.min(TILE.most, (height + gap) / lines - gap)) : TALL;
  const down = tall + gap;
  /** @param {number} slot */
  const at = (slot) => ({
    x: 0.5 + (slot % columns) * (1 + gap),
    y: tall / 2 + Math.floor(slot / columns) * down,
    slot,
    tall,
  });
  const cards = unplaced(contents).map((card) => {
    const position = card.slot ?? card.position;
    return { ...card, position, place: String(position), ...at(position) };
  });
  const taken = new Set(cards.map((card) => card.position));
  const gaps = range(size).filter((slot) => !taken.has(slot));
  return { w: Math.min(columns, size) * (1 + gap) - gap, h: lines * down - gap, cards, gaps: gaps.map(at) };
}

/**
 * Heaps side by side, shared evenly among as many lines as they need.
 * @param {{x: number, y: number, angle: number}} usual lean of each card from the one beneath
 * @param {number} least cards that a heap keeps room for
 * @returns {Shaper}
 */
export const heaped =
  (usual, least) =>
  (contents, { width, label, spot }) => {
    const all = [...heaps(contents), ...(spot ? [[]] : [])].map((cards) => {
      // A face-down card has no index to keep in sight.
      const lean = cards[0]?.face === null ? { x: 0.08, y: 0.08, angle: 0 } : usual;
      return { cards, lean, w: 1 + (Math.max(cards.length, least) - 1) * lean.x + HEAP_GAP };
    });
    /** @param {typeof all} line */
    const widthOf = (line) => line.reduce((sum, heap) => sum + heap.w, -HEAP_GAP);
    let lines = [all];
    for (let count = 2; count <= all.length && lines.some((line) => widthOf(line) > width); count += 1) {
      const each = Math.ceil(all.length / count);
      lines = range(Math.ceil(all.length / each)).map((line) => all.slice(line * each, (line + 1) * each));
    }
    const down = TALL + usual.y * 1.6 + GAP / 2 + label;
    /** @type {Shape} */
    const shape = { w: Math.max(...lines.map(widthOf)), h: lines.length * down - GAP / 2, cards: [] };
    lines.forEach((line, number) => {
      let left = (shape.w - widthOf(line)) / 2;
      const y = TALL / 2 + number * down;
      for (const { cards, lean, w } of line) {
        if (!cards.length) shape.spot = { x: left + (w - HEAP_GAP) / 2, y };
        cards.forEach((card, index) => {
          const lying = index ? { y: y + lean.y, angle: lean.angle } : { y, angle: -lean.angle / 4 };
          shape.cards.push({ ...card, ...lying, x: left + 0.5 + index * lean.x });
        });
        left += w;
      }
    });
    return shape;
  };
