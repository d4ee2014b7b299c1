/** A visitor becomes a guest by giving a name. */

import { call } from "../net/api.js";
import { el, openDialog, setAttributes } from "../ui/dom.js";
import { t } from "../ui/texts.js";
import { foldedFaces } from "./face-picker.js";

/** @typedef {import("./room.js").Room} Room */

/**
 * @param {Room} room
 * @param {string} name
 * @param {string | null} face
 * @returns {Promise<string | null>} what went wrong, or null once the room knows them
 */
async function createGuest(room, name, face) {
  const { refusal } = await call("POST", "/api/guests", { name, face, invite: room.code });
  if (refusal) return refusal;
  // Reconnect, since the server knows a socket by the cookie that it was opened with.
  room.connection.connect();
  await room.until(() => room.connection.status === "up");
  return room.you ? null : t("room.name.no-cookies");
}

/**
 * @param {Room} room
 * @param {() => void} then called once the room knows them
 */
export function nameForm(room, then) {
  const input = el("input", { name: "name", required: true, autocomplete: "nickname", enterkeyhint: "go" });
  const problem = el("p", { class: "notice error", role: "alert", hidden: true });
  const submit = el("button", { class: "button primary large" }, t("room.name.go-on"));
  /** @type {string | null} */
  let face = null;
  const faces = foldedFaces((chosen) => {
    face = chosen;
  });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const refusal = await createGuest(room, input.value, face);
    submit.disabled = false;
    problem.textContent = refusal;
    problem.hidden = !refusal;
    setAttributes(input, { "aria-invalid": Boolean(refusal) && "true" });
    if (!refusal) then();
  };
  const signIn = el("a", { href: `/account?back=/r/${room.code}` }, t("room.name.sign-in"));
  const element = el(
    "form",
    { class: "naming", onsubmit },
    el("label", { class: "field" }, t("room.name.label"), input),
    faces,
    submit,
    problem,
    el("p", { class: "muted small" }, t("room.name.no-account"), " ", signIn),
  );
  return { element, input, submit };
}

/**
 * Send a command, first asking for a name if the viewer has none.
 * @param {Room} room
 * @param {import("../net/protocol.js").Command} command
 * @param {string} [suggestion]
 */
export async function commandByName(room, command, suggestion = "") {
  return (await isNamed(room, suggestion)) ? room.command(command) : null;
}

/**
 * @param {Room} room
 * @param {string} [suggestion]
 */
export async function isNamed(room, suggestion = "") {
  if (room.you) return true;
  const form = nameForm(room, () => dialog.close());
  const dialog = openDialog(t("room.name.title"), form.element);
  form.input.value = suggestion;
  form.input.focus();
  await dialog.closed;
  return room.you !== null;
}
