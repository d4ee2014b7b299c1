/** What a person chooses for mahjong tables in this browser. */

import { inBrowser } from "../../ui/storage.js";

const DEFAULTS = { autoWin: false, autoDiscard: true, waits: true, numbers: true };

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...inBrowser.get("tiles") };

/** @param {Partial<typeof DEFAULTS>} changes */
export function changePreferences(changes) {
  inBrowser.set("tiles", Object.assign(preferences, changes));
}
