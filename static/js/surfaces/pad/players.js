/** Putting right who plays: a misspelt name, or a member in place of a plain name. */

import { el, openDialog } from "../../ui/dom.js";
import { t } from "../../ui/texts.js";

/** @param {import("./line.js").Line} line */
export function openPlayers(line) {
  const { players, members } = line.pad;
  const known = [...players, ...Object.entries(members).map(([user, name]) => ({ user, name }))];
  const fields = players.map(({ name }, seat) => {
    const label = t("pad.player", { number: seat + 1 });
    return el("input", {
      class: "input",
      value: name,
      list: "members",
      maxlength: 40,
      required: true,
      "aria-label": label,
    });
  });
  const refusal = el("p", { class: "notice error", role: "alert", hidden: true });

  /** @param {HTMLInputElement} field */
  const playerIn = ({ value }) => {
    const user = known.find((one) => one.user && one.name.toLowerCase() === value.trim().toLowerCase())?.user;
    return user ? { user } : value;
  };
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const answer = await line.request("PUT", "/players", { players: fields.map(playerIn) });
    if (answer?.body) return dialog.close();
    refusal.textContent = answer?.refusal ?? t("pad.no-line");
    refusal.hidden = false;
  };
  const list = el(
    "datalist",
    { id: "members" },
    ...Object.values(members).map((value) => el("option", { value })),
  );
  const save = el("button", { class: "button primary" }, t("pad.do.save"));
  const dialog = openDialog(
    t("pad.do.players"),
    el("form", { class: "stack", onsubmit }, ...fields, list, refusal, save),
  );
}
