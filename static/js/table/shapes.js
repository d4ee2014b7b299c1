/** How the cards of each kind of zone lie. Lengths are in card widths, and a card's point is its centre. */

import { facesOf } from "./wire.js";

/**
 * @typedef {import("./wire.js").Contents} Contents
 * @typedef {import("./wire.js").Face} Face
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {object} Lying
 * @property {Face} face
 * @property {number} position as a move names it
 * @property {number} x
 * @property {number} y
 * @property {number} angle
 * @property {number} [slot]
 * @property {number} [tall] its height, if it is not the usual
 * @property {string} [place] tells a card from its like, where order alone would not
 * @property {boolean} [buried] only its edge shows
 *
 * @typedef {object} Shape
 * @property {number} w
 * @property {number} h
 * @property {Lying[]} cards
 * @property {Point[]} [gaps] outlined empty places
 * @property {Point} [hub] where cards come and go, if not at the centre
 * @property {boolean} [counted] its number of cards is written on it
 *
 * @typedef {object} Room
 * @property {number} width
 * @property {number} strip the least that must show of an overlapped card
 * @property {number} label the height of a mark under a slot; 0 if there is none
 * @property {number} players
 * @property {number} bottom the seat at the bottom of the screen
 * @property {number} [columns]
 * @property {number} [size]
 * @property {number} tall the height of a card in a grid
 *
 * @typedef {(contents: Contents, room: Room) => Shape} Shaper
 */

export const TALL = 1.4;
export const INDEX_WIDTH = 0.33;
const INDEX_HEIGHT = 0.74;
const GAP = 0.08;
const LAYERS = 3;

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * A small tilt that is always the same for one place, so that cards look laid by hand.
 * @param {number} place
 */
const tilt = (place) => ((place * 37 + 3) % 11) - 5;

/** @param {Contents} contents */
const unplaced = (contents) =>
  facesOf(contents).map((face, position) => ({ face, position, slot: contents.slots?.[position], angle: 0 }));

/**
 * The cards of each slot, in the order in which the slots were first used.
 * @param {Contents} contents
 */
function heaps(contents) {
  const cards = unplaced(contents);
  const slots = new Set(cards.map((card) => card.slot ?? -1 - card.position));
  return [...slots].map((slot) => cards.filter((card) => (card.slot ?? -1 - card.position) === slot));
}

/** @type {Shape} */
export const EMPTY = { w: 1, h: TALL, cards: [], gaps: [{ x: 0.5, y: TALL / 2 }] };

/**
 * Cards side by side, closing up and then wrapping as the room runs out.
 * @param {number} widest the step from card to card when there is room
 * @param {boolean} [curved] like cards held in a hand
 * @returns {Shaper}
 */
const spread =
  (widest, curved = false) =>
  (contents, { width, strip }) => {
    const lines = Math.ceil(contents.count / Math.max(1, Math.floor((width - 1) / strip + 1.001)));
    const each = Math.ceil(contents.count / lines);
    const loosest = (width - 1) / Math.max(1, each - 1);
    // A curved hand leans out at its ends, so it needs room to spare.
    const bend = curved && lines === 1 && (width - 1.3) / each > strip ? Math.min(1.8, 13 / each) : 0;
    const step = Math.min(Math.max(widest, strip), bend ? (width - 1.3) / Math.max(1, each - 1) : loosest);
    const w = 1 + step * (each - 1);
    const cards = unplaced(contents).map((card) => {
      const line = Math.floor(card.position / each);
      const fromMiddle = (card.position % each) - (Math.min(each, contents.count - line * each) - 1) / 2;
      const sag = (fromMiddle ** 2 - (each - 1) ** 2 / 4) * step * bend * 0.009;
      const y = TALL / 2 + line * INDEX_HEIGHT + sag;
      return { ...card, x: w / 2 + fromMiddle * step, y, angle: fromMiddle * bend };
    });
    return { w, h: TALL + (lines - 1) * INDEX_HEIGHT, cards };
  };

/** @type {Shaper} */
function stock({ count, cards: seen }) {
  const hidden = count - seen.length;
  const across = seen.slice(-LAYERS).map((face, index, all) => {
    const y = TALL / 2 + (index - (all.length - 1) / 2) * 0.3;
    return { face, position: hidden + index, x: 1.05, y, angle: 90 };
  });
  const backs = range(Math.min(hidden, LAYERS)).map((layer) => {
    const [x, y] = [0.5 + layer * 0.025, TALL / 2 - layer * 0.025];
    return { face: null, position: 0, x, y, angle: 0, buried: true };
  });
  const hub = { x: 0.5, y: TALL / 2 };
  return { w: seen.length ? 1.75 : 1.05, h: TALL, cards: [...across, ...backs], hub, counted: true };
}

/** @type {Shaper} */
function pile(contents) {
  const cards = unplaced(contents)
    .slice(-LAYERS)
    .map((card) => {
      const [angle, buried] = [tilt(card.position), card.position < contents.count - 1];
      return { ...card, x: 0.56 + angle / 150, y: TALL / 2, angle, buried, place: String(card.position) };
    });
  return { w: 1.12, h: TALL, cards, counted: contents.count > 1 };
}

/** @type {Shaper} */
function trick(contents, { players, bottom }) {
  const bySeat = heaps(contents);
  const extra = Math.max(0, ...bySeat.map((heap) => heap.length - 1)) * INDEX_WIDTH;
  const across =
    players === 2
      ? 0
      : Math.max(1.03, Math.min(players * 0.24, 1.1 + players * 0.08)) + extra * (players === 3 ? 0.6 : 1);
  const down = Math.max(0.74, Math.min(players * 0.22 - 0.14, 0.75 + players * 0.11));
  const [w, h] = [2 * across + 1.06 + extra, 2 * down + TALL + 0.06];
  const cards = bySeat.flatMap((heap) =>
    heap.map((card, index) => {
      const turn = Math.PI / 2 + (2 * Math.PI * ((card.slot ?? bottom) - bottom)) / players;
      const x = w / 2 + Math.cos(turn) * across + (index - (heap.length - 1) / 2) * INDEX_WIDTH;
      return { ...card, x, y: h / 2 + Math.sin(turn) * down, angle: tilt(card.slot ?? 0) * 0.6 };
    }),
  );
  return { w, h, cards };
}

/** @type {Shaper} */
function ring(contents, { strip }) {
  // The strip that is tapped is the outer end of a card, and the middle leaves room for a pile.
  const radius = Math.max(1.65, (contents.count * strip) / (2 * Math.PI) - TALL / 2);
  const side = 2 * radius + TALL + 0.1;
  const cards = unplaced(contents).map((card) => {
    const turn = (2 * Math.PI * card.position) / contents.count;
    const [x, y] = [side / 2 + Math.sin(turn) * radius, side / 2 - Math.cos(turn) * radius];
    return { ...card, x, y, angle: (turn * 180) / Math.PI };
  });
  return { w: side, h: side, cards };
}

/** @type {Shaper} */
function grid(contents, { columns = 1, size = contents.count, tall }) {
  const down = tall + GAP;
  /** @param {number} slot */
  const at = (slot) => ({
    x: 0.5 + (slot % columns) * (1 + GAP),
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
  const lines = Math.ceil(Math.max(size, ...[...taken].map((slot) => slot + 1)) / columns);
  return { w: Math.min(columns, size) * (1 + GAP) - GAP, h: lines * down - GAP, cards, gaps: gaps.map(at) };
}

/**
 * Heaps side by side, in as many lines as they need.
 * @param {{x: number, y: number, angle: number}} lean of each card from the one beneath
 * @param {number} least cards that a heap keeps room for
 * @returns {Shaper}
 */
const heaped =
  (lean, least) =>
  (contents, { width, label }) => {
    const down = TALL + lean.y * 1.6 + 0.12 + label;
    const gap = 0.16;
    /** @type {{w: number, cards: Lying[]}[]} */
    const lines = [{ w: 0, cards: [] }];
    for (const heap of heaps(contents)) {
      const w = 1 + (Math.max(heap.length, least) - 1) * lean.x + gap;
      if (lines[lines.length - 1].w + w - gap > width) lines.push({ w: 0, cards: [] });
      const line = lines[lines.length - 1];
      heap.forEach((card, index) => {
        const y = TALL / 2 + (lines.length - 1) * down + (index ? lean.y : 0);
        const angle = index ? lean.angle : -lean.angle / 4;
        line.cards.push({ ...card, x: line.w + 0.5 + index * lean.x, y, angle });
      });
      line.w += w;
    }
    const w = Math.max(...lines.map((line) => line.w));
    const cards = lines.flatMap((line) =>
      line.cards.map((card) => ({ ...card, x: card.x + (w - line.w) / 2 })),
    );
    return { w: w - gap, h: lines.length * down - 0.12, cards };
  };

/** @type {Record<string, Shaper>} */
export const SHAPES = {
  hand: spread(0.62, true),
  fan: spread(0.62),
  row: spread(1 + GAP),
  stock,
  pile,
  trick,
  ring,
  grid,
  pairs: heaped({ x: 0.38, y: 0.14, angle: 11 }, 2),
  groups: heaped({ x: 0.36, y: 0, angle: 0 }, 1),
};
