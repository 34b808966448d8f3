// The board on this page, and what a shared table adds to it: the host's orders and a rematch.

import { Board } from "./board/board.js";
import { PRIMARY, button, refill, say } from "./board/parts.js";
import { $, cardUrl, words } from "./page.js";
import { hasFreeSeat, isHost } from "./room.js";
import { send } from "./socket.js";

const onMove = (action, ticket) => send({ type: "act", action, ticket });
const board = new Board($("#table"), { words, cardUrl, onMove });

function order(type, key, more) {
  return button(type, say(key), () => {
    if (type === "abandon" && !confirm(say("page.confirm_end"))) return;
    send({ type });
    $("#menu").close();
  }, more);
}

function showMenu(focused) {
  $("#menu").showModal();
  const element = $(focused);
  element?.focus();
  element?.select?.();
  element?.parentElement.scrollIntoView({ block: "nearest" });
}

function status(frame) {
  const { view, names, host, seat, paused, paused_by_host, asks_as } = frame;
  if (view.phase === "over") return host === null || isHost(frame) ? "" : say("page.waiting_again", { name: names[host] });
  if (paused) return say(paused_by_host ? "page.paused_by_host" : "page.paused");
  return seat === null && !hasFreeSeat(frame) ? say(asks_as ? "page.asked" : "page.full") : "";
}

/** The buttons that stand in the place of a move's. */
function offers(frame) {
  const { view, seat, paused, paused_by_host, asks_as } = frame;
  if (view.phase === "over") {
    const leaving = [button("new", say("page.new_table"), () => location.assign("/"))];
    if (isHost(frame)) leaving.push(order("again", "page.again", PRIMARY));
    // They appear under the finger that played the last card, and not every browser counts taps.
    for (const each of leaving) each.disabled = true;
    setTimeout(() => leaving.forEach((each) => (each.disabled = false)), 700);
    return leaving;
  }
  if (seat === null) {
    const key = hasFreeSeat(frame) ? "page.sit" : !asks_as && "page.ask";
    return [key && button("sit", say(key), () => showMenu("#sit input"), PRIMARY)];
  }
  if (paused_by_host) return [isHost(frame) && order("unpause", "page.resume", PRIMARY)];
  return [paused && button("resume", say("page.resume"), () => location.reload(), PRIMARY)];
}

export function showTable(frame) {
  const { view, seat, host, paused, paused_by_host, presence, asking, asks_as } = frame;
  const over = view.phase === "over";
  const key = [over, seat, host, paused, paused_by_host, presence.includes("free"), asks_as];
  board.show({ ...frame, status: status(frame) });
  $("#show-menu").dataset.asking = isHost(frame) ? asking.length : 0;
  refill($("#offers"), key, () => offers(frame));
  refill($("#orders"), key, () => over || !isHost(frame) ? [] : [
    paused_by_host ? order("unpause", "page.resume") : order("pause", "page.pause"),
    order("take_back", "page.take_back"),
    order("abandon", "move.end"),
  ]);
}

$("#show-menu").onclick = () => showMenu("#asking button");
$("#hide-menu").onclick = () => $("#menu").close();
