/** Quick play: a table that plays bots until a person comes, as its players and as that person see it. */

import { el, toast } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";
import { commandByName } from "../name-form.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("./notices.js").Notice} Notice
 */

/** Leave for another quick table of the same game. @param {Room} room */
function playElsewhere(room) {
  const fields = Object.entries({ game: room.info.game, but: room.code }).map(([name, value]) =>
    el("input", { type: "hidden", name, value }),
  );
  document.body.appendChild(el("form", { method: "post", action: "/quick" }, ...fields)).submit();
}

/** @param {Room} room */
const players = (room) => room.info.seats.flatMap(({ user }) => (user ? room.nameOf(user) : []));

export class Seeking {
  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    this.isWatching = false;
    this.hasAsked = false;
    room.onFrame((frame) => {
      const isFirstState = frame.type === "state" && frame.chat;
      // Giving a name reconnects, and the seat is then taken at once, so only a page's first visit asks.
      if (isFirstState && !this.hasAsked && room.info.quick && room.seat === null) {
        this.hasAsked = true;
        room.connection.request({ type: "coming" });
      }
      if (frame.type === "update" && frame.change === "start" && room.info.seeking && room.seat !== null)
        toast(t("room.seeking.listed"));
    });
  }

  /**
   * The open request to join, in place of the usual notice of a vote.
   * @returns {Notice | false}
   */
  request() {
    const { room } = this;
    const { proposal } = room.info;
    if (proposal?.what !== "join" || (room.seat === null && proposal.by !== room.you)) return false;
    const { id, by, voters, agreed } = proposal;
    /** @param {boolean} agree */
    const vote = (agree) => room.command({ type: "vote", id, agree });
    const key = `vote-${id}`;
    if (by === room.you) {
      const run = () => vote(false).then(() => playElsewhere(room));
      return {
        key,
        text: t("room.seeking.asked", { names: players(room) }),
        detail: t("room.seeking.asked-detail"),
        actions: [{ id: "elsewhere", label: t("room.seeking.do-not-wait"), run }],
      };
    }
    const names = voters.filter((user) => !agreed.includes(user)).map((user) => room.nameOf(user));
    const mayAgree = room.allowed.agree;
    return {
      key,
      text: t("room.seeking.offer", { by: room.nameOf(by) }),
      detail: mayAgree ? t("room.seeking.offer-detail") : t("room.vote.waiting", { names }),
      actions: [
        mayAgree && { id: "agree", look: "primary", label: t("room.seeking.yes"), run: () => vote(true) },
        { id: "decline", label: t("room.seeking.no"), run: () => vote(false) },
      ],
    };
  }

  /**
   * What somebody with no seat can do here.
   * @returns {Notice | false}
   */
  invitation() {
    const { room } = this;
    const { decision, proposal } = room.info;
    if (room.seat !== null || this.isWatching || (proposal && proposal.by === room.you)) return false;
    const dismiss = () => {
      this.isWatching = true;
      room.redraw();
    };
    const watch = { id: "watch", label: t("room.seeking.watch"), run: dismiss };
    if (room.allowed.propose.join) {
      const run = () => commandByName(room, { type: "propose", what: "join" });
      const actions = [{ id: "join", look: "primary", label: t("room.seeking.ask"), run }, watch];
      return { key: "seeking", text: t("room.seeking.open", { names: players(room) }), actions };
    }
    if (decision?.what !== "join" || decision.by !== room.you || decision.result === "withdrawn")
      return false;
    const run = () => playElsewhere(room);
    const actions = [{ id: "elsewhere", look: "primary", label: t("room.seeking.elsewhere"), run }, watch];
    return { key: "not-joined", text: t("room.seeking.stay"), actions };
  }
}
