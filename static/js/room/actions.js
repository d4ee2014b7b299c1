/** What the viewer may do about a seat or a person just now. The server has the last word. */

import { confirmed } from "../ui/dom.js";
import { t } from "../ui/texts.js";
import { isMuted, toggleMuted } from "./chat/muting.js";
import { choose } from "./controls.js";
import { commandByName } from "./name-form.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {import("./controls.js").Action} Action
 * @typedef {import("./controls.js").Actions} Actions
 */

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {Actions[]}
 */
export function seatActions(room, seat) {
  const holder = room.facts.seats[seat];
  if (!holder) return [];
  const groups = room.isPlaying ? [inPlay(room, seat)] : betweenMatches(room, seat);
  return [...groups, [reclaim(room, seat)], holder.user ? personActions(room, holder.user) : []];
}

/**
 * @param {Room} room
 * @param {string} user
 * @returns {Actions}
 */
export function personActions(room, user) {
  if (user === room.you) return [];
  const name = room.nameOf(user);
  const isMember = room.facts.members.some(({ id }) => id === user);
  const holdsCards = room.isPlaying && room.facts.seats.some((seat) => seat.user === user);
  /** @type {(type: string, question: string, label: string) => Pick<Action, "id" | "label" | "run">} */
  const grave = (type, question, label) => ({
    id: type,
    label,
    run: async () => (await confirmed(question, label)) && room.command(type, { user }),
  });
  const hosting = room.isHost && isMember;
  return [
    {
      id: "mute",
      icon: isMuted(user) ? "bell" : "muted",
      label: isMuted(user) ? t("room.person.unmute") : t("room.person.mute"),
      run: () => toggleMuted(room, user),
    },
    hosting && {
      ...grave("host", t("room.person.host-sure", { name }), t("room.person.host")),
      icon: "crown",
    },
    hosting &&
      !holdsCards && {
        ...grave("remove", t("room.person.remove-sure", { name }), t("room.person.remove")),
        icon: "close",
        look: "danger",
      },
  ];
}

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {Actions[]}
 */
function betweenMatches(room, seat) {
  const { user, bot } = room.facts.seats[seat];
  const [isFree, isMine] = [!user && !bot, seat === room.seat];
  const sit = () =>
    isFree ? commandByName(room, "sit", { seat }) : room.command("place", { seat, user: room.you });
  /** @type {Actions} */
  const own = [
    (isFree || (room.isHost && !user)) && { id: "sit", icon: "seat", label: t("room.seat.sit"), run: sit },
    isMine && { id: "stand", icon: "close", label: t("room.seat.stand"), run: () => room.command("stand") },
  ];
  if (!room.isHost) return [own];
  /** @type {Actions} */
  const moving = [
    !isFree && { id: "swap", icon: "swap", label: t("room.seat.swap"), run: () => chooseSwap(room, seat) },
    !isFree &&
      !isMine && {
        id: "clear",
        icon: "close",
        label: t("room.seat.clear"),
        run: () => room.command("clear", { seat }),
      },
  ];
  const standing = room.watching.filter(({ id }) => id !== room.you || user);
  /** @type {Actions} */
  const people = standing.map(({ id }) => ({
    id: `place-${id}`,
    icon: "seat",
    label: t("room.seat.place", { name: room.nameOf(id) }),
    run: () => room.command("place", { seat, user: id }),
  }));
  /** @type {Actions} */
  const bots = room.facts.levels.map(
    (level) =>
      !user &&
      level !== bot && {
        id: `bot-${level}`,
        icon: "bot",
        label: t(`room.seat.bot-${level}`),
        run: () => room.command("bot", { seat, level }),
      },
  );
  return [[...own, ...moving], people, bots];
}

/**
 * @param {Room} room
 * @param {number} seat
 */
function chooseSwap(room, seat) {
  choose(room, t("room.seat.swap-with", { name: room.names[seat] }), () => [
    room.names.map(
      (label, other) =>
        other !== seat && {
          id: `swap-${other}`,
          icon: "swap",
          label: `${other + 1}. ${label}`,
          run: () => room.command("swap", { seats: [seat, other] }),
        },
    ),
  ]);
}

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {Actions}
 */
function inPlay(room, seat) {
  return [nudge(room, seat), standIn(room, seat), substitute(room, seat)];
}

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {Action | false}
 */
export function nudge(room, seat) {
  const { user, bot } = room.facts.seats[seat];
  const waitedFor = room.turn.waiting.includes(seat) && !room.turn.moment;
  if (!room.isPlayer || seat === room.seat || bot || room.isAway(user) || !waitedFor) return false;
  return { id: "nudge", icon: "bell", label: t("room.nudge.do"), run: () => room.command("nudge", { seat }) };
}

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {Action | false}
 */
export function standIn(room, seat) {
  const { seats, public: isPublic } = room.facts;
  const othersHere = seats.some(
    ({ user, bot }, other) => user && !bot && ![seat, room.seat].includes(other) && !room.isAway(user),
  );
  const dozing = !isPublic && othersHere && room.turn.waiting.includes(seat);
  const isMine = seat === room.seat;
  if (!room.isPlayer || seats[seat].bot || !(isMine || dozing || room.isAway(seats[seat].user))) return false;
  return {
    id: "stand-in",
    icon: "bot",
    label: isMine ? t("room.ask.bot-for-me") : t("room.ask.bot"),
    run: () => room.command("propose", { what: "bot", seat }),
  };
}

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {Action | false}
 */
function substitute(room, seat) {
  const { user, bot } = room.facts.seats[seat];
  const isMember = room.facts.members.some(({ id }) => id === room.you);
  if (!room.isPlaying || room.seat !== null || !(bot || room.isAway(user) || isMember)) return false;
  return {
    id: `substitute-${seat}`,
    icon: "seat",
    label: t("room.ask.substitute", { name: room.names[seat] }),
    run: () => commandByName(room, "propose", { what: "substitute", seat }),
  };
}

/**
 * Somebody who has had a seat under their present id is not another person in a new browser.
 * @param {Room} room
 * @param {number} seat
 * @returns {Action | false}
 */
function reclaim(room, seat) {
  if (!room.facts.seats[seat].user || room.facts.members.some(({ id }) => id === room.you)) return false;
  const name = room.names[seat];
  return {
    id: `reclaim-${seat}`,
    icon: "undo",
    label: t("room.ask.reclaim", { name }),
    run: () => commandByName(room, "propose", { what: "reclaim", seat }, name),
  };
}

/**
 * Offers a watcher the ways to a seat that is taken, if there are any.
 * @param {Room} room
 * @param {string} label
 * @returns {Action | false}
 */
export function askForASeat(room, label) {
  const ways = () => [substitute, reclaim].map((way) => room.facts.seats.map((_, seat) => way(room, seat)));
  const run = () => choose(room, t("room.ask.which-seat"), ways);
  return ways().flat().some(Boolean) && { id: "my-seat", label, run };
}

/**
 * @param {Room} room
 * @returns {Action | false}
 */
export const adjourn = (room) =>
  room.isPlayer &&
  !room.facts.adjourned && {
    id: "adjourn",
    icon: "pause",
    label: t("room.ask.adjourn"),
    run: () => room.command("propose", { what: "adjourn" }),
  };

/**
 * @param {Room} room
 * @returns {Action | false}
 */
export const abandon = (room) =>
  room.isPlayer && {
    id: "abandon",
    icon: "flag",
    look: "danger",
    label: t("room.ask.abandon"),
    run: async () =>
      (await confirmed(t("room.ask.abandon-sure"), t("room.ask.abandon"))) &&
      room.command("propose", { what: "abandon" }),
  };
