/** Blocking and reporting somebody. The server keeps a blocked person's later lines away. */

import { call } from "../../net/api.js";
import { confirmed, el, openDialog, toast } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";

/** @typedef {import("../room.js").Room} Room */

/** @type {Set<string>} */
const blocked = new Set();
let hasAsked = false;

/** @param {string} user */
export const isBlocked = (user) => blocked.has(user);

/**
 * @param {Room} room
 * @param {string} user
 * @param {string} name
 * @returns {import("../controls.js").Actions}
 */
export function complaints(room, user, name) {
  if (!room.you) return [];
  if (!hasAsked) loadBlocks(room);
  const label = isBlocked(user) ? t("block.undo") : t("block.do");
  return [
    { id: "block", icon: "ban", label, run: () => toggleBlock(room, user, name) },
    { id: "report", icon: "flag", label: t("report.do"), run: () => openReport(room, user, name) },
  ];
}

/** @param {Room} room */
async function loadBlocks(room) {
  hasAsked = true;
  const { answer = [] } = await call("GET", "/api/blocks");
  for (const { id } of answer) blocked.add(id);
  if (answer.length) room.redraw();
}

/**
 * @param {Room} room
 * @param {string} user
 * @param {string} name
 */
async function toggleBlock(room, user, name) {
  const blocks = !isBlocked(user);
  if (blocks && !(await confirmed(t("block.about", { name }), t("block.do")))) return;
  const { refusal } = await call(blocks ? "PUT" : "DELETE", `/api/blocks/${user}`);
  toast(refusal ?? t(blocks ? "block.done" : "block.undone", { name }));
  if (refusal) return;
  if (blocks) blocked.add(user);
  else blocked.delete(user);
  room.redraw();
}

/**
 * @param {Room} room
 * @param {string} user
 * @param {string} name
 */
function openReport(room, user, name) {
  const text = el("textarea", { name: "text", rows: 3, maxlength: 1000 });
  const send = el("button", { class: "button primary", "data-do": "send-report" }, t("report.send"));
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    const { refusal } = await call("POST", "/api/reports", { user, room: room.code, text: text.value });
    send.disabled = false;
    toast(refusal ?? t("report.sent"));
    if (!refusal) dialog.close();
  };
  const field = el(
    "label",
    { class: "field" },
    t("report.what"),
    text,
    el("small", {}, t("report.attached")),
  );
  const dialog = openDialog(
    t("report.title", { name }),
    el("form", { class: "stack", onsubmit }, field, send),
  );
}
