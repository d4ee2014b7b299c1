/** The room's page: puts its parts together and connects. */

import { allowSound, markTabTitle } from "../ui/alerts.js";
import { el, fill, refill, setAttributes } from "../ui/dom.js";
import { loadTexts, t } from "../ui/texts.js";
import { Chat } from "./chat/chat.js";
import { controls } from "./controls.js";
import { keepDealsFair } from "./fairness.js";
import { fillHeader } from "./header.js";
import { hintButton } from "./hints.js";
import { openMenu } from "./menu.js";
import { Notices } from "./notices/notices.js";
import { Room } from "./room.js";
import { Rules } from "./rules.js";
import { Sidebar } from "./sidebar.js";
import { tellWhenLooking } from "./slow/looking.js";
import { Stage } from "./stage.js";
import { loadSurface } from "./surface.js";

const RETRY_MILLIS = 2000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{code: string, game: string, surface: string, texts: string, languages: Record<string, string>}} */
const boot = JSON.parse(byId("boot").textContent ?? "");

/** @param {import("./surface.js").CreateSurface} createSurface */
function open(createSurface) {
  const room = new Room(boot.code, showConnection);
  room.onUpdate((frame) => {
    document.body.dataset.seq = String(frame.seq);
    if (!frame.room) return;
    if (location.pathname !== `/r/${room.code}`)
      history.replaceState(null, "", `/r/${room.code}${location.search}`);
    // Reload for another game, which has its own texts and perhaps its own surface.
    if (room.info.game !== boot.game) location.reload();
  });
  keepDealsFair(room);
  tellWhenLooking(room);
  const rules = new Rules(room);
  const stage = new Stage(room, rules, createSurface);
  const notices = new Notices(room);
  const chat = new Chat(room, (user, text) => stage.remark(user, text));
  const sidebar = new Sidebar(room, chat);
  fillHeader(byId("bar"), room, sidebar, hintButton(room, stage.table), () =>
    openMenu(room, rules, boot.languages),
  );
  stage.element.prepend(notices.element);
  fill(byId("main"), stage.element);
  byId("main").after(sidebar.element);
  // A card that is dragged makes no click.
  for (const gesture of ["click", "pointerup", "keydown"])
    document.addEventListener(gesture, allowSound, true);
  if (navigator.userActivation?.hasBeenActive) allowSound();
  room.connection.connect();
}

/** @param {import("../net/connection.js").Status} status */
function showConnection(status) {
  setAttributes(document.body, { "data-line": status });
  const isRetrying = ["dialling", "down", "limited"].includes(status);
  refill(byId("line"), status, () => [isRetrying && el("p", {}, t(`room.line.${status}`))]);
  // After a reload, the server's own page says that there is no such room, or that it is closed.
  if (status === "gone") location.reload();
  if (status === "removed" || status === "players-only") showShutOut(status);
}

/** @param {"removed" | "players-only"} why */
function showShutOut(why) {
  const texts = why === "removed" ? "room.removed" : "room.shut-out";
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  markTabTitle(false);
  const title = el("h2", { tabindex: -1 }, t(`${texts}.title`));
  const buttons = controls([
    { id: "home", look: "primary", label: t("room.menu.home"), href: "/" },
    { id: "retry", label: t("room.removed.retry"), run: () => location.reload() },
  ]);
  const panel = el(
    "section",
    { class: "panel" },
    title,
    el("p", {}, t(`${texts}.detail`)),
    el("div", { class: "buttons" }, ...buttons),
  );
  fill(byId("main"), el("div", { class: "result removed" }, panel));
  title.focus();
}

/** @returns {Promise<void>} */
const loadTextsUntilDone = () =>
  loadTexts(boot.texts).catch(() =>
    new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS)).then(loadTextsUntilDone),
  );

Promise.all([loadSurface(boot.surface), loadTextsUntilDone()]).then(([createSurface]) => open(createSurface));
