/** Sounds, vibration, the tab's title and the wake lock. A browser that lacks one does without. */

import { settings } from "./settings.js";
import { t } from "./texts.js";

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only after a touch or a key, so call this from one. */
export function allowSound() {
  const Context = window.AudioContext ?? /** @type {any} */ (window).webkitAudioContext;
  if (!settings.sound || !Context) return;
  audio ??= new Context();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * @param {AudioContext} context
 * @param {AudioNode} source
 * @param {number} volume
 * @param {number} start
 * @param {number} seconds
 */
function fadeOut(context, source, volume, start, seconds) {
  const gain = context.createGain();
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
  source.connect(gain).connect(context.destination);
}

/**
 * @typedef {{wave: OscillatorType, at: number, pitch: number, seconds: number, bend?: number}} Note
 *   `bend` is the pitch to which it slides
 */

/** @param {Note[]} notes */
export function playTune(notes) {
  if (!settings.sound || audio?.state !== "running") return;
  for (const { wave, at, pitch, seconds, bend } of notes) {
    const start = audio.currentTime + at;
    const tone = audio.createOscillator();
    tone.type = wave;
    tone.frequency.setValueAtTime(pitch, start);
    if (bend) tone.frequency.exponentialRampToValueAtTime(bend, start + seconds);
    // The bright waves sound far louder than the soft ones.
    fadeOut(audio, tone, wave === "sine" || wave === "triangle" ? 0.07 : 0.035, start, seconds);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

/** @param {...number} pitches in hertz, one after another */
export const chime = (...pitches) =>
  playTune(pitches.map((pitch, index) => ({ wave: "sine", at: index * 0.11, pitch, seconds: 0.4 })));

/** A card on cloth: a short burst of filtered noise. */
export function rustle() {
  if (!settings.sound || audio?.state !== "running") return;
  const noise = audio.createBufferSource();
  noise.buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  const samples = noise.buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index += 1) samples[index] = Math.random() * 2 - 1;
  const filter = audio.createBiquadFilter();
  filter.type = "bandpass";
  filter.frequency.value = 1500 + Math.random() * 700;
  fadeOut(audio, noise.connect(filter), 0.16, audio.currentTime, 0.09);
  noise.start();
}

/** A chime and a vibration, for when the viewer is wanted. */
export function alertPlayer() {
  chime(659, 880);
  vibrate();
}

export function vibrate() {
  // Before the first touch a browser refuses to vibrate, and complains.
  if (settings.vibration && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(40);
}

const tab = { title: document.title, myTurn: false };

/** @param {Partial<typeof tab>} changes */
function updateTab(changes) {
  const { title, myTurn } = Object.assign(tab, changes);
  const text = myTurn && settings.tabTitle ? `● ${t("table.your-turn")} · ${title}` : title;
  if (text !== document.title) document.title = text;
}

/** @param {string} title */
export const setTabTitle = (title) => updateTab({ title });

/** @param {boolean} myTurn */
export const markTabTitle = (myTurn) => updateTab({ myTurn });

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/**
 * A browser lets go of the lock when the tab is hidden, so call this again when it is shown.
 * @param {boolean} wanted
 */
export function setWakeLock(wanted) {
  if (wanted && !document.hidden) lock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
