/** Turns a message into a sentence, exactly as app/texts/reader.py does on the server. */

/** @typedef {{id: string} & Record<string, any>} Message */

const PLACEHOLDER = /\{(\w+)(?::(\w+)|\|([^{}]*))?\}/g;
/** @type {Record<string, string>} */
export const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
// Forms are written in this order; a language with fewer uses its last for the rest.
const PLURAL_FORMS = ["one", "few", "many", "other"];

/** @type {Map<string, string>} */
let texts = new Map();
let plurals = new Intl.PluralRules("en");

/**
 * Fetch the catalogue for the page's language, in place of any earlier one.
 * @param {string} url
 */
export async function loadTexts(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  setTexts(await response.json(), document.documentElement.lang || "en");
}

/**
 * @param {Record<string, string>} catalogue
 * @param {string} language
 */
export function setTexts(catalogue, language) {
  texts = new Map(Object.entries(catalogue));
  plurals = new Intl.PluralRules(language);
}

/** @param {string} id */
export const hasText = (id) => texts.has(id);

/**
 * @param {string} id
 * @param {Record<string, any>} [values]
 */
export const t = (id, values = {}) => read({ ...values, id });

/**
 * A stored message whose text is gone reads as its id, so an old sheet still opens.
 * @param {Message} message
 * @param {readonly string[]} [names] by seat
 * @returns {string}
 */
export function read(message, names = []) {
  const text = texts.get(message.id) ?? message.id;
  return text.replace(PLACEHOLDER, (whole, name, style, choices) => {
    if (!(name in message)) return whole;
    if (choices === undefined) return show(message[name], style ?? name, names, name);
    const forms = choices.split("|");
    const form = PLURAL_FORMS.indexOf(plurals.select(Math.abs(message[name])));
    return forms[Math.min(form, forms.length - 1)];
  });
}

/**
 * One value, as a placeholder of this style shows it.
 * @param {any} value
 * @param {string} style
 * @param {readonly string[]} [names]
 * @param {string} [name] the placeholder's own
 * @returns {string}
 */
export function show(value, style, names = [], name = "") {
  if (value?.id !== undefined) return read(value, names);
  /** @type {(itemStyle: string) => string[]} */
  const each = (itemStyle) => Array.from(value, (item) => show(item, itemStyle, names));
  if (style === "name" && (name === "suit" || name === "rank")) return t(`${name}.${value}`);
  switch (style) {
    case "seat":
      return names[value] ?? t("seat.number", { number: value });
    case "suit":
      return SUIT_SIGNS[value];
    case "rank":
      return texts.get(`index.${value}`) ?? String(value);
    case "card":
      return value[0] === "X" ? t(`joker.${value}`) : show(value[0], "rank") + SUIT_SIGNS[value[1]];
    case "cards":
      return each("card").join(" ");
    case "seats":
      return each("seat").join(", ");
    case "list":
      return each("").join(", ");
    case "literals":
      return Array.from(value, (item) => JSON.stringify(item)).join(", ");
    default:
      return typeof value === "number"
        ? String(value).replace("-", "−").replace(".", t("number.point"))
        : String(value);
  }
}
