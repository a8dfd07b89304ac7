import { byId, control, follow, obeyClicker, setText } from "./link.js";

const token = new URLSearchParams(location.search).get("token") ?? "";
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" };

let state = null;
let shownAsk = null;
let position = null; // of the card being corrected

async function send(message) {
  if (!(await control(token, message))) setText(byId("link"), "That was not sent");
}

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

const button = (text, onclick, properties) => element("button", text, { type: "button", onclick, ...properties });

function choosePosition(chosen) {
  position = chosen;
  setText(byId("text-label"), chosen ? `What is card ${chosen} really?` : "Type an answer or a correction");
  [...byId("so-far").children].forEach((card, index) => card.setAttribute("aria-pressed", index + 1 === chosen));
}

function answer(text, silently = false) {
  if (silently && !text.trim()) return byId("text").focus();
  send(silently || position ? { do: "correct", text, position } : { do: "answer", text });
  byId("text").value = "";
  choosePosition(null);
}

function answerButtons({ kind, options }) {
  const plain = (labels) => labels.map((label) => button(label, () => answer(label)));
  if (kind === "choice") return plain(options);
  if (kind === "ranks") return plain(RANKS);
  if (kind === "cards") {
    const ranks = RANKS.map((rank) => button(rank, () => { byId("text").value = rank; }));
    const suits = Object.entries(SUITS).map(([name, sign]) => button(sign, () => answer(`${byId("text").value} ${sign}`), { ariaLabel: name }));
    return [...ranks, ...suits];
  }
  return ["confirm", "fish", "verdict"].includes(kind) ? plain(["Yes", "No"]) : [];
}

// Buttons are rebuilt only when they differ, so that focus and a finger's aim survive the meter's updates.
function showAsk(ask) {
  const buttons = JSON.stringify([ask.kind, ask.options]);
  if (buttons !== shownAsk?.buttons) {
    const hadFocus = byId("answers").contains(document.activeElement);
    byId("answers").replaceChildren(...answerButtons(ask));
    byId("answers").dataset.kind = ask.kind;
    if (hadFocus) (byId("answers").firstChild ?? byId("go")).focus();
  }
  if (String(ask.so_far) !== shownAsk?.cards) {
    byId("so-far").replaceChildren(...ask.so_far.map((card, index) =>
      button(RANKS[card - 1] ?? card, () => choosePosition(position === index + 1 ? null : index + 1))));
    choosePosition(null);
  }
  shownAsk = { buttons, cards: String(ask.so_far) };
  const step = ask.kind === "paused" ? "holding" : ask.kind === "confirm" ? `checking ${ask.step}` : ask.step;
  setText(byId("step"), `Now: ${step}`);
  setText(byId("then"), `Next: ${ask.then}`);
  const listens = state.gate === "key" && !["ready", "paused"].includes(ask.kind);
  setText(byId("go"), listens ? "Listen" : "Go on");
}

function showList(list, items, describe) {
  if (list.dataset.shown === JSON.stringify(items)) return;
  list.dataset.shown = JSON.stringify(items);
  list.replaceChildren(...items.map(describe));
}

function show(next) {
  state = next;
  const { title, acts, act, ask, heard, lines, level, listening, muted, clicker } = state;
  if (localStorage.getItem("clicker") !== clicker) localStorage.setItem("clicker", clicker);
  byId("projector").href = `/#${clicker}`;
  setText(byId("title"), title);
  showList(byId("acts"), acts.map((name, index) => [name, index === act]), ([name, now]) => element("li", name, { ariaCurrent: now ? "step" : null }));
  showList(byId("lines"), lines, ({ text, to }) => element("li", to === "performer" ? `For you: ${text}` : text));
  setText(byId("prompt"), lines.at(-1)?.text ?? "");
  if (heard) setText(byId("heard"), `Heard: “${heard.text}” (${heard.how})`);
  byId("heard").dataset.how = heard?.how ?? "";
  byId("level").value = level ?? -70;
  setText(byId("microphone"), muted ? "Muted" : level == null ? "No microphone" : listening ? "Listening" : "Not listening");
  byId("mute").setAttribute("aria-pressed", Boolean(muted));
  if (ask) showAsk(ask);
  if (state.over) setText(byId("step"), "The show is over");
}

for (const each of document.querySelectorAll("[data-do]")) each.onclick = () => send({ do: each.dataset.do });
byId("typed").onsubmit = (event) => {
  event.preventDefault();
  answer(byId("text").value);
};
byId("correct").onclick = () => answer(byId("text").value, true);

// A thumb that slips must not cost an act.
byId("skip").onclick = ({ target }) => {
  const armed = target.classList.toggle("armed");
  setText(target, armed ? "Really skip?" : "Skip act");
  if (!armed) send({ do: "skip" });
};
byId("skip").onblur = ({ target }) => {
  target.classList.remove("armed");
  setText(target, "Skip act");
};

byId("qr").src = `/operator/qr.svg?token=${token}`;
obeyClicker(() => (byId("clicker").checked ? token : null));
follow(`/operator/stream?token=${token}`, show, (up) => setText(byId("link"), up ? "Connected" : state?.over ? "Ended" : "Reconnecting"));
