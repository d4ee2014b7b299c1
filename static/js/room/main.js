/** The room's page: puts its parts together and opens the line. */

import { allowSound } from "../ui/alerts.js";
import { el, fill, refill, setAttributes } from "../ui/dom.js";
import { loadTexts, t } from "../ui/texts.js";
import { Chat } from "./chat/chat.js";
import { keepDealsFair } from "./fairness.js";
import { fillHeader } from "./header.js";
import { hintButton } from "./hints.js";
import { openMenu } from "./menu.js";
import { Notices } from "./notices/notices.js";
import { Room } from "./room.js";
import { Rules } from "./rules.js";
import { Sidebar } from "./sidebar.js";
import { Stage } from "./stage.js";
import { loadSurface } from "./surface.js";

const RETRY_MILLIS = 2000;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{code: string, game: string, surface: string, texts: string, languages: Record<string, string>}} */
const boot = JSON.parse(part("boot").textContent ?? "");

/** @param {import("./surface.js").CreateSurface} createSurface */
function open(createSurface) {
  const room = new Room(boot.code, showCondition);
  room.listen((frame) => {
    if ("seq" in frame) document.body.dataset.seq = frame.seq;
    if (!frame.room) return;
    if (location.pathname !== `/r/${room.code}`)
      history.replaceState(null, "", `/r/${room.code}${location.search}`);
    // Another game has other texts, and the page another title.
    if (room.facts.game !== boot.game) location.reload();
  });
  keepDealsFair(room);
  const rules = new Rules(room);
  const stage = new Stage(room, rules, createSurface);
  const notices = new Notices(room);
  const chat = new Chat(room, (user, text) => stage.remark(user, text));
  const side = new Sidebar(room, chat);
  fillHeader(part("bar"), room, side, hintButton(room, stage.table), () =>
    openMenu(room, rules, boot.languages),
  );
  stage.element.prepend(notices.element);
  fill(part("main"), stage.element);
  part("main").after(side.element);
  document.addEventListener("click", allowSound);
  room.connection.dial();
}

/** @param {import("../net/connection.js").Condition} condition */
function showCondition(condition) {
  setAttributes(document.body, { "data-line": condition });
  refill(part("line"), condition, () => [
    condition !== "up" && condition !== "gone" && el("p", {}, t(`room.line.${condition}`)),
  ]);
  // The server's page for this address says that there is no such room.
  if (condition === "gone") location.reload();
}

/** @returns {Promise<void>} */
const loadTextsUntilDone = () =>
  loadTexts(boot.texts).catch(() =>
    new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS)).then(loadTextsUntilDone),
  );

Promise.all([loadSurface(boot.surface), loadTextsUntilDone()]).then(([createSurface]) => open(createSurface));
