/** "Rules of this table": the server puts the game's options into words, and the room adds its own. */

import { withSuitSigns } from "../ui/cards.js";
import { duration } from "../ui/clock.js";
import { el, refill } from "../ui/dom.js";
import { t } from "../ui/texts.js";
import { controls, liveDialog } from "./controls.js";
import { fairnessNote } from "./fairness.js";

/**
 * @typedef {import("./room.js").Room} Room
 * @typedef {{title: string, differences: string[], usual: string[]}} Summary
 */

/** @param {string[]} lines */
const list = (lines) => el("ul", {}, ...lines.map((line) => el("li", {}, withSuitSigns(line))));

/** @param {Room} room */
export function ratingRule({ info, freeSeats }) {
  if (!info.rated) return t("room.rules.unrated");
  if (!info.public) return t("room.rules.rated-in-club");
  return t(info.quick && freeSeats.length ? "room.rules.rated-if-full" : "room.rules.rated");
}

/** @param {Room} room */
export function clockRule({ info, isStrict }) {
  const { clock, bank, slow } = info;
  if (slow) {
    const limit = !clock ? "no-limit" : isStrict || info.rated ? "strict" : "friendly";
    return t(`slow.rules.${limit}`, { time: duration(clock ?? 0) });
  }
  if (bank) {
    const { seconds, increment, byoyomi, periods } = bank;
    const sentences = [
      t("room.rules.bank", { time: duration(seconds) }),
      increment && t("room.rules.increment", { time: duration(increment) }),
      byoyomi && periods && t("room.rules.byoyomi", { periods, time: duration(byoyomi) }),
      t("room.rules.bank-out"),
    ];
    return sentences.filter(Boolean).join(" ");
  }
  if (!clock) return t("room.rules.no-clock");
  return t(isStrict ? "room.rules.clock-public" : "room.rules.clock", { time: duration(clock) });
}

/**
 * @param {boolean} allowed
 * @param {boolean} undecided until it is known whether people or bots take the free seats
 */
function hintsRule(allowed, undecided) {
  if (allowed) return t("room.rules.hints");
  return undecided ? t("room.rules.hints-alone") : t("room.rules.no-hints");
}

/** @param {Room} room */
function whoComesIn({ info }) {
  if (info.event?.duplicate) return "duplicate";
  return info.public ? "public" : info.in_club ? "club" : "private";
}

export class Rules {
  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    /** @type {Summary | null} */
    this.summary = null;
    this.address = "";
    room.onUpdate((frame) => frame.room && this.load());
  }

  get title() {
    return this.summary?.title ?? t("name");
  }

  /** @private */
  async load() {
    const { game, seats, options } = this.room.info;
    const query = {
      players: String(seats.length),
      options: JSON.stringify(options),
      lang: document.documentElement.lang,
      invite: this.room.code, // a closed site answers a newcomer only with this
    };
    const address = `/games/${game}/summary?${new URLSearchParams(query)}`;
    if (address === this.address) return;
    this.address = address;
    const summary = await fetch(address)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (address !== this.address) return;
    this.summary = summary;
    if (!summary) this.address = "";
    this.room.redraw();
  }

  /**
   * @param {HTMLElement} element
   * @param {boolean} inFull with the usual rules unfolded
   */
  draw(element, inFull) {
    const { room, summary } = this;
    const { game, code, pace, allows_hints, hints, fairness } = room.info;
    const ofTheRoom = [
      ratingRule(room),
      clockRule(room),
      room.isStrict && !room.info.slow && t("room.rules.away-public"),
      pace !== "normal" && t(`room.rules.pace-${pace}`),
      hintsRule(allows_hints, hints === null && !room.info.public && room.freeSeats.length > 0),
      t(`room.rules.${whoComesIn(room)}`),
    ];
    const mayChange = room.allowed.configure;
    refill(element, [summary, ofTheRoom, mayChange, code, fairness.next, room.isPlaying], () => {
      const differences = summary?.differences ?? [];
      const usual = summary?.usual ?? [];
      const buttons = controls([
        { id: "how-to-play", icon: "book", label: t("room.rules.how"), href: `/games/${game}`, newTab: true },
        mayChange && {
          id: "change-rules",
          label: t("room.rules.change"),
          href: `/games/${game}/new?room=${code}`,
        },
        mayChange && { id: "change-game", label: t("room.rules.other-game"), href: `/?room=${code}#games` },
      ]);
      return [
        el(
          "div",
          { class: "house-rules" },
          el("div", { class: "buttons" }, ...buttons),
          summary &&
            el("h3", {}, differences.length ? t("room.rules.differences") : t("room.rules.as-usual")),
          differences.length > 0 && list(differences),
          usual.length > 0 &&
            el(
              "details",
              { open: inFull },
              el("summary", {}, differences.length ? t("room.rules.the-rest") : t("room.rules.all")),
              list(usual),
            ),
          el("p", { class: "muted small" }, ofTheRoom.filter(Boolean).join(" ")),
          room.info.shuffled && fairnessNote(room),
        ),
      ];
    });
  }

  open() {
    liveDialog(this.room, t("room.rules.title"), (body) => this.draw(body, true));
  }
}
