/** The room's talk: lines, quick phrases and nudges. */

import { alertPlayer } from "../../ui/alerts.js";
import { el, iconButton, refill, toast } from "../../ui/dom.js";
import { inTab } from "../../ui/storage.js";
import { hasText, t } from "../../ui/texts.js";
import { nudge } from "../actions.js";
import { controls } from "../controls.js";
import { isNamed } from "../name-form.js";
import { EVERYONE, isMuted, muted, toggleMuted } from "./muting.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {{id: number, user: string, name: string | null, text: string, phrase: string | null, at: string}} Said
 */

const PHRASES = ["hello", "good-luck", "well-played", "thanks", "oops", "one-moment", "one-more", "goodbye"];
const KEPT_LINES = 200;
const NEAR_THE_END = 60;

/** @param {Said} said */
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
    /** @type {Said[]} */
    this.lines = [];
    this.hasHistory = false;
    this.unread = 0;
    this.sending = false;
    /** Called when a quick phrase or a nudge has been sent. */
    this.onQuickWord = () => {};
    this.log = el("div", {
      class: "chat-lines",
      role: "log",
      tabindex: 0,
      "aria-label": t("room.chat.title"),
      "data-empty": t("room.chat.empty"),
    });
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
    // A change of language or of game loads the page again.
    this.input.value = inTab.get("draft") ?? "";
    this.input.oninput = () => inTab.set("draft", this.input.value);
    const phrases = PHRASES.map((phrase) => ({
      id: `say-${phrase}`,
      label: t(`phrase.${phrase}`),
      run: () => this.say({ phrase }).then(this.onQuickWord),
    }));
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.sendDraft();
    };
    this.element = el(
      "div",
      { class: "chat" },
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
    room.listen((frame) => {
      if (frame.type === "nudge") this.nudged(frame.seat, frame.by);
      if (frame.chat) this.restate(frame.chat);
      if (frame.type === "chat") this.hear(/** @type {any} */ (frame));
    });
    room.watch(() => this.draw());
  }

  get isInSight() {
    return this.log.clientWidth > 0;
  }

  /** Call it when the chat has come into sight. */
  catchUp() {
    this.unread = 0;
    this.log.scrollTop = this.log.scrollHeight;
    this.room.redraw();
  }

  /**
   * What was said before the page opened is old, but what was said while the line was down is unread.
   * @private
   * @param {Said[]} lines
   */
  restate(lines) {
    for (const said of lines) this.add(said);
    if (!this.hasHistory) this.unread = 0;
    this.hasHistory = true;
  }

  /**
   * @private
   * @param {Said} said
   */
  hear(said) {
    if (!this.add(said) || this.remark(said.user, wordsOf(said))) return;
    if (!this.isInSight && said.user !== this.room.you) toast(`${said.name}: ${wordsOf(said)}`);
  }

  /**
   * @private
   * @param {Said} said
   * @returns {boolean} whether it is news, and wanted
   */
  add(said) {
    if (this.lines.some(({ id }) => id === said.id)) return false;
    this.lines = [...this.lines, said].slice(-KEPT_LINES);
    if (isMuted(said.user)) return false;
    const { log } = this;
    const isMine = said.user === this.room.you;
    const following = isMine || log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
    log.append(this.lineOf(said));
    if (log.children.length > KEPT_LINES) log.children[0].remove();
    if (following) log.scrollTop = log.scrollHeight;
    if (isMuted(EVERYONE)) return false;
    if (!this.isInSight && !isMine) this.unread += 1;
    return true;
  }

  /**
   * @private
   * @param {Said} said
   */
  lineOf(said) {
    return el(
      "p",
      { "data-mine": said.user === this.room.you },
      el(
        "span",
        { class: "chat-who" },
        el("bdi", {}, this.room.nameOf(said.user, said.name)),
        " ",
        el("time", { datetime: said.at }, timeOf(said.at)),
      ),
      el("bdi", { class: "chat-words" }, wordsOf(said)),
    );
  }

  /** @private */
  draw() {
    const { room } = this;
    refill(this.log, [muted(), room.you, room.facts.names], () =>
      this.lines.filter(({ user }) => !isMuted(user)).map((said) => this.lineOf(said)),
    );
    const nudges = room.turn.waiting.map((seat) => {
      const action = nudge(room, seat);
      const run = () => room.command("nudge", { seat }).then(this.onQuickWord);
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
    if (seat !== room.seat || isMuted(EVERYONE) || isMuted(room.facts.seats[by].user ?? "")) return;
    toast(t("room.nudge.got", { name: room.names[by] }));
    alertPlayer();
  }

  /**
   * @private
   * @param {{text: string} | {phrase: string}} words
   */
  async say(words) {
    return (await isNamed(this.room)) && this.room.command("chat", words);
  }

  /**
   * The draft goes only once it has arrived.
   * @private
   */
  async sendDraft() {
    const { input } = this;
    const text = input.value;
    if (!text.trim() || this.sending) return;
    this.sending = true;
    if ((await this.say({ text })) && input.value.startsWith(text))
      input.value = input.value.slice(text.length);
    inTab.set("draft", input.value);
    this.sending = false;
  }
}
