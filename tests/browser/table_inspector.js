// Goes over many positions within one call, so that the browser paints none of them: that is most of the cost.
// Its taps are events of its own making, but each is aimed at a point where the control really is on top.

const MOST_TAPS = 8;
const SLACK = 2;
const PARTS = ".zone:not(.scrolls) .card, .seat-face, .seat-name, .mark, .prompt, .actions button";
const CARDS = ".zone:not(.scrolls) .card:not(.gap)";

const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length);
const boxOf = (element) => element.getBoundingClientRect();
const tagOf = (element) => element.closest("[data-zone]")?.dataset.zone ?? element.outerHTML.slice(0, 120);
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** What is cut off by the screen, lies on a name or a button, or is not in words. */
function faults() {
  const felt = document.querySelector(".felt");
  const edge = boxOf(felt);
  const outside = ({ left, right, top, bottom }) =>
    Math.max(edge.left - left, right - edge.right, edge.top - top, bottom - edge.bottom) > SLACK;
  const cards = all(CARDS).map((card) => [card, boxOf(card)]);
  const covered = all(".seat-name, .prompt, .actions button").flatMap((part) => {
    const { left, right, top, bottom } = boxOf(part);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const [card] = cards.find(([, box]) => box.left < x && x < box.right && box.top < y && y < box.bottom) ?? [];
    return card ? [`${tagOf(card)} lies on ${tagOf(part)}`] : [];
  });
  const clipped = all(PARTS).filter((part) => outside(boxOf(part)));
  const unread = felt.textContent.match(/\b(verb|word|zone|table)\.[a-z]\S+|{\w+/g) ?? [];
  return [...new Set(clipped.map((part) => `clipped: ${tagOf(part)}`)), ...covered, ...unread];
}

/** Tap out a move and refuse it, which leaves the table as it was. Answers with what went wrong. */
async function attempt(bench, find, move, { button, things, choosers }) {
  for (let taps = 0; taps < MOST_TAPS && !bench.asked.length; taps += 1) {
    const { selector, point } = await find(["[data-confirm]", button, ...things, ...choosers]);
    if (!point) return [`${move}: ${selector ?? "every control"} is missing or covered`];
    const target = document.elementFromPoint(...point);
    const touch = { bubbles: true, clientX: point[0], clientY: point[1], isPrimary: true, detail: 1 };
    for (const type of ["pointerdown", "pointerup", "click"]) target.dispatchEvent(new PointerEvent(type, touch));
    if (things.includes(selector)) things.splice(things.indexOf(selector), 1);
    while (selector === "[data-confirm]" && target.isConnected) await nextTask();
  }
  const { question, answer } = bench.asked.shift() ?? {};
  answer?.("No.");
  await bench.table.settled();
  return question === move ? [] : [`tapping for ${move} sent ${question}`];
}

export async function inspect(bench, find, positions) {
  for (const { shown, moves } of positions) {
    bench.table.show(...shown);
    bench.table.dismissScore();
    const found = faults();
    for (const [move, controls] of Object.entries(moves)) found.push(...(await attempt(bench, find, move, controls)));
    if (found.length) return [`seat ${shown[2]} may ${shown[1].legal.slice(0, 3)}…`, ...found];
  }
  return [];
}
