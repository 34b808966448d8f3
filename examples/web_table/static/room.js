// The waiting room: who sits where, and the rules. During play the menu holds the same two parts.

import { button, make, refill, say } from "./board/parts.js";
import { $, games, words } from "./page.js";
import { ruleRows } from "./rules.js";
import { send, tableId } from "./socket.js";

const LOOPBACK = ["localhost", "127.0.0.1", "0.0.0.0"];

let rules;

export const isHost = ({ seat, host }) => seat !== null && seat === host;
export const hasFreeSeat = ({ names, players, presence }) => names.length < players || presence.includes("free");

function seatRow(frame, number) {
  const { seat, host, names, presence, view } = frame;
  const [name, where] = [names[number], presence[number]];
  const notes = [
    number === seat && say("label.you"),
    number === host && say("page.host"),
    ["away", "stand_in", "free"].includes(where) && say(where === "free" ? "page.free" : "page.away"),
    say("seat", { number: number + 1 }),
  ];
  const sure = (key) => !view || view.phase === "over" || confirm(say(key, { name }));
  const isPerson = name && !["bot", "free"].includes(where);
  const control = number === seat
    ? button("leave", say("page.leave"), () => sure("page.confirm_leave") && send({ type: "leave" }))
    : isHost(frame) && isPerson &&
      button("free", say("page.free_seat"), () => sure("page.confirm_free") && send({ type: "free", name }));
  const note = make("small", {}, notes.filter(Boolean).join(" · "));
  return make("li", { className: name ? "" : "empty" }, make("div", {}, make("bdi", {}, name ?? say("page.empty")), note), control);
}

function showPeople(frame) {
  const { game, players, seat, host, names, presence, view } = frame;
  const full = seat === null && !hasFreeSeat(frame);
  const key = [players, seat, host, names, presence, view?.phase === "over", !view];
  refill($("#seats"), key, () => Array.from({ length: players }, (_, number) => seatRow(frame, number)));
  $("#people h1").textContent = say(`label.${game}`);
  $("#link").value = `${location.origin}/t/${tableId()}`;
  $("#local").hidden = !isHost(frame) || !LOOPBACK.includes(location.hostname);
  $("#sit").hidden = seat !== null || full;
  $("#start").hidden = Boolean(view) || !isHost(frame);
  $("#start").textContent = say(names.length < players ? "page.start_with_bots" : "page.start");
  $("#waiting").hidden = !full && (Boolean(view) || seat === null || isHost(frame));
  $("#waiting").textContent = full ? say("page.full") : say("page.waiting", { name: names[host] });
  $("#elsewhere").hidden = !full && !view;
}

/** Only rows that differ are replaced, so typing goes on. `afresh` undoes a refused change. */
export function showRules(frame, { afresh = false } = {}) {
  rules = frame.rules ?? rules;
  const configure = !frame.view && isHost(frame) && ((change) => send({ type: "configure", ...change }));
  const rows = ruleRows(games[frame.game], rules, configure);
  const before = [...$("#rules").children];
  const { name } = document.activeElement;
  rows.forEach((row, i) => {
    if (!before[i]) $("#rules").append(row);
    else if (afresh || before[i].key !== row.key) before[i].replaceWith(row);
  });
  for (const row of before.slice(rows.length)) row.remove();
  if (name) $("#rules").querySelector(`[name="${name}"]`)?.focus({ preventScroll: true });
  $("#who-decides").hidden = Boolean(frame.view);
  $("#who-decides").textContent = say(configure ? "page.rules_host" : "page.rules_guest");
}

export function showRoom(frame) {
  const place = frame.view ? $("#menu .panel") : $("#lobby");
  if (!place.contains($("#people"))) {
    place.append($("#people"), $("#about"));
    $(frame.view ? "#menu header" : "body > header").append($("#language"));
    $("#menu").close();
  }
  const paragraphs = () => words[`how_to_play.${frame.game}`].split("\n").map((text) => make("p", {}, text));
  refill($("#how-to-play div"), frame.game, paragraphs);
  showPeople(frame);
  if (frame.rules || !frame.view) showRules(frame);
}
