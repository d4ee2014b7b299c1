/** Starts the replay of a game with deals once its texts are there. Safari 14 has no `await` outside a function. */

import { loadTexts } from "../ui/texts.js";
import { ReplayPage } from "./replay-page.js";
import * as timeline from "./timeline.js";

const { texts = "", surface } = document.body.dataset;

Promise.all([import(`../surfaces/${surface}/index.js`), loadTexts(texts)]).then(([{ createTable }]) => {
  const table = (/** @type {HTMLElement} */ root) =>
    createTable(root, { onMove: async () => null, reviewing: true });
  new ReplayPage(table, timeline).open();
});
