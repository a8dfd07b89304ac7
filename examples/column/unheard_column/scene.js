import { box, moving, picture, placed, text } from "/static/drawing.js";

// Two rows of five fill a wide screen better than one tall column.
const place = (line) => `translate(${(line % 5 - 2) * 210} ${Math.floor(line / 5) * 150 - 170})`;

export default function column({ revealed }) {
  const lines = Array.from({ length: 10 }, (_, line) => placed(place(line),
    box(195, 135, 14, { class: "tile" }),
    revealed ? moving("appear", 1.5 + (9 - line) * 0.5, text(revealed[line], 0, 0, 76, { class: "cell" })) : text("?", 0, 0, 76, { class: "sum" })));
  if (!revealed) return picture("Ten secret lines", [1080, 520], placed("translate(0 95)", ...lines));
  const total = revealed.reduce((sum, line) => sum + line);
  return picture(`The lines are ${revealed.join(", ")}, and add up to ${total}`, [1080, 520],
    ...lines, moving("appear", 0, text(total, 0, 160, 150, { class: "sum" })));
}
