// Making a table and waiting at it. `table.js` takes over once the cards are dealt.

import { $, chooser, language, make, picture, say, setup, showOnly, toast } from "./page.js";
import { connect, send, tableId } from "./socket.js";
import { showTable } from "./table.js";

const COVERS = { president: ["2s", "2h", "2c"], king: ["Js", "Qd", "Kh"] };
const UP_FRONT = ["players", "mode", "rounds", "turn_seconds", "quick_seconds"];
const ONLY_IN = {
  turn_seconds: "classic", skip_on_match: "classic", quick_seconds: "quick", beat_own_play: "quick",
};

let game;
let fields;

function field({ name, default: usual, choices }) {
  const title = make("span", {}, say(`option.${name}`));
  if (Array.isArray(usual)) {
    const boxes = usual.map(() => make("input", { type: "checkbox", checked: true }));
    const labels = usual.map((item, i) => make("label", {}, boxes[i], say(`contract.${item}`)));
    const read = () => usual.filter((_, i) => boxes[i].checked);
    return { name, read, element: make("fieldset", { name }, make("legend", {}, title), ...labels) };
  }
  const label = (value) => {
    if (value === null) return say("page.no_limit");
    if (name === "first_dealer") return say("seat", { number: value });
    return typeof value === "string" ? say(`${name}.${value}`) : value;
  };
  const input = choices.length
    ? chooser(choices, label, usual)
    : make("input", { type: "checkbox", checked: usual });
  input.name = name;
  const read = input.chosen ?? (() => input.checked);
  return { name, read, element: make("label", {}, title, input) };
}

const options = () => Object.fromEntries(fields.map(({ name, read }) => [name, read()]));

function chooseGame(name) {
  game = name;
  fields = setup.forms[game].map(field);
  const placed = (front) => fields.filter(({ name }) => UP_FRONT.includes(name) === front);
  $("#options").replaceChildren(...placed(true).map(({ element }) => element));
  $("#house-rules").replaceChildren(...placed(false).map(({ element }) => element));
  hideWhatHasNoEffect();
}

function hideWhatHasNoEffect() {
  const { mode } = options();
  for (const { name, element } of fields) element.hidden = mode && (ONLY_IN[name] ?? mode) !== mode;
}

function showForm() {
  for (const name of Object.keys(setup.forms)) {
    const radio = make("input", { type: "radio", name: "game", value: name });
    radio.onchange = () => chooseGame(name);
    const cover = make("span", { className: "cover", ariaHidden: true }, ...COVERS[name].map(picture));
    const words = [make("b", {}, say(`label.${name}`)), make("small", {}, say(`page.${name}`))];
    $("#games").append(make("label", {}, radio, cover, ...words));
  }
  $("#games input").click();
  showOnly("create");
}

function showLobby({ game, players, seat, host, names, presence }) {
  const rows = Array.from({ length: players }, (_, number) => {
    const away = presence[number] && presence[number] !== "here" && say("page.away");
    const note = [number === seat && say("label.you"), away, say("seat", { number })];
    const name = make("bdi", {}, names[number] ?? say("page.empty"));
    const className = names[number] ? "" : "empty";
    return make("li", { className }, name, make("small", {}, note.filter(Boolean).join(" · ")));
  });
  const hosting = seat !== null && seat === host;
  $("#seats").replaceChildren(...rows);
  $("#lobby h1").textContent = say(`label.${game}`);
  $("#link").value = `${location.origin}/t/${tableId()}`;
  $("#local").hidden = !hosting || !["localhost", "127.0.0.1", "0.0.0.0"].includes(location.hostname);
  $("#sit").hidden = seat !== null || names.length === players;
  $("#start").hidden = !hosting;
  $("#start").textContent = say(names.length < players ? "page.start_with_bots" : "page.start");
  $("#waiting").hidden = hosting || !$("#sit").hidden || host === null;
  $("#waiting").textContent = say("page.waiting", { name: names[host] });
  showOnly("lobby");
}

const onTable = (frame) => (frame.view ? showTable(frame) : showLobby(frame));

function onNamed(form, action) {
  Object.assign(form.player, { value: localStorage.name ?? "", placeholder: say("page.name") });
  form.onsubmit = (event) => {
    event.preventDefault();
    action((localStorage.name = form.player.value));
  };
}

document.documentElement.lang = $("#language").value = language;
for (const element of document.querySelectorAll("[data-word]")) {
  element.textContent = say(element.dataset.word);
}
$("#language").onchange = ({ target }) => {
  localStorage.language = target.value;
  location.reload();
};
onNamed($("#create"), (name) => connect(onTable, { type: "create", game, options: options(), name }));
onNamed($("#sit"), (name) => send({ type: "sit", name }));
$("#options").onchange = hideWhatHasNoEffect;
$("#start").onclick = () => send({ type: "start" });
$("#copy").onclick = () => {
  $("#link").select();
  // The newer clipboard API is missing over plain HTTP, as on a home network.
  if (document.execCommand("copy")) toast(say("page.copied"));
};

if (tableId()) connect(onTable);
else showForm();
