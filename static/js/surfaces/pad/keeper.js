/** What whoever keeps the score can do. */

import { newKey } from "../../net/keys.js";
import { confirmed, el, openDialog, toast } from "../../ui/dom.js";
import { inBrowser } from "../../ui/storage.js";
import { read, t } from "../../ui/texts.js";
import { entryForm } from "./form.js";
import { openPlayers } from "./players.js";
import { isOfADeal, namesOf } from "./state.js";

/** @typedef {import("./state.js").Facts} Facts */

export class Keeper {
  /** @param {import("./line.js").Line} line */
  constructor(line) {
    this.line = line;
    this.written = 0; // on this page; the form is drawn empty after each
  }

  get draftKey() {
    return `pad-draft.${this.line.pad.code}`;
  }

  /** @param {Node} heading */
  form(heading) {
    const { pad } = this.line;
    return entryForm(pad, {
      forms: pad.forms.filter(isOfADeal),
      facts: inBrowser.get(this.draftKey) ?? {},
      heading,
      button: t("pad.do.write"),
      keep: (facts) => this.line.awaited || inBrowser.set(this.draftKey, facts),
      send: (facts) => this.writeDeal(facts),
    });
  }

  /** @param {Facts} facts */
  async writeDeal(facts) {
    if (this.line.awaited) return null;
    const rows = this.line.pad.sheet.length;
    inBrowser.set(this.draftKey, null); // it waits with the unsent now
    const refusal = await this.add(facts);
    if (refusal) {
      inBrowser.set(this.draftKey, facts);
      return refusal;
    }
    this.written += 1;
    this.line.draw();
    const occasion = this.line.pad.sheet[rows]?.occasion;
    if (occasion) toast(read(occasion.text, namesOf(this.line.pad)));
    return null;
  }

  /** @param {Facts} facts */
  add(facts) {
    return this.line.send({ do: "add", key: newKey(), facts });
  }

  /**
   * @param {string} key
   * @param {Facts} facts
   */
  edit(key, facts) {
    const deal = this.line.pad.entries.find((entry) => entry.key === key)?.deal;
    const title = deal && isOfADeal(facts) ? t("sheet.deal", { number: deal }) : t("pad.do.change");
    this.ask(title, facts, (changed) => this.line.send({ do: "change", key, facts: changed }));
  }

  /**
   * @param {string} title
   * @param {Facts} facts
   * @param {(facts: Facts) => Promise<string | null>} send
   */
  ask(title, facts, send) {
    const { pad } = this.line;
    const forms = pad.forms.filter((form) => (isOfADeal(facts) ? isOfADeal(form) : form.kind === facts.kind));
    /** @param {Facts} changed */
    const save = async (changed) => {
      if (this.line.awaited) return null;
      const refusal = await send(changed);
      if (!refusal) dialog.close();
      return refusal;
    };
    const dialog = openDialog(title, entryForm(pad, { forms, facts, button: t("pad.do.save"), send: save }));
  }

  /** @param {string} key */
  async remove(key) {
    const unsent = this.line.waiting.find((change) => change.key === key);
    if (!(await confirmed(t(unsent ? "pad.ask.forget" : "pad.ask.remove"), t("pad.do.remove")))) return;
    if (unsent?.refusal && !unsent.amended) {
      this.line.forget(unsent.id);
      this.line.draw();
    } else tell(await this.line.send({ do: "remove", key }));
  }

  /**
   * @param {string} key
   * @param {Facts} facts
   */
  async restore(key, facts) {
    tell(await this.line.send({ do: "change", key, facts }));
  }

  /** @param {"finish" | "stop"} kind */
  async end(kind) {
    if (await confirmed(t(`pad.ask.${kind}`), t(`pad.do.${kind}`))) tell(await this.add({ kind }));
  }

  async carryOnOnline() {
    if (!(await confirmed(t("pad.ask.online"), t("pad.do.online")))) return;
    await this.line.flush();
    if (this.line.waiting.length) return toast(t("pad.unsent-first"));
    const answer = await this.line.request("POST", "/online");
    if (answer?.body) location.assign(`/r/${answer.body.code}`);
    else toast(answer?.refusal ?? t("pad.no-line"));
  }

  /** @param {boolean} isOnlineToo whether the game can be played on the site */
  actions(isOnlineToo) {
    const { pad } = this.line;
    const isOpen = pad.status === "playing";
    const dealer = { kind: "dealer", dealer: pad.dealer };
    /** @type {[string, boolean, () => unknown][]} */
    const all = [
      ["dealer", isOpen, () => this.ask(t("pad.do.dealer"), dealer, (facts) => this.add(facts))],
      ["players", true, () => openPlayers(this.line)],
      ["finish", isOpen && pad.sheet.length > 0, () => this.end("finish")],
      ["online", isOpen && isOnlineToo, () => this.carryOnOnline()],
      ["stop", isOpen, () => this.end("stop")],
    ];
    return all
      .filter(([, isOffered]) => isOffered)
      .map(([name, , onclick]) =>
        el("button", { type: "button", class: "button", "data-do": name, onclick }, t(`pad.do.${name}`)),
      );
  }
}

/** @param {string | null} refusal */
const tell = (refusal) => void (refusal && toast(refusal));
