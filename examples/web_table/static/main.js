// Making a table, and choosing the screen for each frame: the waiting room or the table.

import { make, picture, say } from "./board/parts.js";
import { $, games, language, showOnly, toast } from "./page.js";
import { deal, hasFreeSeat, settle, showRefusal, showRoom } from "./room.js";
import { presetRow } from "./rules.js";
import { connect, send, tableId } from "./socket.js";
import { showTable } from "./table.js";

const COVERS = { president: ["2s", "2h", "2c"], king: ["Js", "Qd", "Kh"] };

let wanted;
let shown;
let lastRefusal;

function want(game, preset = games[game].presets[0]?.name ?? null) {
  wanted = { game, preset };
  $("#first-preset").replaceChildren(presetRow(games[game].presets, preset, (name) => want(game, name)) ?? "");
}

function showForm() {
  for (const name of Object.keys(games)) {
    const radio = make("input", { type: "radio", name: "game", value: name, onchange: () => want(name) });
    const cover = make("span", { className: "cover", ariaHidden: true }, ...COVERS[name].map(picture));
    const words = [make("b", {}, say(`label.${name}`)), make("small", {}, say(`page.${name}`))];
    $("#games").append(make("label", {}, radio, cover, ...words));
  }
  $("#games input").click();
  showOnly("create");
}

export const listeners = {
  open() {
    if (shown?.asks_as) send({ type: "ask", name: shown.asks_as });
  },
  table(frame) {
    if (frame.seat !== shown?.seat || frame.asks_as !== shown.asks_as) $("#menu").close();
    showRoom((shown = frame));
    if (frame.view) showTable(frame);
    showOnly(frame.view ? "table" : "lobby");
    document.title = `${frame.view?.legal_actions.length ? "● " : ""}${say(`label.${frame.game}`)}`;
    if (frame.notice) toast(frame.notice);
  },
  refused(refusal) {
    if (!showRefusal(refusal)) toast((lastRefusal = refusal.text));
  },
  accepted() {
    if ($("#toast").textContent === lastRefusal) toast("");
  },
  configured: settle,
  gone({ text }) {
    $("#gone h1").textContent = text;
    $("#menu").close();
    showOnly("gone");
  },
};

function onNamed(form, action) {
  const placeholder = say("page.name");
  Object.assign(form.player, { value: localStorage.name ?? "", placeholder, ariaLabel: placeholder });
  form.onsubmit = (event) => {
    event.preventDefault();
    action((localStorage.name = form.player.value));
  };
}

document.documentElement.lang = $("#language").value = language;
for (const element of document.querySelectorAll("[data-word]")) {
  element.textContent = say(element.dataset.word);
}
for (const button of document.querySelectorAll("[name=new]")) button.onclick = () => location.assign("/");
$("#language").onchange = ({ target }) => {
  localStorage.language = target.value;
  location.reload();
};
onNamed($("#create"), (name) => connect(listeners, { type: "create", ...wanted, name }));
onNamed($("#sit"), (name) => send({ type: hasFreeSeat(shown) ? "sit" : "ask", name }));
$("#start").onclick = ({ detail }) => void (detail < 2 && deal());
$("#copy").onclick = () => {
  $("#link").select();
  // The newer clipboard API is missing over plain HTTP, as on a home network.
  if (document.execCommand("copy")) toast(say("page.copied"));
};

if (tableId()) connect(listeners);
else showForm();
