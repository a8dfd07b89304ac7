import { byId, follow, obeyClicker, setText } from "./link.js";
import { SCENES } from "./scenes.js";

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

follow("/stream", ({ title, name, scene, caption, blank }) => {
  document.title = title;
  document.body.dataset.scene = scene.name;
  document.body.classList.toggle("blank", blank);
  setText(byId("title"), title);
  setText(byId("billing"), scene.name === "end" ? "Thank you" : name === "Magician" ? "" : `with ${name}`);
  setText(byId("caption"), caption);
  byId("caption").classList.toggle("long", caption.length > LONG_CAPTION);
  if (drawn !== JSON.stringify(scene)) {
    // A page that has only just loaded shows where the scene ended, not how it got there.
    byId("scene").classList.toggle("caught-up", drawn === null);
    byId("scene").replaceChildren(SCENES[scene.name](scene));
    drawn = JSON.stringify(scene);
  }
});
