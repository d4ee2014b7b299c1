/** At a club's own table: tells the club that its reader is here, and calls them to their table at an evening. */

import { inTab } from "../../ui/storage.js";
import { t } from "../../ui/texts.js";

/** @typedef {import("../room.js").Room} Room */

const ASK_EVERY_MILLIS = 5000;

export class EveningCall {
  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    /** @type {string | null} */
    this.table = null;
    room.until(() => room.info.in_club && !room.info.event).then(() => this.ask());
  }

  /** @returns {import("./notices.js").Notice | false} */
  notice() {
    if (!this.table) return false;
    const actions = [{ id: "evening", look: "primary", label: t("room.event.go"), href: `/r/${this.table}` }];
    return { key: "evening", text: t("room.event.called"), actions };
  }

  /** @private */
  async ask() {
    const { room } = this;
    const response = await fetch(`/parts/rooms/${room.code}/evening`).catch(() => null);
    if (response?.status === 404) return;
    const table = response?.ok ? (await response.json().catch(() => ({}))).table : this.table;
    // Nobody is pulled out of a match, or sent back to a table that they have come from.
    const isFree = !(room.isPlaying && room.seat !== null);
    if (table && isFree && table !== inTab.get("event-table")) return location.assign(`/r/${table}`);
    if (table !== this.table) {
      this.table = table;
      room.redraw();
    }
    setTimeout(() => this.ask(), ASK_EVERY_MILLIS);
  }
}
