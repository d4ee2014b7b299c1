/** The pad's line to the server. A change waits in the browser's storage until the server has answered it. */

import { newKey } from "../../net/keys.js";
import { inBrowser } from "../../ui/storage.js";

/**
 * @typedef {import("./state.js").Pad} Pad
 * @typedef {{do: "add" | "change" | "remove", key: string, facts?: import("./state.js").Facts}} Change
 * @typedef {Change & {id: string, amended?: boolean, refusal?: string}} Waiting
 */

const POLL_MILLIS = 1500;
const ENDED_POLL_MILLIS = 5000; // a change to a row can open it again
const TIMEOUT_MILLIS = 8000;
const PATIENCE_MILLIS = 1500; // for a refusal to come while the form still holds what was typed
const REFUSALS = [401, 403, 404, 410, 413, 422];

export class Line {
  /**
   * @param {Pad} pad
   * @param {() => void} draw
   */
  constructor(pad, draw) {
    this.pad = pad;
    this.draw = draw;
    this.isDown = false;
    /** @type {Promise<void> | null} */
    this.sending = null;
    /** @type {string | null} the id of the change whose form is waiting for the answer */
    this.awaited = null;
  }

  /** @returns {Waiting[]} read each time, since another tab may have the same pad open */
  get waiting() {
    return inBrowser.get(`pad.${this.pad.code}`) ?? [];
  }

  set waiting(changes) {
    inBrowser.set(`pad.${this.pad.code}`, changes);
  }

  async follow() {
    for (;;) {
      await this.flush();
      if (!document.hidden) await this.request("GET", "");
      await pause(this.pad.status === "playing" || this.waiting.length ? POLL_MILLIS : ENDED_POLL_MILLIS);
    }
  }

  /**
   * @param {Change} change
   * @returns {Promise<string | null>} why it was refused, if that is known at once
   */
  async send(change) {
    const id = newKey();
    const earlier = this.waiting.find(({ key }) => key === change.key);
    // The earlier one may have arrived unanswered, so it is sent again and then changed.
    const added = earlier?.do === "add" && change.do === "change" ? { do: earlier.do, amended: true } : {};
    const own = { ...change, ...added, id };
    this.waiting = earlier
      ? this.waiting.map((one) => (one.id === earlier.id ? own : one))
      : [...this.waiting, own];
    this.awaited = id;
    await Promise.race([this.flush(), pause(this.isDown ? 0 : PATIENCE_MILLIS)]);
    const refusal = this.waiting.find((one) => one.id === id)?.refusal ?? null;
    if (refusal && !earlier) this.forget(id);
    this.awaited = null;
    this.draw();
    return refusal;
  }

  /** @param {string} id */
  forget(id) {
    this.waiting = this.waiting.filter((one) => one.id !== id);
  }

  flush() {
    this.sending ??= this.sendInOrder().finally(() => {
      this.sending = null;
    });
    return this.sending;
  }

  /** A refused change holds up those behind it, which would otherwise take its deal. */
  async sendInOrder() {
    for (let [next] = this.waiting; next && !next.refusal; [next] = this.waiting) {
      const { id } = next;
      const answer = await this.deliver(next);
      if (!answer) return;
      if (answer.refusal)
        this.waiting = this.waiting.map((one) => (one.id === id ? { ...one, refusal: answer.refusal } : one));
      else this.forget(id);
      this.draw();
    }
  }

  /** @param {Waiting} change */
  async deliver({ do: what, key, facts, amended }) {
    if (what === "remove") {
      const answer = await this.request("DELETE", `/entries/${key}`);
      return answer?.status === 404 ? { ...answer, refusal: undefined } : answer; // it had never arrived
    }
    if (what === "add") {
      const answer = await this.request("POST", "/entries", { key, facts });
      if (!amended || !answer || answer.refusal) return answer;
    }
    return this.request("PUT", `/entries/${key}`, { facts });
  }

  /**
   * @param {string} method
   * @param {string} path after the pad's own
   * @param {object} [body]
   * @returns {Promise<{status: number, refusal?: string, body?: any} | null>} null if it is worth asking again
   */
  async request(method, path, body) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), TIMEOUT_MILLIS);
    const query = `lang=${document.documentElement.lang}${method === "GET" ? `&version=${this.pad.version}` : ""}`;
    let answer = null;
    try {
      const response = await fetch(`/api/pads/${this.pad.code}${path}?${query}`, {
        method,
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
        cache: "no-store",
        signal: stop.signal,
      });
      const { status, ok } = response;
      const json = status === 204 ? null : await response.json();
      if (ok) answer = { status, body: json };
      else if (REFUSALS.includes(status)) answer = { status, refusal: json.detail };
      if (ok && json?.version >= this.pad.version) this.pad = json;
    } catch {
      // No line, or something other than the server has answered.
    }
    clearTimeout(timer);
    this.isDown = !answer;
    this.draw();
    return answer;
  }
}

/** @param {number} millis */
const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));
