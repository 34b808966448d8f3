// The waiting room: who sits where, and the rules. During play the menu holds the same two parts.

import { PRIMARY, button, chooser, make, refill, say } from "./board/parts.js";
import { $, games, words } from "./page.js";
import { ruleRows } from "./rules.js";
import { send, tableId } from "./socket.js";

const LOOPBACK = ["localhost", "127.0.0.1", "0.0.0.0"];

/** The host's changes that the server has not taken: each field's text, and why it was refused. */
const drafts = new Map();
let shown, rules, isDealing;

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
  const sure = (key) => !view || view.phase === "over" || where === "bot" || confirm(say(key, { name }));
  const control = number === seat
    ? button("leave", say("page.leave"), () => sure("page.confirm_leave") && send({ type: "leave" }))
    : isHost(frame) && name && where !== "free" &&
      button("free", say("page.free_seat"), () => sure("page.confirm_free") && send({ type: "free", name }));
  const note = make("small", {}, notes.filter(Boolean).join(" · "));
  return make("li", { className: name ? "" : "empty" }, make("div", {}, make("bdi", {}, name ?? say("page.empty")), note), control);
}

/** The seat on offer at first is their own from another device, or else a bot's. */
function askerRow(frame, asker) {
  const { seat, names, players, presence } = frame;
  const who = make("div", {}, make("bdi", {}, asker), make("small", {}, say("page.asking")));
  if (!isHost(frame) || names.length < players) return make("li", {}, who); // Anyone may take an empty seat.
  const others = names.filter((_, number) => number !== seat);
  const isPlayedByBot = (name) => ["bot", "free"].includes(presence[names.indexOf(name)]);
  const list = chooser(others, String, others.includes(asker) ? asker : others.find(isPlayedByBot));
  const give = (name) => {
    if (!isPlayedByBot(name) && !confirm(say("page.confirm_free", { name }))) return;
    send({ type: "free", name, to: asker });
    $("#menu").close();
  };
  const choice = make("label", {}, make("small", {}, say("page.instead_of")), list);
  return make("li", {}, who, choice, button("give", say("page.give_seat"), () => give(list.chosen()), PRIMARY));
}

function showPeople(frame) {
  const { game, players, seat, host, names, presence, view, asking, asks_as } = frame;
  const full = seat === null && !hasFreeSeat(frame);
  const key = [players, seat, host, names, presence, view?.phase === "over", !view];
  refill($("#seats"), key, () => Array.from({ length: players }, (_, number) => seatRow(frame, number)));
  refill($("#asking"), [key, asking], () => asking.map((name) => askerRow(frame, name)));
  $("#people h1").textContent = say(`label.${game}`);
  $("#link").value = `${location.origin}/t/${tableId()}`;
  $("#local").hidden = !isHost(frame) || !LOOPBACK.includes(location.hostname);
  $("#sit").hidden = seat !== null || (full && Boolean(asks_as));
  $("#sit button").textContent = say(full ? "page.ask" : "page.sit");
  $("#start").hidden = Boolean(view) || !isHost(frame);
  $("#start").textContent = say(names.length < players ? "page.start_with_bots" : "page.start");
  $("#waiting").hidden = !full && (Boolean(view) || seat === null || isHost(frame));
  $("#waiting").textContent = full ? say(asks_as ? "page.asked" : "page.full") : say("page.waiting", { name: names[host] });
  $("#elsewhere").hidden = !full && !view;
}

function sendDrafts(type, names) {
  const { preset, ...options } = Object.fromEntries(names.map((name) => [name, drafts.get(name).text]));
  send({ type, preset, options });
}

/** Each refused option is tried again after the new change, which may mend it. */
function change({ preset, options = { preset } }) {
  if (preset) [...drafts.keys()].forEach(discard);
  const refused = [...drafts.keys()].filter((name) => drafts.get(name).refusal && !(name in { ...options, preset }));
  for (const [name, text] of Object.entries(options)) drafts.set(name, { ...drafts.get(name), text });
  for (const name of [...Object.keys(options), ...refused]) sendDrafts("configure", [name]);
}

/** The deal brings every change that is not settled, so a refused one stops it. */
export function deal() {
  document.activeElement.blur(); // A tap on a button need not end the typing in a field.
  isDealing = true;
  sendDrafts("start", [...drafts.keys()]);
}

/** Forget a change, so that its row is drawn afresh. */
function discard(name) {
  if (drafts.get(name).refusal) $(`#rules > #rule-${name}`).key = null;
  drafts.delete(name);
}

export function settle({ preset, options }) {
  for (const [name, text] of Object.entries({ ...options, preset })) {
    if (drafts.get(name)?.text === text) discard(name);
  }
}

/** Whether it was about a field, beside which it now stands. */
export function showRefusal({ option, text }) {
  if (!drafts.has(option)) return false;
  drafts.get(option).refusal = text;
  showRules();
  if (isDealing) $(`#rules > #rule-${option}`).querySelector("input, select").focus();
  isDealing = false;
  return true;
}

function markRefused(row, name, refusal) {
  const undo = () => {
    discard(name);
    showRules();
  };
  const why = make("span", { id: `why-${name}`, role: "alert" }, refusal);
  const note = make("p", { className: "row refusal" }, why, button(`${name}.undo`, say("page.undo"), undo));
  const old = row.querySelector(".refusal");
  if (old?.textContent !== note.textContent) old ? old.replaceWith(note) : row.append(note);
  for (const field of row.querySelectorAll("input, select")) {
    Object.assign(field, { ariaInvalid: true }).setAttribute("aria-describedby", why.id);
  }
}

/** Only rows that differ are replaced, so typing goes on and a refused text stays. */
function showRules() {
  const configure = !shown.view && isHost(shown) && change;
  if (!configure) drafts.clear();
  const rows = ruleRows(games[shown.game], rules, configure);
  const before = [...$("#rules").children];
  const { name } = document.activeElement;
  rows.forEach((row, i) => {
    if (!before[i]) $("#rules").append(row);
    else if (before[i].key !== row.key) before[i].replaceWith(row);
  });
  for (const row of before.slice(rows.length)) row.remove();
  for (const [name, { refusal }] of drafts) if (refusal) markRefused($(`#rules > #rule-${name}`), name, refusal);
  if (name) $("#rules").querySelector(`[name="${name}"]`)?.focus({ preventScroll: true });
  $("#who-decides").hidden = Boolean(shown.view);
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
  [shown, rules] = [frame, frame.rules ?? rules];
  if (frame.rules) showRules();
}
