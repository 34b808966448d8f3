// The connection. The link names only the table: a seat's token stays in this browser.

import { say } from "./board/parts.js";
import { language, toast } from "./page.js";

const LAST_WORDS = ["no_such_table", "damaged", "too_many_spectators"];
let socket;

export const tableId = () => location.pathname.split("/")[2];

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Make a table if `create` is given, or else join the link's. A lost connection rejoins. */
export function connect(listeners, create, wait = 250) {
  let retry = true;
  let answered = false;
  if (socket) Object.assign(socket, { onclose: null }).close();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);

  socket.onopen = () => {
    const join = { type: "join", table: tableId(), token: localStorage[`token:${tableId()}`] };
    send({ ...(create ?? join), language });
    listeners.open();
  };

  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    // "Connection lost" stays until the table is drawn afresh, since that lowers any raised card.
    if (!answered && message.type !== "seated") {
      answered = true;
      toast("");
    }
    if (message.type === "seated") {
      localStorage[`token:${message.table}`] = message.token;
      history.replaceState(null, "", `/t/${message.table}`);
    } else if (message.type === "table" && tableId()) {
      wait = 250;
      listeners.table(message);
    } else if (message.type === "refused") {
      retry = Boolean(tableId()) && !LAST_WORDS.includes(message.code);
      listeners[LAST_WORDS.includes(message.code) ? "gone" : "refused"](message);
    } else {
      listeners[message.type]?.(message);
    }
  };

  socket.onclose = ({ reason }) => {
    if (!retry) return;
    toast(say(reason === "replaced" ? "page.replaced" : "page.offline"), { stays: true });
    if (reason === "replaced") return;
    const lost = socket;
    const again = () => connect(listeners, tableId() ? null : create, Math.min(2 * wait, 4000));
    setTimeout(() => socket === lost && again(), wait);
  };
}
