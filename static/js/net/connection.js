/** The room's websocket: it notices a dead link, reconnects, and pairs each command with its answer. */

import { t } from "../ui/texts.js";

/**
 * @typedef {import("./protocol.js").Command} Command
 * @typedef {import("./protocol.js").Frame} Frame
 * @typedef {Frame | {type: "done"}} Answer `done` is for a move that an earlier try turns out to have made
 * @typedef {"dialling" | "up" | "down" | "limited" | "gone" | "removed" | "players-only"} Status
 * @typedef {{command: Command, resolve: (answer: Answer) => void, resent?: true, unsure?: boolean}} Request
 */

const HEARTBEAT_MILLIS = { visible: 2000, hidden: 15000 };
const TIMEOUT_MILLIS = { connect: 5000, pong: 3000, pongAfterSleep: 1000 };
const RETRY_MILLIS = [0, 300, 800, 1500, 2500];
const RATE_LIMITED_RETRY_MILLIS = 15000;
const LAG_SAMPLES = 5;
/** The server may answer these commands after a later ping. */
const SLOW_COMMANDS = ["hint", "why"];

/**
 * @param {CloseEvent} close
 * @returns {Status}
 */
function statusAfter({ code, reason }) {
  if (code === 4404) return reason === "removed" || reason === "players-only" ? reason : "gone";
  return code === 4429 ? "limited" : "down";
}

/** Whether reconnecting would only be refused again. @param {Status} status */
const isFinal = (status) => ["gone", "removed", "players-only"].includes(status);

export class Connection {
  /**
   * @param {() => string} address
   * @param {(frame: Frame) => void} onFrame gets every frame but pongs, with no `seq` skipped or repeated
   * @param {() => void} onStatus
   */
  constructor(address, onFrame, onStatus) {
    this.address = address;
    this.onFrame = onFrame;
    this.onStatus = onStatus;
    /** @type {Status} */
    this.status = "dialling";
    /** @type {WebSocket | null} */
    this.socket = null;
    /** The request that asks whether the server is back. @type {AbortController | null} */
    this.probe = null;
    this.seq = 0;
    this.lastRef = 0;
    this.failures = 0;
    this.pongs = 0;
    /** Whether to keep echoing pongs. The server times them to make races fair, so other games need only a few. */
    this.racing = false;
    /** Commands that have no answer yet, by `ref`. @type {Map<number, Request>} */
    this.requests = new Map();
    /** While a ping is out, the refs of the commands that went before it. @type {number[] | null} */
    this.pinged = null;
    /** One timer is enough: at any time it awaits either a retry, the first state, the next ping or a pong. */
    this.timer = 0;
    document.addEventListener("visibilitychange", () => this.wake());
    for (const event of ["online", "offline", "pageshow"]) addEventListener(event, () => this.wake());
  }

  connect() {
    this.disconnect();
    const socket = new WebSocket(this.address());
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = (close) => this.drop(statusAfter(close));
    this.socket = socket;
    this.pongs = 0;
    this.giveUpAfter(TIMEOUT_MILLIS.connect);
  }

  /**
   * Send a command. If the connection drops first, the answer is an error whose code is `lost`.
   * A move is never lost: its `seq` makes it safe to resend until it is answered.
   * @param {Command} command
   * @returns {Promise<Answer>}
   */
  request(command) {
    if (this.status !== "up") return Promise.resolve(lost());
    this.lastRef += 1;
    const ref = this.lastRef;
    return new Promise((resolve) => {
      this.requests.set(ref, { command, resolve });
      this.send({ ...command, ref });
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
    if ("seq" in frame) this.seq = frame.seq;
    const first = frame.type === "state" && this.status !== "up";
    if (first) {
      this.status = "up";
      for (const ref of this.requests.keys()) this.resend(ref);
      this.ping(TIMEOUT_MILLIS.pong);
    }
    // Any frame postpones the heartbeat, unless an answer is awaited: only a ping can tell that one was lost.
    if (this.status === "up" && !this.pinged && !this.requests.size) this.schedulePing();
    this.onFrame(frame);
    if (first) this.onStatus();
    if ("ref" in frame && typeof frame.ref === "number") this.resolve(frame.ref, frame);
  }

  /**
   * @private
   * @param {number} ref
   * @param {Frame} frame
   */
  resolve(ref, frame) {
    const request = this.requests.get(ref);
    if (!request) return;
    this.pinged = this.pinged?.filter((other) => other !== ref) ?? null;
    const error = frame.type === "error" ? frame : null;
    if (error?.code === "unsure" && request.command.type === "move") {
      request.unsure = true;
      return;
    }
    this.requests.delete(ref);
    request.resolve(request.resent && error?.reason === "move.already-moved" ? { type: "done" } : frame);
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
   * @param {number} timeout
   */
  ping(timeout) {
    if (!this.pinged) {
      // Resend a move that the database may have missed with the heartbeat, which spaces the tries.
      for (const [ref, { unsure }] of this.requests) if (unsure) this.resend(ref);
      this.pinged = [...this.requests.keys()];
      this.send({ type: "ping" });
    }
    this.giveUpAfter(timeout);
  }

  /**
   * The server takes a socket's frames in order, so a command sent before the ping and still unanswered was lost,
   * unless the server says that it is busy with one.
   * @private
   * @param {import("./protocol.js").PongFrame} pong
   */
  pong(pong) {
    this.pongs += 1;
    if (this.racing || this.pongs <= LAG_SAMPLES) this.send(pong);
    const unanswered = (this.pinged ?? []).map((ref) => this.requests.get(ref)?.command.type ?? "");
    if (!pong.busy && unanswered.some((type) => !SLOW_COMMANDS.includes(type))) return this.drop();
    this.pinged = null;
    this.failures = 0;
    this.schedulePing();
  }

  /** @private */
  schedulePing() {
    const millis = HEARTBEAT_MILLIS[document.hidden ? "hidden" : "visible"];
    this.after(millis, () => this.ping(TIMEOUT_MILLIS.pong));
  }

  /**
   * After the device has slept, an open socket may be dead: test it now, or reconnect without waiting.
   * @private
   */
  wake() {
    if (document.hidden || isFinal(this.status) || this.status === "dialling") return;
    if (this.status === "up") this.ping(TIMEOUT_MILLIS.pongAfterSleep);
    else this.redial();
  }

  /**
   * Firefox delays each websocket for up to a minute after failed ones, so dial only a server that answers.
   * @private
   */
  async redial() {
    this.disconnect();
    const probe = new AbortController();
    this.probe = probe;
    this.giveUpAfter(TIMEOUT_MILLIS.connect);
    const answer = await fetch("/healthz", { signal: probe.signal }).catch(() => null);
    if (probe.signal.aborted) return;
    if (answer?.ok) this.connect();
    else this.drop();
  }

  /**
   * @private
   * @param {Status} [status]
   */
  drop(status = "down") {
    this.disconnect(status);
    if (isFinal(status)) return;
    const usual = RETRY_MILLIS[Math.min(this.failures, RETRY_MILLIS.length - 1)];
    const pause = status === "limited" ? RATE_LIMITED_RETRY_MILLIS : usual;
    this.failures += 1;
    // Add jitter, so that the pages do not all reconnect at once after a restart.
    this.after(pause * (0.7 + Math.random() * 0.6), () => this.redial());
  }

  /**
   * @private
   * @param {Status} [status]
   */
  disconnect(status = this.status === "up" ? "down" : this.status) {
    clearTimeout(this.timer);
    this.probe?.abort();
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = this.pinged = null;
    for (const [ref, { command }] of this.requests) {
      if (command.type !== "move" || isFinal(status)) this.resolve(ref, lost());
    }
    this.status = status;
    this.onStatus();
  }

  /**
   * @private
   * @param {Command} command
   */
  send(command) {
    this.socket?.send(JSON.stringify(command));
  }

  /**
   * The timeout grows with each failure, for the sake of a slow network.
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

/** @returns {import("./protocol.js").ErrorFrame} */
const lost = () => ({ type: "error", code: "lost", reason: "room.line.lost", message: t("room.line.lost") });
