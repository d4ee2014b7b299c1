/** A result as a picture, to be sent to the family's chat or kept. It holds no link, since a link opens the room. */

import { el, openDialog, toast } from "../../ui/dom.js";
import { faceUrl } from "../../ui/faces.js";
import { t } from "../../ui/texts.js";
import { controls } from "../controls.js";
import { artUrl, faceAt } from "./occasions.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("./outcome.js").Outcome} Outcome
 */

const WIDTH = 1080;
const MARGIN = 100;
const ROW = 104;
const [GOLD, WHITE, PALE] = ["#f3cd6b", "#fffdf8", "rgba(255, 253, 248, 0.8)"];

/**
 * Show the picture first: a share sheet opens only straight from a tap, and drawing takes longer than that.
 * @param {Room} room
 * @param {Outcome} outcome
 */
export async function offerPicture(room, outcome) {
  const canvas = await paint(room, outcome);
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob) return toast(t("room.picture.failed"));
  const name = `kozyr-${room.info.game}-${new Date().toLocaleDateString("sv")}.png`;
  const files = [new File([blob], name, { type: blob.type })];
  const href = URL.createObjectURL(blob);
  const canShare = navigator.canShare?.({ files }) ?? false;
  const share = () =>
    navigator.share({ files }).catch(({ name }) => name !== "AbortError" && toast(t("room.picture.failed")));
  const look = canShare ? "button" : "button primary";
  const dialog = openDialog(
    t("room.picture.title"),
    canvas,
    el(
      "div",
      { class: "dialog-actions" },
      el("a", { class: look, "data-do": "save-picture", href, download: name }, t("room.picture.save")),
      ...controls([
        canShare && { id: "share-picture", look: "primary", label: t("room.picture.send"), run: share },
      ]),
    ),
  );
  dialog.closed.then(() => URL.revokeObjectURL(href));
}

/**
 * @param {Room} room
 * @param {Outcome} outcome
 */
async function paint(room, { mood, headline, reasons, heroes, unit, lines }) {
  const [frame, ...faces] = await Promise.all([
    heroes.length ? load(artUrl(mood)) : null,
    ...room.matchSeats.map((_, seat) => load(faceUrl(faceAt(room, seat)))),
  ]);
  const canvas = el("canvas", { class: "result-picture", role: "img", "aria-label": headline });
  const pen = new Pen(canvas);
  const date = new Date().toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });

  const compose = () => {
    let y = pen.paragraph(t("name"), 130, pen.display(56), GOLD);
    y = pen.paragraph([room.info.name, date].filter(Boolean).join(" · "), y - 8, pen.plain(32), PALE);
    for (const [index, seat] of heroes.entries()) {
      const x = WIDTH / 2 + (index - (heroes.length - 1) / 2) * 370;
      pen.face(faces[seat], x, y + 198, 92);
      if (frame) pen.context.drawImage(frame, x - 200, y - 10, 400, 368);
    }
    y = pen.paragraph(headline, y + (heroes.length ? 440 : 80), pen.display(72), WHITE);
    for (const reason of reasons) y = pen.paragraph(reason, y - 10, pen.plain(36), PALE) + 10;
    pen.text(unit, WIDTH - MARGIN - 28, y + 14, pen.plain(28), PALE, "right");
    y += 34;
    for (const { seats, name, total, won } of lines) {
      pen.bar(y, won ? "rgba(243, 205, 107, 0.24)" : "rgba(0, 0, 0, 0.24)");
      for (const [index, seat] of seats.entries())
        pen.face(faces[seat], MARGIN + 56 + index * 60, y + 46, 34);
      const x = MARGIN + 52 + seats.length * 60;
      pen.text(name, x, y + 60, pen.plain(40), WHITE, "left", WIDTH - MARGIN - 220 - x);
      pen.text(total, WIDTH - MARGIN - 28, y + 64, pen.display(52), won ? GOLD : WHITE, "right");
      y += ROW;
    }
    pen.text("♠  Kozyr  ♣", WIDTH / 2, y + 56, pen.display(34), GOLD, "center");
    return y + 130;
  };
  // The first pass only finds the height, and setting that clears the canvas.
  Object.assign(canvas, { width: WIDTH, height: compose() });
  pen.cloth();
  compose();
  return canvas;
}

/**
 * A picture that does not load is left out.
 * @param {string} src
 * @returns {Promise<HTMLImageElement | null>}
 */
const load = (src) =>
  new Promise((resolve) => {
    const image = el("img", { src, onload: () => resolve(image), onerror: () => resolve(null) });
  });

class Pen {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const style = getComputedStyle(document.documentElement);
    /** @param {string} name */
    this.token = (name) => style.getPropertyValue(`--${name}`);
    /** @param {number} size */
    this.display = (size) => ({ size, font: `700 ${size}px ${this.token("font-display")}` });
    /** @param {number} size */
    this.plain = (size) => ({ size, font: `500 ${size}px ${this.token("font")}` });
  }

  cloth() {
    const { context } = this;
    const { height } = context.canvas;
    const light = context.createRadialGradient(
      WIDTH / 2,
      400,
      60,
      WIDTH / 2,
      400,
      Math.max(height, WIDTH) * 0.8,
    );
    light.addColorStop(0, this.token("felt"));
    light.addColorStop(1, this.token("felt-edge"));
    context.fillStyle = light;
    context.fillRect(0, 0, WIDTH, height);
    context.strokeStyle = GOLD;
    for (const [inset, lineWidth] of [
      [28, 4],
      [40, 1.5],
    ]) {
      context.lineWidth = lineWidth;
      context.strokeRect(inset, inset, WIDTH - 2 * inset, height - 2 * inset);
    }
  }

  /** @type {(y: number, colour: string) => void} */
  bar(y, colour) {
    const { context } = this;
    const radius = (ROW - 12) / 2;
    Object.assign(context, { strokeStyle: colour, lineWidth: 2 * radius, lineCap: "round" });
    context.beginPath();
    context.moveTo(MARGIN + radius, y + radius);
    context.lineTo(WIDTH - MARGIN - radius, y + radius);
    context.stroke();
  }

  /** @type {(image: HTMLImageElement | null, x: number, y: number, radius: number) => void} */
  face(image, x, y, radius) {
    const { context } = this;
    context.save();
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.clip();
    if (image) context.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
    context.restore();
  }

  /**
   * One line, cut short if it is wider than `width`.
   * @type {(text: string, x: number, y: number, type: {font: string}, colour: string, align: CanvasTextAlign, width?: number) => void}
   */
  text(text, x, y, { font }, colour, align, width = WIDTH - 2 * MARGIN) {
    const { context } = this;
    Object.assign(context, { font, fillStyle: colour, textAlign: align });
    const letters = [...text];
    while (letters.length > 1 && context.measureText(letters.join("")).width > width)
      letters.splice(-2, 2, "…");
    context.fillText(letters.join(""), x, y);
  }

  /**
   * Centred lines from the baseline `y`. It returns the next baseline.
   * @type {(text: string, y: number, type: {size: number, font: string}, colour: string) => number}
   */
  paragraph(text, y, type, colour) {
    this.context.font = type.font;
    /** @type {string[]} */
    const lines = [];
    for (const word of text.split(" ")) {
      const longer = `${lines[lines.length - 1]} ${word}`;
      if (lines.length && this.context.measureText(longer).width <= WIDTH - 2 * MARGIN)
        lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    const leading = type.size * 1.2;
    for (const [index, line] of lines.entries())
      this.text(line, WIDTH / 2, y + index * leading, type, colour, "center");
    return y + lines.length * leading;
  }
}
