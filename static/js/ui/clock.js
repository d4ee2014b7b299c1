/** Clocks and lengths of time, in figures and in words. */

import { t } from "./texts.js";

/** @type {[string, number][]} */
const UNITS = [
  ["days", 86400],
  ["hours", 3600],
  ["minutes", 60],
];

/**
 * "4:05", or "1:04:05". It rounds up, so that it shows 0:00 only when the time has run out.
 * @param {number} millis
 */
export function clockFace(millis) {
  const all = Math.max(0, Math.ceil(millis / 1000));
  const [hours, minutes, seconds] = [Math.floor(all / 3600), Math.floor(all / 60) % 60, all % 60];
  const parts = hours ? [hours, minutes, seconds] : [minutes, seconds];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/**
 * "45 seconds", "5 minutes": in the largest unit that gives a whole number above one.
 * @param {number} seconds
 */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds > size && seconds % size === 0) ?? ["seconds", 1];
  return t(`clock.${unit}`, { count: seconds / size });
}

/**
 * "2 days", "30 hours", "5 minutes": rounded down, so that nobody counts on time that they do not have.
 * @param {number} millis
 */
export function roughly(millis) {
  const seconds = millis / 1000 + 60; // three days are still three a moment after they were given
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? ["minutes", 60];
  return t(`clock.${unit}`, { count: Math.floor(seconds / size) });
}

/**
 * What a seat's bank shows: its main time, and after that the time left in its present byo-yomi period.
 * @param {import("../net/turn.js").Turn} turn
 * @param {number} seat
 * @param {number} age milliseconds since the turn arrived
 * @returns {{millis: number, periods: number, running: boolean} | null} `periods` is 0 during the main time
 */
export function readBank({ banks, deadlines, byoyomi = 0 }, seat, age) {
  const bank = banks?.[seat];
  if (!bank) return null;
  const [period, deadline] = [byoyomi * 1000, deadlines?.[seat]];
  const overtime = bank.periods * period;
  // A deadline includes the pause in which the last move is shown, and no time is spent during that.
  const left = Math.max(0, Math.min(bank.millis + overtime, (deadline ?? Number.POSITIVE_INFINITY) - age));
  const running = deadline !== undefined;
  if (left > overtime || !left) return { millis: Math.max(0, left - overtime), periods: 0, running };
  const periods = Math.ceil(left / period);
  return { millis: left - (periods - 1) * period, periods, running };
}
