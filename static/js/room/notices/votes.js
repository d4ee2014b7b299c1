/** The notices of a proposal: the vote while it is open, and then what became of it. */

import { alertPlayer } from "../../ui/alerts.js";
import { clockFace } from "../../ui/clock.js";
import { toast } from "../../ui/dom.js";
import { inBrowser } from "../../ui/storage.js";
import { t } from "../../ui/texts.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("./notices.js").Notice} Notice
 * @typedef {import("../../net/protocol.js").Decision} Decision
 */

/** How long a decision stays for somebody who was there when it was made. */
const DECISION_MILLIS = 8000;
const REMEMBERED_DECISIONS = 50;

/** @returns {string[]} the decisions that this browser has shown, the newest first */
const shownDecisions = () => inBrowser.get("decisions") ?? [];

export class Votes {
  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    /** The id of the last proposal that this page saw open. @type {number | null} */
    this.proposalId = null;
    /** The id of the last decision that this page has dealt with. @type {number | null} */
    this.decisionId = null;
    /** The decision on the screen, and when it leaves. @type {{decision: Decision, until: number} | null} */
    this.showing = null;
    room.onUpdate((update) => {
      this.noteProposal();
      this.noteDecision(update);
    });
  }

  /** @private */
  noteProposal() {
    const { info, allowed, seat } = this.room;
    if (!info.proposal || info.proposal.id === this.proposalId) return;
    this.proposalId = info.proposal.id;
    if (allowed.agree || (info.proposal.what === "reclaim" && info.proposal.seat === seat)) alertPlayer();
  }

  /**
   * @private
   * @param {import("../room.js").Update} update
   */
  noteDecision({ change, ref }) {
    const { room } = this;
    const { decision, proposal } = room.info;
    const movedOn = change === "start" || change === "resume" || (change === "move" && ref !== undefined);
    if (!decision || proposal || movedOn) this.showing = null;
    if (!decision || proposal || decision.id === this.decisionId || decision.what === "join") return;
    this.decisionId = decision.id;
    const key = `${room.code} ${decision.id}`;
    const isLive = change !== undefined;
    const concernsViewer = isLive || room.isMember || decision.by === room.you;
    if (!concernsViewer || (!isLive && shownDecisions().includes(key))) return;
    inBrowser.set("decisions", [key, ...shownDecisions()].slice(0, REMEMBERED_DECISIONS));
    // The viewer's own withdrawal, or own request that needed no vote, needs no notice.
    if (decision.by === room.you && ref !== undefined) {
      if (change === "takeback") toast(t("room.done.takeback"));
      return;
    }
    const until = isLive && !document.hidden ? performance.now() + DECISION_MILLIS : Number.POSITIVE_INFINITY;
    this.showing = { decision, until };
  }

  /** @returns {Notice | false} */
  open() {
    const { room } = this;
    const { allowed, countdowns } = room;
    const { proposal, seats } = room.info;
    if (!proposal || proposal.what === "join") return false;
    const { id, what, by, seat, voters, agreed } = proposal;
    const holder = seats[seat ?? -1]?.user;
    const isMySeatClaimed = what === "reclaim" && holder === room.you;
    const kind = isMySeatClaimed ? "reclaim-mine" : what === "bot" && holder === by ? "bot-own" : what;
    const missing = voters.filter((user) => !agreed.includes(user)).map((user) => room.nameOf(user));
    const mayAgree = allowed.agree && !agreed.includes(room.you ?? "");

    let detail = missing.length > 0 && t("room.vote.waiting", { names: missing });
    if (mayAgree) detail = what === "reclaim" && t("room.vote.make-sure");
    if (isMySeatClaimed) detail = t("room.vote.not-me");

    /** @type {(id: string, millis: number | undefined) => string | false} */
    const counting = (id, millis) =>
      millis !== undefined && room.timeLeft(millis) > 0 && t(id, { time: clockFace(room.timeLeft(millis)) });
    const refusable = isMySeatClaimed
      ? counting("room.vote.refuse-within", countdowns.refusable_in)
      : !missing.length && counting("room.vote.old-browser", countdowns.refusable_in);
    /** @param {boolean} agree */
    const vote = (agree) => () => room.command({ type: "vote", id, agree });
    return {
      key: `vote-${id}`,
      text: t(`room.vote.${kind}`, { by: room.nameOf(by), name: room.names[seat ?? 0] }),
      detail,
      countdown: refusable || counting("room.vote.lapses", countdowns.lapses_in),
      actions: [
        mayAgree && { id: "agree", look: "primary", label: t("room.vote.yes"), run: vote(true) },
        allowed.decline && {
          id: "decline",
          label: by === room.you ? t("room.vote.withdraw") : t("room.vote.no"),
          run: vote(false),
        },
      ],
    };
  }

  /** @returns {Notice | false} */
  decided() {
    const { room, showing } = this;
    if (!showing || showing.until < performance.now()) return false;
    const { id, what, by, seat, result, declined_by } = showing.decision;
    const names = {
      by: room.nameOf(by),
      name: room.matchNames[seat ?? 0] ?? "",
      refuser: declined_by && room.nameOf(declined_by),
    };
    return {
      key: `decision-${id}`,
      text: t(`room.asked.${what}`, names),
      detail: t(result === "carried" ? `room.done.${what}` : `room.decision.${result}`, names),
      dismiss: () => {
        this.showing = null;
        room.redraw();
      },
    };
  }
}
