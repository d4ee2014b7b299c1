/** The panels at the top of the stage that say what holds the room up, and what can be done about it. */

import { el, iconButton, refill, setAttributes, toast } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";
import { pinnedNotice } from "../chat/links.js";
import { controls } from "../controls.js";
import { Overdue } from "../slow/actions.js";
import { EveningCall } from "./evening.js";
import { Forfeits } from "./forfeits.js";
import { HoldUps } from "./hold-ups.js";
import { Seeking } from "./seeking.js";
import { Votes } from "./votes.js";

/**
 * @typedef {import("../room.js").Room} Room
 *
 * @typedef {object} Notice
 * @property {string} key a notice keeps its panel for as long as this stays the same
 * @property {string} text
 * @property {string | false} [detail]
 * @property {string | false} [countdown] changes every second, so it is drawn apart and not announced
 * @property {import("../controls.js").Actions} [actions]
 * @property {() => void} [dismiss] gives the panel a close button
 */

const TICK_MILLIS = 250;

export class Notices {
  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    this.votes = new Votes(room);
    this.seeking = new Seeking(room);
    this.forfeits = new Forfeits(room);
    this.holdUps = new HoldUps(room);
    this.overdue = new Overdue(room);
    this.evening = new EveningCall(room);
    this.element = el("div", { class: "notices", role: "status" });
    /** Holds the vote while a dialog is open, since a modal dialog covers and disables all else. */
    this.overDialog = el("div", { class: "notices over-dialog", role: "status" });
    /** @type {Map<string, NoticePanel>} */
    this.panels = new Map();
    this.timer = 0;
    /** @type {{host: string, owner: string} | null} */
    this.roles = null;
    room.onUpdate(({ change }) => this.announce(change));
    room.watch(() => this.draw());
    new MutationObserver(() => room.info && this.draw()).observe(document.body, { childList: true });
    publishHeight(this.element, "--notices-height");
    publishHeight(this.overDialog, "--vote-height");
  }

  /**
   * Toast the changes that would otherwise not show.
   * @private
   * @param {string | undefined} change
   */
  announce(change) {
    const { room, roles } = this;
    const { host, owner } = room.info;
    const names = { host: room.nameOf(host), owner: room.nameOf(owner) };
    if (roles && change !== "reclaim" && change !== "merge") {
      if (owner !== roles.owner) toast(t("room.done.owner", names));
      else if (host !== roles.host)
        toast(t(host === owner ? "room.done.host" : "room.done.acting-host", names));
    }
    this.roles = { host, owner };
    if (change === "time-back") toast(t("room.done.time-back"));
  }

  /** @private */
  draw() {
    const { room } = this;
    const vote = this.seeking.request() || this.votes.open();
    const all = [
      vote,
      this.evening.notice(),
      adjourned(room),
      standIn(room),
      ...this.forfeits.notices(),
      room.info.slow ? this.overdue.notice() : this.holdUps.notice(),
      this.votes.decided(),
      this.seeking.invitation(),
      pinnedNotice(room),
    ];
    const notices = room.connection.status === "up" ? all.flatMap((notice) => notice || []) : [];
    const dialog = [...document.querySelectorAll("dialog[open]")].pop();
    if (!dialog) this.overDialog.remove();
    else if (this.overDialog.parentElement !== dialog) dialog.append(this.overDialog);

    for (const [key, panel] of this.panels) {
      if (notices.some((notice) => notice.key === key)) continue;
      panel.element.remove();
      this.panels.delete(key);
    }
    for (const notice of notices) {
      const panel = this.panels.get(notice.key) ?? new NoticePanel(notice.key);
      this.panels.set(notice.key, panel);
      const parent = dialog && notice === vote ? this.overDialog : this.element;
      // A new panel goes last, so that no button moves under a finger.
      if (panel.element.parentElement !== parent) parent.append(panel.element);
      panel.draw(notice);
    }
    clearTimeout(this.timer);
    if (notices.length || this.holdUps.isTiming) this.timer = setTimeout(() => this.draw(), TICK_MILLIS);
  }
}

class NoticePanel {
  /** @param {string} key */
  constructor(key) {
    this.words = el("span");
    this.countdown = el("small", { role: "timer", "aria-live": "off" });
    this.buttons = el("div", { class: "buttons" });
    this.close = iconButton("close", t("table.close"), { "data-do": "dismiss" });
    const text = el("p", {}, this.words, this.countdown);
    this.element = el("div", { class: "panel", "data-notice": key }, text, this.buttons, this.close);
  }

  /** @param {Notice} notice */
  draw({ text, detail, countdown, actions = [], dismiss }) {
    refill(this.words, [text, detail], () => [text, detail && el("small", {}, detail)]);
    refill(this.countdown, [countdown], () => [countdown]);
    refill(this.buttons, actions, () => controls(actions));
    this.countdown.hidden = !countdown;
    this.buttons.hidden = !actions.some(Boolean);
    this.close.hidden = !dismiss;
    this.close.onclick = dismiss ?? null;
    setAttributes(this.element, { "data-dismissable": Boolean(dismiss) });
  }
}

/**
 * Keep a CSS variable at an element's height, so that what it would cover can make room.
 * @param {HTMLElement} element
 * @param {string} variable
 */
function publishHeight(element, variable) {
  const publish = () => document.body.style.setProperty(variable, `${element.offsetHeight}px`);
  new ResizeObserver(publish).observe(element);
}

/**
 * @param {Room} room
 * @returns {Notice | false}
 */
function adjourned(room) {
  if (!room.isPlaying || !room.info.adjourned) return false;
  const run = () => room.command({ type: "resume" });
  return {
    key: "adjourned",
    text: t("room.pause.text"),
    detail: t("room.pause.detail"),
    actions: [room.allowed.resume && { id: "resume", look: "primary", label: t("room.pause.resume"), run }],
  };
}

/**
 * @param {Room} room
 * @returns {Notice | false}
 */
function standIn(room) {
  if (!room.allowed.back || !room.info.seats[room.seat ?? -1]?.bot) return false;
  const run = () => room.command({ type: "back" });
  const actions = [{ id: "back", look: "primary", label: t("room.back.do"), run }];
  return { key: "stand-in", text: t("room.back.text"), actions };
}
