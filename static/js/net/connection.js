/** The socket: it notices a dead link, dials again, and pairs each command with its answer. */

import { t } from "../ui/texts.js";

/**
 * @typedef {{type: string} & Record<string, any>} Frame
 * @typedef {"dialling" | "up" | "down" | "limited" | "gone"} Condition
 * @typedef {{command: Frame, resolve: (answer: Frame) => void, resent?: true, unsure?: boolean}} Request
 */

const MILLIS = { beat: 2000, hiddenBeat: 15000, patience: 3000, waking: 1000, dial: 5000, limited: 15000 };
const LAG_SAMPLES = 5;
const PAUSES = [0, 300, 800, 1500, 2500];
/** @type {Record<number, Condition>} */
const CLOSES = { 4404: "gone", 4429: "limited" };
/** These are answered only when refused, so a pong that follows them means that they arrived. */
const UNANSWERED = ["chat", "nudge"];
/** These may be answered after a later ping. */
const SLOW = ["hint", "why"];

export class Connection {
  /**
   * @param {() => string} address
   * @param {(frame: Frame) => void} onFrame gets every frame but pongs, with no `seq` skipped or repeated
   * @param {() => void} onCondition
   */
  constructor(address, onFrame, onCondition) {
    this.address = address;
    this.onFrame = onFrame;
    this.onCondition = onCondition;
    /** @type {Condition} */
    this.condition = "dialling";
    /** @type {WebSocket | null} */
    this.socket = null;
    this.seq = 0;
    this.refs = 0;
    this.failures = 0;
    this.pongs = 0;
    /** The server times echoed pongs to make races fair, so they go on only in a game that has races. */
    this.racing = false;
    /** Commands that have no answer yet, by `ref`. @type {Map<number, Request>} */
    this.requests = new Map();
    /** While a ping is out, the commands that went before it. @type {number[] | null} */
    this.pinged = null;
    /** There is only ever one thing to wait for: a dial, a state, a ping or a pong. */
    this.timer = 0;
    document.addEventListener("visibilitychange", () => this.wake());
    for (const event of ["online", "offline", "pageshow"]) addEventListener(event, () => this.wake());
  }

  dial() {
    this.hangUp();
    const socket = new WebSocket(this.address());
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.drop(CLOSES[code]);
    this.socket = socket;
    this.pongs = 0;
    this.giveUpAfter(MILLIS.dial);
  }

  /**
   * Send a command. Its answer may be an error, whose code is `lost` if the line went first.
   * A move is never lost: its `seq` makes it safe to send until it is answered.
   * @param {Frame} command
   * @returns {Promise<Frame>}
   */
  ask(command) {
    if (this.condition !== "up") return Promise.resolve(lost());
    this.refs += 1;
    const ref = this.refs;
    return new Promise((resolve) => {
      this.requests.set(ref, { command, resolve });
      this.send({ ...command, ref });
      if (UNANSWERED.includes(command.type) && !this.pinged) this.ping(MILLIS.patience);
    });
  }

  /**
   * @private
   * @param {Frame} frame
   */
  receive(frame) {
    if (frame.type === "pong") return this.pong(frame);
    if (frame.type === "update" && frame.seq <= this.seq) return;
    if (frame.type === "update" && frame.seq > this.seq + 1) return this.drop();
    this.seq = frame.seq ?? this.seq;
    const first = frame.type === "state" && this.condition !== "up";
    if (first) {
      this.condition = "up";
      for (const ref of this.requests.keys()) this.resend(ref);
      this.ping(MILLIS.patience);
    }
    // Any frame is a sign of life, but only a ping can tell that an answer was lost.
    if (this.condition === "up" && !this.pinged && !this.requests.size) this.planPing();
    this.onFrame(frame);
    if (first) this.onCondition();
    this.answer(frame.ref, frame);
  }

  /**
   * @private
   * @param {number} ref
   * @param {Frame} frame
   */
  answer(ref, frame) {
    const request = this.requests.get(ref);
    if (!request) return;
    this.pinged = this.pinged?.filter((other) => other !== ref) ?? null;
    if (frame.code === "unsure" && request.command.type === "move") {
      request.unsure = true;
      return;
    }
    this.requests.delete(ref);
    const wasMade = request.resent && frame.code === "stale" && frame.message === t("move.already-moved");
    request.resolve(wasMade ? { type: "done" } : frame);
  }

  /**
   * @private
   * @param {number} ref
   */
  resend(ref) {
    const request = /** @type {Request} */ (this.requests.get(ref));
    Object.assign(request, { resent: true, unsure: false });
    this.send({ ...request.command, ref });
  }

  /**
   * @private
   * @param {number} patience
   */
  ping(patience) {
    if (!this.pinged) {
      // A move that the database may have missed goes again with the heartbeat, which spaces the tries.
      for (const [ref, { unsure }] of this.requests) if (unsure) this.resend(ref);
      this.pinged = [...this.requests.keys()];
      this.send({ type: "ping" });
    }
    this.giveUpAfter(patience);
  }

  /**
   * The server takes a socket's frames in order, so it has dealt with all that went before the ping.
   * @private
   * @param {Frame} pong
   */
  pong(pong) {
    this.pongs += 1;
    if (this.racing || this.pongs <= LAG_SAMPLES) this.send(pong);
    for (const ref of this.pinged ?? []) {
      const type = this.requests.get(ref)?.command.type ?? "";
      if (UNANSWERED.includes(type)) this.answer(ref, { type: "done" });
      else if (!SLOW.includes(type)) return this.drop();
    }
    this.pinged = null;
    this.failures = 0;
    const owed = [...this.requests.values()].some(({ command }) => UNANSWERED.includes(command.type));
    if (owed) this.ping(MILLIS.patience);
    else this.planPing();
  }

  /** @private */
  planPing() {
    this.after(document.hidden ? MILLIS.hiddenBeat : MILLIS.beat, () => this.ping(MILLIS.patience));
  }

  /**
   * A socket that has slept may look open and be dead, and a wait to dial again is no longer worth it.
   * @private
   */
  wake() {
    if (document.hidden || this.condition === "gone" || this.condition === "dialling") return;
    if (this.condition === "up") this.ping(MILLIS.waking);
    else this.dial();
  }

  /**
   * @private
   * @param {Condition} [condition]
   */
  drop(condition = "down") {
    this.hangUp(condition);
    if (condition === "gone") return;
    const pause =
      condition === "limited" ? MILLIS.limited : PAUSES[Math.min(this.failures, PAUSES.length - 1)];
    this.failures += 1;
    // After a restart, not everybody should dial at the same instant.
    this.after(pause * (0.7 + Math.random() * 0.6), () => this.dial());
  }

  /**
   * @private
   * @param {Condition} [condition]
   */
  hangUp(condition = this.condition === "up" ? "down" : this.condition) {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = this.pinged = null;
    for (const [ref, { command }] of this.requests) {
      if (command.type !== "move" || condition === "gone") this.answer(ref, lost());
    }
    this.condition = condition;
    this.onCondition();
  }

  /**
   * @private
   * @param {Frame} frame
   */
  send(frame) {
    this.socket?.send(JSON.stringify(frame));
  }

  /**
   * A slow network gets longer with each try.
   * @private
   * @param {number} millis
   */
  giveUpAfter(millis) {
    this.after(millis * Math.min(this.failures + 1, 3), () => this.drop());
  }

  /**
   * @private
   * @param {number} millis
   * @param {() => void} then
   */
  after(millis, then) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, millis);
  }
}

/** @returns {Frame} */
const lost = () => ({ type: "error", code: "lost", message: t("room.line.lost") });
