/** The chat: messages, quick phrases and nudges. */

import { alertPlayer } from "../../ui/alerts.js";
import { el, iconButton, refill, toast } from "../../ui/dom.js";
import { inTab } from "../../ui/storage.js";
import { hasText, t } from "../../ui/texts.js";
import { nudge, personActions } from "../actions.js";
import { choose, controls } from "../controls.js";
import { isNamed } from "../name-form.js";
import { isBlocked } from "./complaints.js";
import { drawPinned, withLinks } from "./links.js";
import { EVERYONE, isMuted, muted, toggleMuted } from "./muting.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../../net/protocol.js").ChatFrame} ChatLine
 */

const PHRASES = ["hello", "good-luck", "well-played", "thanks", "oops", "one-moment", "one-more", "goodbye"];
const KEPT_LINES = 200;
const HISTORY_LINES = 50;
const NEAR_THE_END = 60;

/** @param {ChatLine} line */
const wordsOf = ({ text, phrase }) => (hasText(`phrase.${phrase}`) ? t(`phrase.${phrase}`) : text);

/** @param {string} at */
function timeOf(at) {
  const date = new Date(at);
  const day = date.toDateString() === new Date().toDateString() ? {} : { day: "numeric", month: "short" };
  const format = /** @type {Intl.DateTimeFormatOptions} */ ({
    hour: "2-digit",
    minute: "2-digit",
    hour12: false,
    ...day,
  });
  return date.toLocaleString(document.documentElement.lang, format);
}

export class Chat {
  /**
   * @param {Room} room
   * @param {(user: string, text: string) => boolean} remark shows a line at a seat, if it can
   */
  constructor(room, remark) {
    this.room = room;
    this.remark = remark;
    /** @type {ChatLine[]} */
    this.lines = [];
    this.hasHistory = false;
    this.removals = 0;
    this.unread = 0;
    this.sending = false;
    /** Called when a quick phrase or a nudge has been sent. */
    this.onQuickSend = () => {};
    this.log = el("div", {
      class: "chat-lines",
      role: "log",
      tabindex: 0,
      "aria-label": t("room.chat.title"),
      "data-empty": t("room.chat.empty"),
    });
    this.pinned = el("div", { class: "chat-pinned", hidden: true });
    this.nudges = el("span", { class: "chat-nudges" });
    this.mute = el("span");
    this.input = el("input", {
      class: "input",
      name: "text",
      maxlength: 500,
      autocomplete: "off",
      enterkeyhint: "send",
      placeholder: t("room.chat.write"),
      "aria-label": t("room.chat.write"),
    });
    // Keep the draft in the tab, since a change of language or of game reloads the page.
    this.input.value = inTab.get("draft") ?? "";
    this.input.oninput = () => inTab.set("draft", this.input.value);
    const phrases = PHRASES.map((phrase) => ({
      id: `send-${phrase}`,
      label: t(`phrase.${phrase}`),
      run: () => this.send({ phrase }).then((sent) => sent && this.onQuickSend()),
    }));
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.sendDraft();
    };
    this.element = el(
      "div",
      { class: "chat" },
      this.pinned,
      this.log,
      el("div", { class: "chat-phrases" }, this.nudges, ...controls(phrases, "chip")),
      el(
        "form",
        { onsubmit },
        this.mute,
        this.input,
        iconButton("send", t("room.chat.send"), { type: "submit" }),
      ),
    );
    room.onFrame((frame) => {
      if (frame.type === "nudge") this.nudged(frame.seat, frame.by);
      if (frame.type === "state" && frame.chat) this.addHistory(frame.chat);
      if (frame.type === "chat") this.receive(frame);
      if (frame.type === "chat-removed") this.keepOnly(({ user }) => user !== frame.user);
    });
    room.watch(() => this.draw());
  }

  get isVisible() {
    return this.log.clientWidth > 0;
  }

  /** Call it when the chat becomes visible. */
  markRead() {
    this.unread = 0;
    this.log.scrollTop = this.log.scrollHeight;
    this.room.redraw();
  }

  /**
   * Messages from before the page opened count as read, but those missed during a disconnection do not.
   * @private
   * @param {ChatLine[]} lines
   */
  addHistory(lines) {
    // A line may have been removed meanwhile. Only one from before a full history cannot be checked.
    const oldest = lines.length < HISTORY_LINES ? 0 : lines[0].id;
    this.keepOnly(({ id }) => id < oldest || lines.some((line) => line.id === id));
    for (const line of lines) this.add(line);
    if (!this.hasHistory) this.unread = 0;
    this.hasHistory = true;
  }

  /**
   * @private
   * @param {(line: ChatLine) => boolean} stays
   */
  keepOnly(stays) {
    const kept = this.lines.filter(stays);
    this.removals += this.lines.length - kept.length;
    this.lines = kept;
    this.unread = Math.min(this.unread, kept.length);
  }

  /**
   * @private
   * @param {ChatLine} line
   */
  receive(line) {
    if (!this.add(line) || this.remark(line.user, wordsOf(line))) return;
    if (!this.isVisible && line.user !== this.room.you)
      toast(`${this.room.nameOf(line.user, line.name)}: ${wordsOf(line)}`);
  }

  /**
   * @private
   * @param {ChatLine} line
   * @returns {boolean} whether it is new and not muted
   */
  add(line) {
    if (this.lines.some(({ id }) => id === line.id)) return false;
    this.lines = [...this.lines, line].slice(-KEPT_LINES);
    if (isMuted(line.user)) return false;
    const { log } = this;
    const isMine = line.user === this.room.you;
    const following = isMine || log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
    log.append(this.lineOf(line));
    if (log.children.length > KEPT_LINES) log.children[0].remove();
    if (following) log.scrollTop = log.scrollHeight;
    if (isMuted(EVERYONE)) return false;
    if (!this.isVisible && !isMine) this.unread += 1;
    return true;
  }

  /**
   * @private
   * @param {ChatLine} line
   */
  lineOf(line) {
    const { room } = this;
    const name = room.nameOf(line.user, line.name);
    const isMine = line.user === room.you;
    // Somebody who has left is in no list, but can still be blocked or reported from here.
    const onclick = () => choose(room, name, () => [personActions(room, line.user, name)]);
    return el(
      "p",
      { "data-mine": isMine },
      el(
        "span",
        { class: "chat-who" },
        el(isMine ? "span" : "button", isMine ? {} : { type: "button", onclick }, el("bdi", {}, name)),
        " ",
        el("time", { datetime: line.at }, timeOf(line.at)),
      ),
      el(
        "bdi",
        { class: "chat-words" },
        ...(this.room.info.public ? [wordsOf(line)] : withLinks(wordsOf(line))),
      ),
    );
  }

  /** @private */
  draw() {
    const { room } = this;
    drawPinned(this.pinned, room);
    this.keepOnly(({ user }) => !isBlocked(user));
    refill(this.log, [this.removals, muted(), room.you, room.info.public, room.info.names], () =>
      this.lines.filter(({ user }) => !isMuted(user)).map((line) => this.lineOf(line)),
    );
    // Who is slow to answer a discard may have a call, so is named only once that has become a hold-up.
    const waited = room.turn.answering && !room.info.slow ? [] : room.turn.waiting;
    const nudges = waited.map((seat) => {
      const action = nudge(room, seat);
      const run = () => room.command({ type: "nudge", seat }).then((sent) => sent && this.onQuickSend());
      return (
        action && {
          ...action,
          id: `nudge-${seat}`,
          label: t("room.nudge.somebody", { name: room.names[seat] }),
          run,
        }
      );
    });
    refill(this.nudges, nudges, () => controls(nudges, "chip"));
    const quiet = isMuted(EVERYONE);
    refill(this.mute, quiet, () => [
      iconButton(quiet ? "muted" : "bell", t("room.chat.mute"), {
        "data-do": "mute-all",
        "aria-pressed": String(quiet),
        onclick: () => toggleMuted(room, EVERYONE),
      }),
    ]);
  }

  /**
   * @private
   * @param {number} seat
   * @param {number} by
   */
  nudged(seat, by) {
    const { room } = this;
    if (by === room.seat) toast(t("room.nudge.sent", { name: room.names[seat] }));
    if (seat !== room.seat || isMuted(EVERYONE) || isMuted(room.info.seats[by].user ?? "")) return;
    toast(t("room.nudge.got", { name: room.names[by] }));
    alertPlayer();
  }

  /**
   * @private
   * @param {{text: string} | {phrase: string}} words
   */
  async send(words) {
    return (await isNamed(this.room)) && this.room.command({ type: "chat", ...words });
  }

  /**
   * Clear the input only once the server has echoed the message, so that a refused or lost one can be sent again.
   * @private
   */
  async sendDraft() {
    const { input } = this;
    const text = input.value;
    if (!text.trim() || this.sending) return;
    this.sending = true;
    if ((await this.send({ text })) && input.value.startsWith(text))
      input.value = input.value.slice(text.length);
    inTab.set("draft", input.value);
    this.sending = false;
  }
}
