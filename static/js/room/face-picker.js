/** Choosing one's face. */

import { call } from "../net/api.js";
import { el, openDialog } from "../ui/dom.js";
import { faceElement } from "../ui/faces.js";
import { swatches } from "../ui/swatches.js";
import { t } from "../ui/texts.js";

/** As in app/core/faces.py. */
const FACES = `granny grandpa aunt uncle girl boy wreath sailor curls headphones glasses skullcap
  cat dog fox bear owl hare panda frog hedgehog lion penguin pig`.split(/\s+/);
const SAMPLES = ["granny", "headphones", "fox"];

/**
 * @param {string | null | undefined} chosen
 * @param {(face: string) => void} onChoose
 */
function faceChoices(chosen, onChoose) {
  const options = FACES.map((value) => ({ value, label: t(`face.${value}`), picture: faceElement(value) }));
  const choices = swatches("face", t("person.face"), options, chosen, onChoose);
  choices.classList.add("faces");
  choices.querySelector("legend")?.classList.add("visually-hidden");
  return choices;
}

/**
 * For the form that asks for a name. The drawings are fetched only if it is unfolded.
 * @param {(face: string) => void} onChoose
 */
export function foldedFaces(onChoose) {
  const summary = el("summary", {}, ...SAMPLES.map(faceElement), t("person.pick-face"));
  const fold = el("details", { class: "face-fold" }, summary);
  fold.addEventListener("toggle", () => fold.append(faceChoices(null, onChoose)), { once: true });
  return fold;
}

/**
 * @param {string} face
 * @returns {Promise<string | null>} what went wrong
 */
async function saveFace(face) {
  return (await call("PATCH", "/api/me", { face })).refusal ?? null;
}

/** @param {import("./room.js").Room} room */
export function openFacePicker(room) {
  const present = room.people.find(({ id }) => id === room.you)?.face;
  let chosen = present;
  const problem = el("p", { class: "notice error", role: "alert", hidden: true });
  const save = el(
    "button",
    { type: "button", class: "button primary", "data-do": "save-face" },
    t("person.save-face"),
  );
  save.onclick = async () => {
    save.disabled = true;
    const refusal = chosen && chosen !== present ? await saveFace(chosen) : null;
    save.disabled = false;
    problem.textContent = refusal;
    problem.hidden = !refusal;
    if (!refusal) dialog.close();
  };
  const choices = faceChoices(present, (face) => {
    chosen = face;
  });
  const dialog = openDialog(t("person.face"), choices, problem, el("div", { class: "dialog-actions" }, save));
}
