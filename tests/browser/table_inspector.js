// Goes over many positions within one call, so that the browser paints none of them: that is most of the cost.
// Its taps are events of its own making, but each is aimed at a point where the control really is on top.

const MOST_TAPS = 8;
const SLACK = 2;
const PARTS = ".zone:not(.scrolls) .card, .seat-face, .seat-name, .mark, .prompt, .actions button, .apart button, .bubble, .tip";
const CARDS = ".zone:not(.scrolls) .card:is([data-card], [data-words], [data-live]), .zone.scrolls";
const CONTROLS = ".actions button, .apart button, .chooser, .table-tools > *";
const LABELS = ".mark:not(.on-card *)";
/** Nothing on the left may lie on anything on its right. */
const APART = [
  [".bubble, .tip, :not([data-place=over]) > .deal-score", `${CARDS}, ${LABELS}, ${CONTROLS}`],
  [".bubble:not(.refusal), .tip", ".prompt, .bubble"],
  [`${CONTROLS}, .prompt`, `${CARDS}, ${LABELS}, ${CONTROLS}, .seat-name, .seat-face`],
  [`${LABELS}, .seat-name`, `${CARDS}, ${LABELS}, .seat-name`],
];
const MAX_LABELS = 2;
const PHRASE = "Well played, partner!";

const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length);
const boxOf = (element) => element.getBoundingClientRect();
const tagOf = (element) => element.matches(".card") ? element.closest("[data-zone]").dataset.zone : `${element.className} “${element.textContent.slice(0, 40)}”`;
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** A card is cut back to what it would cover if it were not tilted. */
function coreOf(element) {
  const { left, right, top, bottom, width, height } = boxOf(element);
  const tilted = element.matches(".card") && element.offsetHeight > element.offsetWidth === height > width;
  const [across, down] = tilted ? [width - element.offsetWidth, height - element.offsetHeight] : [0, 0];
  return { left: left + across / 2, right: right - across / 2, top: top + down / 2, bottom: bottom - down / 2 };
}

const meet = (one, other) =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;

/** What is cut off by the screen, covers something that is needed, or is not in words. */
export function faults() {
  const felt = document.querySelector(".felt");
  for (const animation of felt.getAnimations({ subtree: true })) if (animation.id !== "clock") animation.finish();
  const edge = boxOf(felt);
  const outside = ({ left, right, top, bottom }) =>
    Math.max(edge.left - left, right - edge.right, edge.top - top, bottom - edge.bottom) > SLACK;
  const covered = APART.flatMap((selectors) => {
    const [over, under] = selectors.map((selector) => all(selector).map((one) => [one, coreOf(one)]));
    return over.flatMap(([one, box]) => {
      const [hit] = under.find(([other, its]) => other !== one && meet(box, its)) ?? [];
      return hit ? [`${tagOf(one)} lies on ${tagOf(hit)}`] : [];
    });
  });
  const clipped = all(PARTS).filter((part) => outside(boxOf(part)));
  const cluttered = all(".seat-marks").filter((marks) => marks.children.length > MAX_LABELS);
  const panel = felt.querySelector(".deal-score");
  const unscored = all(".deal-score .account-head b, [data-dismiss]").filter(
    (part) => boxOf(part).bottom > Math.min(boxOf(panel).bottom, edge.bottom) || boxOf(part).right > boxOf(panel).right,
  );
  const unread = felt.textContent.match(/\b(verb|word|zone|table)\.[a-z]\S+|{\w+/g) ?? [];
  return [
    ...new Set(clipped.map((part) => `clipped: ${tagOf(part)}`)),
    ...unscored.map((part) => `hidden score: ${part.textContent}`),
    ...covered,
    ...cluttered.map((marks) => `too many labels: ${marks.textContent}`),
    ...unread,
  ];
}

/** Have the first and the last seat speak, and the table too, and see what that covers. */
function faultsOfTalk(bench, [table, turn]) {
  const last = table.totals.length - 1;
  const say = { event: "say", call: true, transient: true, text: { id: "table.choose" } };
  bench.table.play([say, { ...say, seat: last, cards: ["7H", "8H", "9H"] }], turn);
  bench.table.remark(0, PHRASE);
  const unseen = all(".bubble.chatter").length ? [] : ["a phrase found no room"];
  return [...faults(), ...unseen];
}

/** Tap out a move and refuse it, which leaves the table as it was. Answers with what went wrong. */
async function attempt(bench, find, move, { button, things, choosers }, looking) {
  for (let taps = 0; taps < MOST_TAPS && !bench.asked.length; taps += 1) {
    const { selector, point } = await find(["[data-confirm]", button, ...things, ...choosers]);
    if (!point) return [`${move}: ${selector ?? "every control"} is missing or covered`];
    const target = document.elementFromPoint(...point);
    const touch = { bubbles: true, clientX: point[0], clientY: point[1], isPrimary: true, detail: 1 };
    for (const type of ["pointerdown", "pointerup", "click"]) target.dispatchEvent(new PointerEvent(type, touch));
    const covered = taps === 0 && looking && !bench.asked.length ? faults() : [];
    if (covered.length) return [`after a tap for ${move}`, ...covered];
    if (things.includes(selector)) things.splice(things.indexOf(selector), 1);
    if (selector === "[data-confirm]") await nextTask();
  }
  const { question, answer } = bench.asked.shift() ?? {};
  answer?.("No.");
  await bench.table.settled();
  return question === move ? [] : [`tapping for ${move} sent ${question}`];
}

/** Drag a move's card onto its target, as `attempt` taps it. */
async function attemptDrag(bench, find, move, [card, target]) {
  const send = (element, type, [clientX, clientY]) =>
    element.dispatchEvent(new PointerEvent(type, { bubbles: true, clientX, clientY, isPrimary: true, pointerId: 1, buttons: 1 }));
  const { point: from } = await find([card]);
  if (!from) return [`${move}: ${card} cannot be dragged`];
  const held = document.elementFromPoint(...from);
  send(held, "pointerdown", from);
  send(held, "pointermove", [from[0], from[1] - 20]);
  const goal = all(target).pop();
  if (!goal) return [`${move}: there is no ${target} to drop on`];
  const { left, top, width, height } = boxOf(goal);
  const to = [left + width / 2, top + height / 2];
  send(held, "pointermove", to);
  send(held, "pointerup", to);
  // Where two verbs put this card on this target, the table must ask which is meant.
  const rivals = all(".actions [data-move]").filter((button) => button.dataset.move.endsWith(move.slice(move.indexOf(" "))));
  if (!bench.asked.length && rivals.length > 1) rivals.find((button) => button.dataset.move === move)?.click();
  const { question, answer } = bench.asked.shift() ?? {};
  answer?.("No.");
  await bench.table.settled();
  return question === move ? [] : [`dragging for ${move} sent ${question}`];
}

export async function inspect(bench, find, positions) {
  for (const { shown, moves, drags } of positions) {
    bench.table.show(...shown);
    bench.table.dismissScore();
    const found = [...faults(), ...faultsOfTalk(bench, shown)];
    // Looking costs more than tapping, so only a few of the lifted cards are looked at.
    const tapped = Object.entries(moves);
    for (const [at, [move, controls]] of tapped.entries()) {
      if (!found.length) found.push(...(await attempt(bench, find, move, controls, at < 3 || at === tapped.length - 1)));
    }
    for (const [move, ends] of Object.entries(drags)) if (!found.length) found.push(...(await attemptDrag(bench, find, move, ends)));
    if (found.length) return [`seat ${shown[2]} of ${shown[3].length} may ${shown[1].legal.slice(0, 3)}…`, ...found];
  }
  return [];
}
