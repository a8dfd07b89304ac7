import { cardBack, moving, named, picture, placed, turnedOver } from "/static/drawing.js";

export default function hand({ revealed }) {
  if (revealed) {
    const [rank, suit] = [revealed.slice(0, -1), revealed.slice(-1)];
    return turnedOver(`The card is the ${named(rank)} of ${named(suit)}`, rank, suit);
  }
  const beside = [-2, -1, 1, 2].map((place) =>
    placed(`translate(${place * 190 + Math.sign(place) * 70} ${20 + Math.abs(place) * 14}) rotate(${place * 4}) scale(0.68)`,
      moving("appear", Math.abs(place) * 0.15, cardBack())));
  return picture("Five cards, face down", [1140, 440], ...beside, moving("appear", 0, cardBack()));
}
