// Each scene is drawn from the state alone. Its movement is CSS, so with none the last frame shows at once.

import { box, cardBack, cardFace, die, placed, star, svg, text } from "./drawing.js";

const LETTERS = { 1: "A", 11: "J", 12: "Q", 13: "K" };
const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const named = (part) => NAMES[part] ?? part;
const CELL = 150;
const FILL_SECONDS = 0.2;
const SUM_SECONDS = 0.9;

const picture = (label, [width, height], ...children) =>
  svg("svg", { viewBox: `${-width / 2} ${-height / 2} ${width} ${height}`, role: "img", "aria-label": label }, ...children);

function moving(name, seconds, ...children) {
  const group = svg("g", { class: name }, ...children);
  group.style.animationDelay = `${seconds}s`;
  return group;
}

function fan(count, degrees) {
  const angles = Array.from({ length: count }, (_, index) => (index - (count - 1) / 2) * degrees);
  return angles.map((angle, index) => placed(`translate(0 -50) rotate(${angle} 0 620)`, moving("appear", index * 0.05, cardBack())));
}

function turnedOver(label, rank, suit) {
  const sparks = [[-200, -110, 44], [190, -140, 30], [215, 40, 50], [-180, 120, 26], [-250, 10, 18], [170, 150, 20]];
  return picture(label, [520, 380],
    ...sparks.map((spark, index) => moving("appear", 0.9 + index * 0.08, star(...spark))),
    svg("g", { class: "turn-away" }, cardBack()),
    svg("g", { class: "turn-up" }, cardFace(rank, suit)));
}

function emblem() {
  return picture("A fan of cards", [1040, 540], placed("translate(0 20)", ...fan(5, 11)),
    star(-470, -120, 58), star(-440, 90, 26), star(475, -20, 42), star(410, -190, 24));
}

function packet({ revealed }) {
  if (!revealed) return picture("Thirteen cards, face down", [1120, 560], placed("translate(0 -30)", ...fan(13, 6)));
  const rank = LETTERS[revealed] ?? String(revealed);
  return turnedOver(`The card is the ${named(rank)}`, rank);
}

function hand({ revealed }) {
  if (revealed) {
    const [rank, suit] = [revealed.slice(0, -1), revealed.slice(-1)];
    return turnedOver(`The card is the ${named(rank)} of ${named(suit)}`, rank, suit);
  }
  const beside = [-2, -1, 1, 2].map((place) =>
    placed(`translate(${place * 190 + Math.sign(place) * 70} ${20 + Math.abs(place) * 14}) rotate(${place * 4}) scale(0.68)`,
      moving("appear", Math.abs(place) * 0.15, cardBack())));
  return picture("Five cards, face down", [1140, 440], ...beside, moving("appear", 0, cardBack()));
}

function dice({ own, revealed }) {
  const faces = revealed ?? [0, 0];
  const showsOwn = own && !revealed;
  const pair = faces.map((face, index) =>
    placed(`translate(${index ? 140 : -140} ${showsOwn ? -70 : 0}) rotate(${index ? 8 : -7})`,
      moving(revealed ? "tumble" : "still", index * 0.5, die(face))));
  const magicians = (showsOwn ? own : []).map((face, index) =>
    placed(`translate(${(index - (own.length - 1) / 2) * 125} 135) scale(0.5)`,
      moving("tumble", index * 0.25, die(face, { face: "#9c1c40", spot: "#fffaf0" }))));
  const label = revealed ? `The dice show ${revealed.join(" and ")}` : `Two invisible dice${own ? `. The magician's show ${own.join(", ")}` : ""}`;
  return picture(label, [620, revealed ? 320 : 410], ...pair, ...magicians);
}

const centreOf = (cell) => [(cell % 4 - 1.5) * CELL - 50, (Math.floor(cell / 4) - 1.5) * CELL];

function edgeOf({ cells }) {
  const step = cells[1] - cells[0];
  if (!cells.every((cell, index) => cell === cells[0] + index * step)) return null;
  const [[x0, y0], [x1, y1]] = (step === 3 ? [cells[1], cells[0]] : cells.slice(2)).map(centreOf);
  return [x1 + (x1 - x0) * 0.92, y1 + (y1 - y0) * 0.82];
}

function square({ cells, lines = [], lit }) {
  const at = (cell, child) => placed(`translate(${centreOf(cell)})`, child);
  const everyCell = [...Array(16).keys()];
  const tiles = everyCell.map((cell) => at(cell, box(CELL - 10, CELL - 10, 14, { class: "tile" })));
  if (!cells) return picture("An empty square of sixteen boxes", [840, 640], placed("translate(50 0)", ...tiles));
  // Once a line is being tested, the square has been filled and summed already.
  const filled = 16 * FILL_SECONDS + 0.4;
  const timed = (name, seconds, ...children) => moving(lit ? "still" : name, seconds, ...children);
  const turns = everyCell.map((cell) => [Math.random(), cell]).sort().map(([, cell]) => cell);
  const numbers = cells.map((value, cell) => at(cell, timed("appear", turns.indexOf(cell) * FILL_SECONDS, text(value, 0, 0, 84, { class: "cell" }))));
  const glow = (line) => line.cells.map((cell) => at(cell, box(CELL - 14, CELL - 14, 14, { class: "lit" })));
  const glows = lit
    ? glow(lines.find((line) => line.name === lit))
    : lines.map((line, index) => moving("flash", filled + index * SUM_SECONDS, ...glow(line)));
  const sums = lines.flatMap((line, index) => edgeOf(line)
    ? [placed(`translate(${edgeOf(line)})`, timed("appear", filled + index * SUM_SECONDS, text(line.sum, 0, 0, 62, { class: "sum" })))]
    : []);
  const rows = [0, 4, 8, 12].map((start) => cells.slice(start, start + 4).join(", ")).join("; ");
  const label = `A magic square for ${lines[0].sum}: ${rows}${lit ? `. Marked: ${lit}` : ""}`;
  return picture(label, [840, 780], ...tiles, ...glows, ...numbers, ...sums);
}

export const SCENES = { title: emblem, end: emblem, packet, hand, dice, square };
