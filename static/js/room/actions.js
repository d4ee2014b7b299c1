/** The actions on seats, people and the match. Each is offered only while the server's `allowed` lists it. */

import { confirmed, el, openDialog } from "../ui/dom.js";
import { t } from "../ui/texts.js";
import { complaints } from "./chat/complaints.js";
import { isMuted, toggleMuted } from "./chat/muting.js";
import { choose } from "./controls.js";
import { commandByName } from "./name-form.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {import("./controls.js").Actions} Actions
 * @typedef {import("./controls.js").MaybeAction} MaybeAction
 * @typedef {import("../net/protocol.js").Command} Command
 */

/**
 * The part of an action that sends a command, after asking `question` if there is one.
 * @param {Room} room
 * @param {string} label
 * @param {Command} command
 * @param {string} [question]
 */
const sending = (room, label, command, question) => ({
  label,
  run: async () => (!question || (await confirmed(question, label))) && room.command(command),
});

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {Actions[]}
 */
export function seatActions(room, seat) {
  const holder = room.info.seats[seat];
  if (!holder) return [];
  return [
    [nudge(room, seat), standIn(room, seat), substitute(room, seat)],
    ...seating(room, seat),
    [reclaim(room, seat)],
    holder.user ? personActions(room, holder.user) : [],
  ];
}

/**
 * @param {Room} room
 * @param {string} user
 * @param {string} [name]
 * @returns {Actions}
 */
export function personActions(room, user, name = room.nameOf(user)) {
  if (user === room.you) return [];
  const { allowed } = room;
  const [handOver, handOverQuestion] =
    room.you === room.info.owner
      ? [t("room.person.owner"), t("room.person.owner-sure", { name })]
      : [t("room.person.host"), t("room.person.host-sure", { name })];
  return [
    {
      id: "mute",
      icon: isMuted(user) ? "bell" : "muted",
      label: isMuted(user) ? t("room.person.unmute") : t("room.person.mute"),
      run: () => toggleMuted(room, user),
    },
    ...complaints(room, user, name),
    allowed.host?.includes(user) && {
      id: "host",
      icon: "crown",
      ...sending(room, handOver, { type: "host", user }, handOverQuestion),
    },
    allowed.remove?.includes(user) && {
      id: "remove",
      icon: "close",
      look: "danger",
      ...sending(
        room,
        t("room.person.remove"),
        { type: "remove", user },
        t("room.person.remove-sure", { name }),
      ),
    },
  ];
}

/**
 * The ways to change who sits in a seat between matches.
 * @param {Room} room
 * @param {number} seat
 * @returns {Actions[]}
 */
function seating(room, seat) {
  const { allowed, you } = room;
  const { user, bot } = room.info.seats[seat];
  const isMine = seat === room.seat;
  const label = t("room.seat.sit");
  /** @type {Actions} */
  const own = [
    allowed.sit?.includes(seat)
      ? { id: "sit", icon: "seat", label, run: () => commandByName(room, { type: "sit", seat }) }
      : you !== null &&
        !user &&
        allowed.place?.includes(you) && {
          id: "sit",
          icon: "seat",
          ...sending(room, label, { type: "place", seat, user: you }),
        },
    isMine &&
      allowed.stand && {
        id: "stand",
        icon: "close",
        ...sending(room, t("room.seat.stand"), { type: "stand" }),
      },
    allowed.swap &&
      Boolean(user || bot) && {
        id: "swap",
        icon: "swap",
        label: t("room.seat.swap"),
        run: () => chooseSwap(room, seat),
      },
    !isMine &&
      Boolean(user || bot) &&
      allowed.clear?.includes(seat) && {
        id: "clear",
        icon: "close",
        ...sending(room, t("room.seat.clear"), { type: "clear", seat }),
      },
  ];
  /** @type {Actions} */
  const people = room.watching
    .filter(({ id }) => allowed.place?.includes(id) && (id !== you || user))
    .map(({ id }) => ({
      id: `place-${id}`,
      icon: "seat",
      ...sending(room, t("room.seat.place", { name: room.nameOf(id) }), { type: "place", seat, user: id }),
    }));
  /** @type {Actions} */
  const bots = room.info.levels
    .filter((level) => level !== bot && allowed.bot?.includes(seat))
    .map((level) => ({
      id: `bot-${level}`,
      icon: "bot",
      ...sending(room, t(`room.seat.bot-${level}`), { type: "bot", seat, level }),
    }));
  return [own, people, bots];
}

/**
 * @param {Room} room
 * @param {number} seat
 */
function chooseSwap(room, seat) {
  choose(room, t("room.seat.swap-with", { name: room.names[seat] }), () => [
    room.names.map(
      (name, other) =>
        other !== seat &&
        room.allowed.swap && {
          id: `swap-${other}`,
          icon: "swap",
          ...sending(room, `${other + 1}. ${name}`, { type: "swap", seats: [seat, other] }),
        },
    ),
  ]);
}

/**
 * A nudge changes nothing in the room, so `allowed` leaves it out. It is offered where somebody would hear it.
 * @param {Room} room
 * @param {number} seat
 * @returns {MaybeAction}
 */
export function nudge(room, seat) {
  const { user, bot } = room.info.seats[seat];
  const waitedFor = room.turn.waiting.includes(seat) && !room.turn.moment;
  if (!room.isPlayer || seat === room.seat || bot || room.absenceOf(user) || !waitedFor) return false;
  return { id: "nudge", icon: "bell", ...sending(room, t("room.nudge.do"), { type: "nudge", seat }) };
}

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {MaybeAction}
 */
export function standIn(room, seat) {
  if (!room.allowed.propose.bot?.includes(seat)) return false;
  const label = seat === room.seat ? t("room.ask.bot-for-me") : t("room.ask.bot");
  return { id: "stand-in", icon: "bot", ...sending(room, label, { type: "propose", what: "bot", seat }) };
}

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {MaybeAction}
 */
const substitute = (room, seat) =>
  room.allowed.propose.substitute?.includes(seat) && {
    id: `substitute-${seat}`,
    icon: "seat",
    label: t("room.ask.substitute", { name: room.names[seat] }),
    run: () => commandByName(room, { type: "propose", what: "substitute", seat }),
  };

/**
 * @param {Room} room
 * @param {number} seat
 * @returns {MaybeAction}
 */
const reclaim = (room, seat) =>
  room.allowed.propose.reclaim?.includes(seat) && {
    id: `reclaim-${seat}`,
    icon: "undo",
    label: t("room.ask.reclaim", { name: room.names[seat] }),
    run: () => commandByName(room, { type: "propose", what: "reclaim", seat }, room.names[seat]),
  };

/**
 * For a visitor who may be a player in a new browser, when the table cannot give them their seat.
 * @param {Room} room
 * @returns {MaybeAction}
 */
function explainDeviceLink(room) {
  const { seats, proposal } = room.info;
  const mayBeAPlayer = !room.isMember && seats.some(({ user }) => user);
  if (!mayBeAPlayer || proposal || room.allowed.propose.reclaim?.length) return false;
  const run = () =>
    openDialog(
      t("room.device.title"),
      el("p", {}, room.isStrict ? t("room.device.public") : t("room.device.nobody")),
      el("p", {}, t("room.device.how", { address: `${document.body.dataset.site}/account` })),
      el("a", { class: "button", href: `/account?back=/r/${room.code}` }, t("room.device.sign-in")),
    );
  return { id: "other-browser", label: t("room.ask.my-seat"), run };
}

/**
 * Offers a watcher the ways to a seat that is taken.
 * @param {Room} room
 * @param {string} label
 * @returns {MaybeAction}
 */
export function askForASeat(room, label) {
  const ways = () => [substitute, reclaim].map((way) => room.info.seats.map((_, seat) => way(room, seat)));
  if (!ways().flat().some(Boolean)) return explainDeviceLink(room);
  /** @type {(action: MaybeAction) => MaybeAction} */
  const withIcon = (action) => action && { ...action, icon: "undo" };
  const run = () =>
    choose(room, t("room.ask.which-seat"), () => [...ways(), [withIcon(explainDeviceLink(room))]]);
  return { id: "my-seat", label, run };
}

/**
 * @param {Room} room
 * @returns {MaybeAction}
 */
export const takeBack = (room) =>
  room.allowed.propose.takeback && {
    id: "takeback",
    icon: "undo",
    ...sending(room, t("room.ask.takeback"), { type: "propose", what: "takeback" }),
  };

/**
 * The ways to pause the match or to end it early.
 * @param {Room} room
 * @returns {Actions}
 */
export function stoppingActions(room) {
  const { propose, resign } = room.allowed;
  const unratedQuestion = room.info.daily ? t("room.daily.resign-sure") : t("room.ask.resign-sure");
  const resignQuestion = room.info.rated ? t("room.ask.resign-rated") : unratedQuestion;
  return [
    propose.adjourn && {
      id: "adjourn",
      icon: "pause",
      ...sending(room, t("room.ask.adjourn"), { type: "propose", what: "adjourn" }),
    },
    propose.draw && {
      id: "draw",
      icon: "swap",
      ...sending(room, t("room.ask.draw"), { type: "propose", what: "draw" }),
    },
    propose.abandon && {
      id: "abandon",
      icon: "close",
      look: "danger",
      ...sending(
        room,
        t("room.ask.abandon"),
        { type: "propose", what: "abandon" },
        t("room.ask.abandon-sure"),
      ),
    },
    resign && {
      id: "resign",
      icon: "flag",
      look: "danger",
      ...sending(room, t("room.ask.resign"), { type: "resign" }, resignQuestion),
    },
  ];
}
