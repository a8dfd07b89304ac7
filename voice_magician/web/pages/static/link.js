// What both pages share: the stream of states, the controls, and the clicker's keys.

const RETRY_MS = 700;
const CLICKS = { PageDown: "go", PageUp: "back", b: "mute", B: "mute", ".": "mute" };

export const byId = (id) => document.getElementById(id);

// Setting equal text again would make a screen reader repeat it.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Every message is the whole state, so a new connection is all that catching up takes.
export function follow(path, onState, onLink = () => {}) {
  const socket = new WebSocket(`ws://${location.host}${path}`);
  socket.onopen = () => onLink(true);
  socket.onmessage = (message) => onState(JSON.parse(message.data));
  socket.onclose = () => {
    onLink(false);
    setTimeout(() => follow(path, onState, onLink), RETRY_MS);
  };
}

let lastControl = Promise.resolve();

// Controls go one after another, so that they arrive in order. Resolves to whether it was taken.
export function control(token, message) {
  const send = () => fetch(`/control?token=${token}`, { method: "POST", body: JSON.stringify(message) });
  lastControl = lastControl.then(send).then((response) => response.ok, () => false);
  return lastControl;
}

// A clicker's "start" and "stop" buttons send F5 and Escape, which must do nothing.
export function obeyClicker(currentToken) {
  addEventListener("keydown", (event) => {
    if (event.key === "F5" || event.key === "Escape") event.preventDefault();
    const click = CLICKS[event.key];
    const typing = event.key.length === 1 && event.target.type === "text" && event.target.value;
    if (!click || !currentToken() || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) control(currentToken(), { do: click });
  });
}
