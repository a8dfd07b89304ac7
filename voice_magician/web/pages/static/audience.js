import { byId, follow, obeyClicker, setText } from "./link.js";
import { draw } from "./scenes.js";

const LONG_CAPTION = 110;

// Only the performer's own windows can click: they get a token from their address, or from the
// operator's page in the same browser. It is taken out of the address before a projector shows it.
if (location.hash) {
  localStorage.setItem("clicker", location.hash.slice(1));
  history.replaceState(null, "", "/");
}
obeyClicker(() => localStorage.getItem("clicker"));

byId("full-screen").onclick = async () => {
  await document.documentElement.requestFullscreen();
  await navigator.keyboard?.lock(["Escape"]);
};

let drawn = null;

follow("/stream", async ({ title, name, trick, scene, caption, blank }) => {
  document.title = title;
  document.body.dataset.scene = scene.name;
  document.body.classList.toggle("blank", blank);
  setText(byId("title"), title);
  setText(byId("billing"), scene.name === "end" ? "Thank you" : name === "Magician" ? "" : `with ${name}`);
  setText(byId("caption"), caption);
  byId("caption").classList.toggle("long", caption.length > LONG_CAPTION);
  const wanted = JSON.stringify([trick, scene]);
  if (drawn === wanted) return;
  // A page that has only just loaded shows where the scene ended, not how it got there.
  const isCatchingUp = drawn === null;
  drawn = wanted;
  const picture = await draw(trick, scene);
  if (drawn !== wanted) return; // a later scene came while this one's script was loading
  byId("scene").classList.toggle("caught-up", isCatchingUp);
  byId("scene").replaceChildren(picture);
});
