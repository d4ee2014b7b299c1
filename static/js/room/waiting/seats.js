/** The drawn table of the waiting room: who sits where, and who partners whom. */

import { el, icon, refill, svg } from "../../ui/dom.js";
import { faceElement, holderFace } from "../../ui/faces.js";
import { HUES } from "../../ui/side-colours.js";
import { show, t } from "../../ui/texts.js";
import { seatActions } from "../actions.js";
import { choose } from "../controls.js";

/** @typedef {import("../room.js").Room} Room */

/**
 * Where each seat stands, in percent: the first at the foot, and the rest clockwise along both sides.
 * @param {number} count
 */
function places(count) {
  const perSide = Math.floor((count - 1) / 2);
  const hasHead = count % 2 === 0;
  const [lowest, highest] =
    perSide === 1 ? [hasHead ? 50 : 28, 0] : [100 - 70 / perSide, (hasHead ? 70 : 25) / perSide];
  const side = Array.from(
    { length: perSide },
    (_, row) => lowest - (row * (lowest - highest)) / (perSide - 1 || 1),
  );
  return [
    { x: 50, y: 100 },
    ...side.map((y) => ({ x: 0, y })),
    ...(hasHead ? [{ x: 50, y: 0 }] : []),
    ...side.reverse().map((y) => ({ x: 100, y })),
  ];
}

/**
 * A seat's round face, ringed in its side's colour.
 * @param {Room} room
 * @param {number} seat
 */
export function faceOf(room, seat) {
  const { user, bot } = room.info.seats[seat];
  const face = el(
    "span",
    { class: "face", "aria-hidden": "true", "data-free": !user && !bot, "data-away": room.absenceOf(user) },
    user || bot ? faceElement(holderFace(room.info, room.info.seats[seat], seat)) : icon("plus"),
  );
  face.style.setProperty("--hue", String(hueOf(room, seat)));
  return face;
}

/**
 * @param {Room} room
 * @param {number} seat
 */
const hueOf = (room, seat) => HUES[room.info.sides.findIndex((side) => side.includes(seat)) % HUES.length];

/**
 * The labels beneath a name: "you · host".
 * @param {Room} room
 * @param {string | null} user
 * @param {string | null} [bot]
 */
export function labelsOf(room, user, bot) {
  const { host, owner, rematch } = room.info;
  const absence = room.absenceOf(user);
  const role = user === host ? (user === owner ? "host" : "acting-host") : user === owner && "owner";
  const remarks = [
    user && user === room.you && t("room.seat.you"),
    role && t(`room.seat.${role}`),
    absence ? t(`table.${absence}`) : user && rematch.includes(user) && t("room.seat.ready"),
    bot && (user ? t("room.seat.stood-in") : t(`room.level.${bot}`)),
  ];
  return remarks.filter(Boolean).join(" · ");
}

/**
 * Open a seat's actions, or sit down at once if that is the only one.
 * @param {Room} room
 * @param {number} seat
 */
export function openSeat(room, seat) {
  const [first, ...others] = seatActions(room, seat).flat().filter(Boolean);
  if (first && first.id === "sit" && !others.length) first.run?.();
  else choose(room, room.names[seat], () => seatActions(room, seat));
}

/**
 * @param {HTMLElement} element
 * @param {Room} room
 */
export function drawSeats(element, room) {
  const { seats, sides, totals, faces, bots, next_black } = room.info;
  const spots = places(seats.length);
  const remarks = seats.map(({ user, bot }, seat) => {
    const colour = next_black !== null && t(seat === next_black ? "colour.b" : "colour.w");
    return [colour, labelsOf(room, user, bot)].filter(Boolean).join(" · ");
  });
  const usable = seats.map((_, seat) => seatActions(room, seat).flat().some(Boolean));
  element.style.setProperty("--rows", String(Math.max(1, Math.floor((seats.length - 1) / 2))));
  refill(element, [seats, sides, totals, remarks, usable, faces, bots], () => {
    const ties = sides
      .filter((side) => side.length > 1)
      .map((side) => {
        const points = side.map((seat) => `${spots[seat].x},${spots[seat].y}`).join(" ");
        return svg(side.length > 2 ? "polygon" : "polyline", {
          points,
          stroke: `hsl(${hueOf(room, side[0])},80%,76%)`,
        });
      });
    const chairs = spots.map(({ x, y }, seat) => {
      const chair = el(
        "button",
        {
          type: "button",
          class: "chair",
          "data-do": `seat-${seat}`,
          disabled: !usable[seat],
          onclick: () => openSeat(room, seat),
        },
        faceOf(room, seat),
        el("bdi", {}, room.names[seat]),
        el("small", {}, remarks[seat]),
        totals && el("b", { title: t("sheet.total") }, show(totals[seat], "")),
      );
      Object.assign(chair.style, { left: `${x}%`, top: `${y}%` });
      return chair;
    });
    return [
      svg(
        "svg",
        { class: "ties", viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
        ...ties,
      ),
      ...chairs,
    ];
  });
}
