// Stands in for the room page: it holds the table's questions until the test answers them.
import { createTable } from "/static/js/table/index.js";
import { loadTexts } from "/static/js/texts.js";

const HEADER = 48;
const root = document.getElementById("table");
Object.assign(root.style, { position: "fixed", inset: `${HEADER}px 0 0` });
document.body.style.background = "var(--bar)";

const ask = (question) => new Promise((answer) => bench.asked.push({ question, answer }));

window.bench = {
  asked: [],
  async open(language, game, speed) {
    document.documentElement.lang = language;
    await loadTexts(`/texts/${language}.json?game=${game}`);
    this.table?.destroy();
    this.asked = [];
    this.table = createTable(root, { onMove: ask, onWhy: ask, speed: speed ?? Infinity });
  },
};
