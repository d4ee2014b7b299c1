/** The controls that the parts of the page share. An action is data, so that `refill` can tell when it changes. */

import { el, icon, openDialog, refill } from "../ui/dom.js";

/**
 * @typedef {object} Action a button, or with `href` a link
 * @property {string} id its `data-do`
 * @property {string} label
 * @property {import("../ui/dom.js").Icon} [icon]
 * @property {string} [look] classes of `.button`
 * @property {() => unknown} [run] until its promise settles, another tap does nothing
 * @property {string} [href]
 * @property {boolean} [newTab]
 *
 * @typedef {Action | false | null | undefined} MaybeAction
 * @typedef {MaybeAction[]} Actions
 */

/**
 * @param {Action} action
 * @param {string} [kind] its class
 */
export function control({ id, label, icon: picture, look = "", run, href, newTab }, kind = "button") {
  const attributes = { class: `${kind} ${look}`.trim(), "data-do": id };
  const content = [picture && icon(picture), el("span", {}, label)];
  if (href) return el("a", { ...attributes, href, target: newTab && "_blank" }, ...content);
  let busy = false;
  const onclick = async () => {
    if (busy) return;
    busy = true;
    try {
      await run?.();
    } finally {
      busy = false;
    }
  };
  return el("button", { ...attributes, type: "button", onclick }, ...content);
}

/**
 * @param {Actions} actions
 * @param {string} [kind]
 */
export const controls = (actions, kind) => actions.flatMap((action) => (action ? control(action, kind) : []));

/**
 * A dialog that keeps up with the room while it is open.
 * @param {import("./room.js").Room} room
 * @param {string} title
 * @param {(body: HTMLElement, close: () => void) => void} draw
 */
export function liveDialog(room, title, draw) {
  const body = el("div");
  const dialog = openDialog(title, body);
  dialog.closed.then(room.watch(() => draw(body, dialog.close)));
  draw(body, dialog.close);
  return dialog;
}

/**
 * A dialog of things to do, in groups. Choosing one closes it.
 * @param {import("./room.js").Room} room
 * @param {string} title
 * @param {() => Actions[]} offer
 */
export function choose(room, title, offer) {
  return liveDialog(room, title, (body, close) => {
    const groups = offer().filter((group) => group.some(Boolean));
    if (!groups.length) close();
    refill(body, groups, () =>
      groups.map((group) => {
        const buttons = controls(group, "option");
        for (const button of buttons) button.addEventListener("click", close, { capture: true });
        return el("div", { class: "options" }, ...buttons);
      }),
    );
  });
}
