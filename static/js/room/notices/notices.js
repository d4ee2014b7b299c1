/** The card at the top of the table that says what holds the room up, and what can be done about it. */

import { alertPlayer } from "../../ui/alerts.js";
import { el, refill, setAttributes, toast } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";
import { abandon, adjourn, nudge, standIn } from "../actions.js";
import { choose, controls } from "../controls.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../../net/connection.js").Frame} Frame
 * @typedef {{kind: string, text: string, detail?: string, actions: import("../controls.js").Actions}} Notice
 */

/** How long the table waits for somebody before the others are offered a choice. A reload takes less. */
const GRACE_MILLIS = { away: 4000, here: 40000 };
/** The changes that everybody is told of, since they may not show on the table. */
const ANNOUNCED = ["takeback", "decline", "substitute", "reclaim", "host"];

export class Notices {
  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    this.element = el("div", { class: "notices", role: "status" });
    /** When each hold-up is worth a notice; never, once the viewer has chosen to wait. @type {Map<string, number>} */
    this.holdUps = new Map();
    this.timer = 0;
    /** @type {number | undefined} */
    this.asked = undefined;
    room.listen((frame) => this.hear(frame));
    room.watch(() => this.draw());
  }

  /**
   * @private
   * @param {Frame} frame
   */
  hear(frame) {
    const { room } = this;
    const { proposal, host } = room.facts;
    if (frame.change === "move") this.holdUps.clear();
    if (ANNOUNCED.includes(frame.change)) toast(t(`room.done.${frame.change}`, { host: room.nameOf(host) }));
    if (proposal?.id !== this.asked && proposal?.voters.includes(room.you ?? "")) alertPlayer();
    this.asked = proposal?.id;
  }

  /** @private */
  draw() {
    const holdUp = this.holdUp();
    const notice =
      this.room.connection.condition === "up" &&
      (this.question() || this.pause() || this.standIn() || holdUp);
    setAttributes(this.element, { "data-notice": notice ? notice.kind : null });
    refill(this.element, notice, () => [
      notice &&
        el(
          "div",
          { class: "panel" },
          el("p", {}, notice.text, notice.detail && el("small", {}, notice.detail)),
          notice.actions.some(Boolean) && el("div", { class: "buttons" }, ...controls(notice.actions)),
        ),
    ]);
  }

  /**
   * @private
   * @returns {Notice | false}
   */
  question() {
    const { room } = this;
    const { proposal, seats } = room.facts;
    if (!proposal) return false;
    const { id, what, by, seat, voters, agreed } = proposal;
    const missing = voters.filter((user) => !agreed.includes(user));
    const owner = seat === null ? null : seats[seat].user;
    const isAsked = missing.includes(room.you ?? "");
    const mayObject = by === room.you || room.seat !== null || room.isHost;
    const kind = what === "bot" && owner === by ? "bot-own" : what;
    /** @param {boolean} agree */
    const vote = (agree) => () => room.command("vote", { id, agree });
    const no = by === room.you ? t("room.vote.withdraw") : t("room.vote.no");
    return {
      kind: `question-${id}`,
      text: t(`room.vote.${kind}`, { by: room.nameOf(by), name: room.names[seat ?? 0] }),
      detail: isAsked
        ? what === "reclaim"
          ? t("room.vote.make-sure")
          : undefined
        : t("room.vote.waiting", { names: missing.map((user) => room.nameOf(user)) }),
      actions: [
        isAsked && { id: "agree", look: "primary", label: t("room.vote.yes"), run: vote(true) },
        mayObject && { id: "decline", label: no, run: vote(false) },
      ],
    };
  }

  /**
   * @private
   * @returns {Notice | false}
   */
  pause() {
    const { room } = this;
    const resume = {
      id: "resume",
      look: "primary",
      label: t("room.pause.resume"),
      run: () => room.command("resume"),
    };
    const text = t("room.pause.text");
    return (
      room.isPlaying &&
      room.facts.adjourned && {
        kind: "adjourned",
        text,
        detail: t("room.pause.detail"),
        actions: [room.isPlayer && resume],
      }
    );
  }

  /**
   * @private
   * @returns {Notice | false}
   */
  standIn() {
    const { room } = this;
    if (!room.isPlayer || !room.facts.seats[room.seat ?? 0].bot) return false;
    const back = { id: "back", look: "primary", label: t("room.back.do"), run: () => room.command("back") };
    return { kind: "stand-in", text: t("room.back.text"), actions: [back] };
  }

  /**
   * Somebody for whom the table has been waiting too long. A clock, where there is one, sees to that itself.
   * @private
   * @returns {Notice | false}
   */
  holdUp() {
    const { room } = this;
    const { seats, clock } = room.facts;
    const now = performance.now();
    const waited = room.isPlayer && !room.turn.moment ? room.turn.waiting : [];
    const holdUps = waited.flatMap((seat) => {
      const away = room.isAway(seats[seat].user);
      if (seat === room.seat || seats[seat].bot || (!away && (clock || waited.includes(room.seat ?? -1))))
        return [];
      const key = `${seat} ${away}`;
      return { seat, away, key, due: this.holdUps.get(key) ?? now + GRACE_MILLIS[away ? "away" : "here"] };
    });
    this.holdUps = new Map(holdUps.map(({ key, due }) => [key, due]));
    const [first] = holdUps.sort((one, other) => one.due - other.due);
    clearTimeout(this.timer);
    if (!first || first.due === Number.POSITIVE_INFINITY) return false;
    if (first.due > now) {
      this.timer = setTimeout(() => this.draw(), first.due - now);
      return false;
    }
    const { seat, away, key } = first;
    const name = room.names[seat];
    const wait = () => {
      this.holdUps.set(key, Number.POSITIVE_INFINITY);
      this.draw();
    };
    const more = () =>
      choose(room, t("room.hold-up.what-now"), () => [[standIn(room, seat), adjourn(room), abandon(room)]]);
    return {
      kind: away ? "away" : "slow",
      text: away ? t("room.hold-up.away", { name }) : t("room.hold-up.slow", { name }),
      detail: away && room.watching.length ? t("room.hold-up.substitute") : undefined,
      actions: [
        { id: "wait", label: t("room.hold-up.wait"), run: wait },
        away ? standIn(room, seat) : nudge(room, seat),
        { id: "more", label: t("room.hold-up.more"), run: more },
      ],
    };
  }
}
