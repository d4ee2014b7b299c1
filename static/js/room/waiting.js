/** The room between matches: the invitation, the seats, the rules, and the button that deals. */

import { confirmed, el, refill, toast } from "../dom.js";
import { show, t } from "../texts.js";
import { waysToASeat } from "./actions.js";
import { choose, controls } from "./controls.js";
import { pastLinks, tally } from "./evening.js";
import { drawInvitation } from "./invite.js";
import { nameForm } from "./naming.js";
import { openPeople } from "./people.js";
import { drawSeats } from "./seats.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {import("./controls.js").Actions} Actions
 */

export class WaitingRoom {
  /**
   * @param {Room} room
   * @param {import("./rules.js").Rules} rules
   * @param {() => void} showResult of the last match
   */
  constructor(room, rules, showResult) {
    this.room = room;
    this.rules = rules;
    this.showResult = showResult;
    /** When a quick table starts, on this page's clock. @type {number | null} */
    this.startsAt = null;
    this.ticker = 0;
    this.form = nameForm(room, () => this.takeAnySeat());
    this.title = el("h2");
    this.status = el("p", { class: "waiting-status" });
    this.welcome = el("div", { class: "panel welcome" }, this.form.element);
    this.seats = el("div", { class: "chairs", role: "group", "aria-label": t("room.people.seated") });
    this.next = el("div", { class: "waiting-next" });
    this.invitation = el("div");
    this.houseRules = el("div");
    this.evening = el("section", { class: "panel" });
    /** @type {(title: string, body: HTMLElement) => HTMLElement} */
    const panel = (title, body) => el("section", { class: "panel" }, el("h2", {}, title), body);
    this.invitationPanel = panel(t("room.invite.title"), this.invitation);
    this.element = el(
      "div",
      { class: "waiting", hidden: true },
      el("section", { class: "gathering" }, this.title, this.status, this.welcome, this.seats, this.next),
      el(
        "div",
        { class: "waiting-panels" },
        this.invitationPanel,
        panel(t("room.rules.title"), this.houseRules),
        this.evening,
      ),
    );
    room.listen(({ seq, starts_in }) => {
      if (seq !== undefined)
        this.startsAt = typeof starts_in === "number" ? performance.now() + starts_in : null;
    });
  }

  draw() {
    const { room } = this;
    const { evening, names } = room.facts;
    refill(this.title, this.rules.title, () => [this.rules.title]);
    this.drawStatus();
    this.welcome.hidden = room.you !== null;
    this.invitationPanel.hidden = room.you === null;
    const submit = room.freeSeats.length ? t("room.seat.take") : t("room.name.come-in");
    refill(this.form.submit, submit, () => [submit]);
    drawSeats(this.seats, room);
    this.drawNext();
    drawInvitation(this.invitation, room);
    this.rules.draw(this.houseRules, false);
    /** @type {Actions} */
    const past = [
      room.status === "over" && {
        id: "last-result",
        icon: "flag",
        label: t("room.evening.last"),
        run: this.showResult,
      },
      ...pastLinks(room),
    ];
    this.evening.hidden = !past.some(Boolean);
    refill(this.evening, [evening, names, past], () => [
      el("h2", {}, t("room.evening.title")),
      tally(room),
      el("div", { class: "options" }, ...controls(past, "option")),
    ]);
  }

  /** @private */
  drawStatus() {
    const text = this.statusText();
    refill(this.status, text, () => [text]);
    clearTimeout(this.ticker);
    if (this.room.facts.quick) this.ticker = setTimeout(() => this.drawStatus(), 250);
  }

  /** @private */
  statusText() {
    const { room, startsAt } = this;
    const [host, free] = [room.nameOf(room.facts.host), room.freeSeats.length];
    if (!room.you) return t("room.waiting.invited", { host });
    if (room.facts.quick && startsAt !== null) {
      return t("room.waiting.countdown", {
        seconds: Math.max(0, Math.ceil((startsAt - performance.now()) / 1000)),
      });
    }
    if (room.facts.ended === "broken") return t("room.broken");
    if (free) return room.isHost ? t("room.waiting.fill", { free }) : t("room.waiting.free", { free });
    if (!room.isHost && room.seat === null) return t("room.seat.none-left");
    return room.isHost ? t("room.waiting.ready") : t("room.waiting.for-host", { host });
  }

  /** @private */
  drawNext() {
    const { room } = this;
    const { sides, totals, ended } = room.facts;
    const [isSeated, free] = [room.seat !== null, room.freeSeats.length];
    const goOn = totals ? t("room.waiting.go-on") : t("room.waiting.start");
    const mayRematch = isSeated && (room.status === "over" || ended === "broken");
    /** @type {Actions} */
    const actions = [
      room.you !== null &&
        !isSeated &&
        free > 0 && {
          id: "take-seat",
          look: "gold large",
          label: t("room.seat.take"),
          run: () => this.takeAnySeat(),
        },
      room.isHost &&
        !free && { id: "start", look: "gold large", label: goOn, run: () => this.start("start") },
      !room.isHost &&
        !free &&
        mayRematch && { id: "start", look: "gold large", label: goOn, run: () => this.start("rematch") },
      room.isHost &&
        free > 0 && {
          id: "start-with-bots",
          icon: "bot",
          look: "large",
          label: t("room.waiting.with-bots"),
          run: () => this.start("start"),
        },
    ];
    const watching = room.watching.map(({ id }) => room.nameOf(id));
    /** @type {Actions} */
    const asides = [
      watching.length > 0 && {
        id: "people",
        label: t("room.waiting.watching", { names: watching }),
        run: () => openPeople(room),
      },
      waysToASeat(room).flat().some(Boolean) && {
        id: "my-seat",
        label: t("room.ask.my-seat"),
        run: () => choose(room, t("room.ask.which-seat"), () => waysToASeat(room)),
      },
    ];
    const teams =
      sides.some((side) => side.length > 1) && !free
        ? sides.map((side) => side.map((seat) => room.names[seat]).join(" + "))
        : [];
    const notes = [
      teams.length > 0 && teams.join(` ${t("room.waiting.against")} `),
      !teams.length && sides.some((side) => side.length > 1) && t("room.waiting.partners"),
      totals &&
        t("room.waiting.totals", { totals: sides.map(([seat]) => show(totals[seat], "")).join(" : ") }),
    ];
    refill(this.next, [actions, asides, notes], () => [
      ...notes.map((note) => note && el("p", {}, note)),
      ...controls(actions),
      ...controls(asides, "link"),
    ]);
  }

  /**
   * Others may be asking at the same moment, so a refusal moves on to the next seat.
   * @private
   */
  async takeAnySeat() {
    const { room } = this;
    let refusal = null;
    for (const seat of room.freeSeats) {
      if (room.seat !== null) return;
      const answer = await room.line.ask({ type: "sit", seat });
      refusal = answer.type === "error" ? answer.message : null;
    }
    if (room.seat === null && room.freeSeats.length && refusal) toast(refusal);
  }

  /**
   * @private
   * @param {"start" | "rematch"} type
   */
  async start(type) {
    const { room } = this;
    const away = room.facts.seats.flatMap(({ user }, seat) => (room.isAway(user) ? [room.names[seat]] : []));
    if (
      away.length &&
      !(await confirmed(t("room.waiting.away-sure", { names: away }), t("room.waiting.start")))
    )
      return;
    for (const seat of room.freeSeats) {
      if (room.freeSeats.includes(seat) && !(await room.command("bot", { seat }))) return;
    }
    await room.command(type);
  }
}
