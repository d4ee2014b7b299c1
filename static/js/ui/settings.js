/** What a person chooses for this browser. Importing the module applies it to the page. */

import { el } from "./dom.js";
import { t } from "./texts.js";

const KEY = "kozyr.settings";
const DEFAULTS = {
  oneTap: false,
  routine: false,
  fourColours: false,
  sound: true,
  vibration: true,
  tabTitle: true,
  indices: "auto",
  theme: "auto",
};
/** @type {Record<string, string[]>} */
const CHOICES = { indices: ["auto", "latin", "cyrillic"], theme: ["auto", "light", "dark"] };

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
    typeof value === "boolean" ? checkbox(name, value) : menu(name, value),
  );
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

/** @param {Record<string, any>} values of which only the known and well-formed are taken */
function apply(values) {
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    const value = values[name];
    const fits = CHOICES[name]?.includes(value) ?? typeof value === typeof usual;
    if (fits) Object.assign(settings, { [name]: value });
  }
  const { theme, indices, fourColours } = settings;
  Object.assign(document.documentElement.dataset, { theme, indices, fourColours });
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
