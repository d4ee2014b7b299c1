/** What a person chooses for this browser. Importing the module applies it to the page. */

import { el } from "./dom.js";
import { swatches } from "./swatches.js";
import { t } from "./texts.js";

const KEY = "kozyr.settings";
// On a screen narrower than this a hand's cards are too small for the classic deck's indices.
const CLASSIC_FROM = 380;
const DEFAULTS = {
  deck: Math.min(screen.width, screen.height) < CLASSIC_FROM ? "large" : "classic",
  back: "red",
  cloth: "green",
  oneTap: false,
  autoPass: true,
  routine: false,
  fourColours: false,
  sound: true,
  vibration: true,
  tabTitle: true,
  indices: "auto",
  theme: "auto",
};
/** @type {Record<string, string[]>} */
const CHOICES = {
  deck: ["classic", "large"],
  back: ["red", "satin", "berries", "stitch", "night"],
  cloth: ["green", "teal", "blue", "wine", "walnut", "slate"],
  indices: ["auto", "latin", "cyrillic"],
  theme: ["auto", "light", "dark"],
};
/** The settings that are chosen by sight, each with its picture of a value. @type {Record<string, (value: string) => Node>} */
const PICTURES = {
  deck: deckPicture,
  back: (back) => el("span", { class: "card", "data-back": back }),
  cloth: (cloth) => el("span", { "data-cloth": cloth }),
};

/** A surface that has no cards hides the other settings. */
const FOR_ANY_GAME = ["cloth", "sound", "vibration", "tabTitle", "theme"];

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Readonly<Settings>} */
export const settings = { ...DEFAULTS };

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  apply(changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {
    // Where storage is forbidden, the choice lasts as long as the page.
  }
}

/** A form with every setting, each saved as it is changed. */
export function settingsForm() {
  const controls = Object.entries(settings).map(([name, value]) =>
    typeof value === "boolean" ? checkbox(name, value) : (name in PICTURES ? gallery : menu)(name, value),
  );
  for (const [at, name] of Object.keys(settings).entries())
    if (!FOR_ANY_GAME.includes(name)) controls[at].dataset.for = "cards";
  return el("div", { class: "settings" }, ...controls);
}

/**
 * @param {string} name
 * @param {boolean} checked
 */
function checkbox(name, checked) {
  const input = el("input", { type: "checkbox", name, checked });
  input.onchange = () => changeSettings({ [name]: input.checked });
  return el("label", { class: "check" }, input, t(`setting.${name}.label`));
}

/**
 * @param {string} name
 * @param {string} chosen
 */
function menu(name, chosen) {
  const options = CHOICES[name].map((value) =>
    el("option", { value, selected: value === chosen }, t(`setting.${name}.${value}`)),
  );
  const select = el("select", { name }, ...options);
  select.onchange = () => changeSettings({ [name]: select.value });
  return el("label", { class: "field" }, t(`setting.${name}.label`), select);
}

/**
 * @param {string} name
 * @param {string} chosen
 */
function gallery(name, chosen) {
  const options = CHOICES[name].map((value) => ({
    value,
    label: t(`setting.${name}.${value}`),
    picture: PICTURES[name](value),
  }));
  return swatches(name, t(`setting.${name}.label`), options, chosen, (value) =>
    changeSettings({ [name]: value }),
  );
}

/** @param {string} deck */
function deckPicture(deck) {
  const kind = deck === "large" ? "card large-index" : "card";
  const cards = ["7S", "KC", "QH"].map((face) => el("span", { class: kind, "data-card": face }));
  const picture = new DocumentFragment();
  picture.append(el("span", { "data-deck": deck }, ...cards), t(`setting.deck.${deck}`));
  return picture;
}

/** @param {Record<string, any>} values of which only the known and well-formed are taken */
function apply(values) {
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    const value = values[name];
    const fits = CHOICES[name]?.includes(value) ?? typeof value === typeof usual;
    if (fits) Object.assign(settings, { [name]: value });
  }
  const { theme, indices, fourColours, deck, back, cloth } = settings;
  Object.assign(document.documentElement.dataset, { theme, indices, fourColours, deck, back, cloth });
}

function load() {
  try {
    apply(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    apply({});
  }
}

load();
addEventListener("storage", load);
