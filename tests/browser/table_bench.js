// Stands in for the room page: it holds the table's questions until the test answers them.
import { changeSettings, settings } from "/static/js/ui/settings.js";
import "/static/js/surfaces/cards/index.js";
import { loadTexts } from "/static/js/ui/texts.js";

const HEADER = 48;
const QUIET = { ...settings, sound: false, autoPass: false };
const root = document.getElementById("table");
Object.assign(root.style, { position: "fixed", inset: `${HEADER}px 0 0` });
document.body.style.background = "var(--bar)";

// Loaded when first used, so that it is not weighed as a part of the table.
const inspector = () => import("./table_inspector.js");
const ask = (question) => new Promise((answer) => bench.asked.push({ question, answer }));

async function loadSurface(surface) {
  const sheet = document.querySelector('link[href*="/surfaces/"]');
  if (!sheet.href.includes(`/${surface}/`)) {
    const next = Object.assign(sheet.cloneNode(), { href: `/static/css/surfaces/${surface}/index.css` });
    await new Promise((onload) => sheet.replaceWith(Object.assign(next, { onload })));
  }
  return import(`/static/js/surfaces/${surface}/index.js`);
}

window.bench = {
  asked: [],
  faults: async () => (await inspector()).faults(),
  /** Undo whatever the last test did to the page. */
  clear() {
    localStorage.removeItem("kozyr.tips");
    sessionStorage.clear();
    changeSettings(QUIET);
    for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  },
  deliver(updates) {
    for (const update of updates) this.table.play(...update);
    this.asked.shift()?.answer(null);
  },
  async inspect(find, positions) {
    return (await inspector()).inspect(this, find, positions);
  },
  async open(language, game, speed, reviewing, teaching, surface = "cards") {
    this.table?.destroy();
    const { createTable } = await loadSurface(surface);
    document.documentElement.lang = language;
    await loadTexts(`/texts/${language}.json?game=${game}`);
    this.asked = [];
    this.dismissals = 0;
    const handlers = { onMove: ask, onWhy: ask, onDismiss: () => this.dismissals++, game: () => teaching && game };
    this.table = createTable(root, { ...handlers, speed: speed ?? Infinity, reviewing });
  },
};
