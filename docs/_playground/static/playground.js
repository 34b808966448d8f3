// The playground's page: it chooses a match, and passes moves between the board and Python.

import { readLink, writeLink } from "./link.js";
import { Ended } from "./python.js";
import { Board } from "./table/board/board.js";
import { ruleRows } from "./table/rules.js";
import { Console, editor, svgUrl } from "./widgets.js";

const root = document.querySelector("#playground-app");
const $ = (name) => root.querySelector(`[data-part=${name}]`);
/** Each game's label, presets and first rule, from the build. The editor's drafts are kept here too. */
const games = JSON.parse(root.dataset.games);
const python = new Console();
const ruleBox = editor("Your rule", playByRule);
const newSeed = () => String(Math.floor(Math.random() * 1e6));

/** The arguments of `match.deal`, for the match on the table or else the one to come. */
let choice = { game: Object.keys(games)[0], preset: "", options: {}, seed: newSeed(), rule: "" };
let board, dealt, nextBot;
/** Counts the matches, so that a move which was meant for an earlier one is dropped. */
let match = 0;
const tasks = [];

/** Tasks run one at a time, so that each starts from what the one before it left. */
async function inTurn(task) {
  if (tasks.push(task) > 1) return;
  while (tasks.length) {
    await Promise.resolve().then(tasks[0]).catch(showError);
    tasks.shift();
  }
}

/** Python's output is shown next to whatever the reader last used. */
function reportAt(place) {
  $(`${place}-buttons`).append(python.status);
  $(`${place}-buttons`).after(python.output);
  python.clear();
}

function showError(error) {
  python.show({ kind: "error", text: error.message });
  if (error instanceof Ended) {
    // The match went with the worker. The rule stays in the editor, but is not run again unasked.
    tasks.splice(1);
    leaveMatch();
  }
  showChoice();
  python.output.scrollIntoView({ block: "nearest" });
}

function leaveMatch() {
  clearTimeout(nextBot);
  match += 1;
  dealt = null;
  choice.rule = "";
}

function showChoice() {
  const { presets } = games[choice.game];
  const listed = (entries, chosen) => entries.map(([value, label]) => new Option(label, value, false, value === chosen));
  $("game").replaceChildren(...listed(Object.entries(games).map(([name, { label }]) => [name, label]), choice.game));
  $("preset").replaceChildren(...listed(Object.entries(presets), choice.preset));
  $("preset").parentElement.hidden = !Object.keys(presets).length;
  $("cover").hidden = $("play").hidden = Boolean(dealt);
  $("board").hidden = $("deal").hidden = !dealt;
  $("picture").src = new URL(`../${choice.game}.svg`, import.meta.url);
  $("rule-off").hidden = $("rule-on").hidden = !choice.rule;
  if (ruleBox.game !== choice.game) {
    if (ruleBox.game) games[ruleBox.game].rule = ruleBox.value;
    ruleBox.fill(games[(ruleBox.game = choice.game)].rule);
  }
  if (dealt) showOptions(dealt);
  else $("rows").replaceChildren();
}

function showOptions({ form, chosen }) {
  const focused = $("rows").querySelector(":focus")?.name;
  const options = form.options.filter(({ name }) => !name.endsWith("_seconds"));
  const rows = ruleRows({ options: [], rules: form.rules, presets: [] }, { ...chosen, goals: [] }, configure);
  rows.push(...ruleRows({ options, rules: [], presets: [] }, { ...chosen, goals: [] }, configure));
  $("rows").replaceChildren(...rows.filter(Boolean));
  [...$("rows").querySelectorAll("[name]")].find(({ name }) => name === focused)?.focus({ preventScroll: true });
}

const configure = ({ options }) => inTurn(() => deal({}, { change: options }));

async function makeBoard() {
  const { words, cards } = await python.call("match.supplies");
  const onMove = (action, ticket) => play("match.act", { action, ticket });
  board ??= new Board($("board"), { words, cardUrl: (name) => svgUrl(cards[name]), onMove });
}

/** Deals by the choice with these amendments. If they are refused, the match before goes on. */
async function deal(amendments, { change = {}, place = "top" } = {}) {
  const wanted = { ...choice, ...amendments };
  reportAt(place);
  try {
    if (!board) await makeBoard();
    dealt = await python.call("match.deal", { ...wanted, change });
  } catch (error) {
    if (!dealt && !(error instanceof Ended) && place === "top") forgetLink();
    throw error;
  }
  choice = { ...wanted, preset: dealt.preset, options: dealt.options };
  match += 1;
  writeLink(choice);
  showChoice();
  showCode($("python"), dealt.python);
  showPosition(dealt);
}

/** Only a link can have chosen something that cannot be dealt. */
function forgetLink() {
  choice = { ...choice, preset: "", options: {}, seed: newSeed() };
  python.show({ kind: "note", text: "The link's choices were set aside. Press Play for the usual rules." });
}

function play(name, facts) {
  const meant = match;
  inTurn(async () => {
    if (meant !== match) return;
    const answer = await python.call(name, facts, { quietSeconds: 2 });
    if (answer.refusal) board.show({ ...board.frame, events: [], recap: false, note: answer.refusal });
    else showPosition(answer);
  });
}

/** The config ends the Python, and the latest move ends the record, so the end is kept in sight. */
function showCode(element, text) {
  element.textContent = text;
  element.scrollTop = element.scrollHeight;
}

function showPosition({ frame, record, pause }) {
  board.show(frame);
  showCode($("record"), record);
  clearTimeout(nextBot);
  if (pause !== null) nextBot = setTimeout(() => play("match.move_bot"), 1000 * pause * $("pace").value);
}

const sitDown = () => inTurn(() => dealt || deal({}));

function playByRule() {
  inTurn(async () => {
    await deal({ rule: ruleBox.value }, { place: "rule" });
    $("board").scrollIntoView({ block: "center" });
  });
}

/** Before the reader has asked for Python, a choice is only noted. */
function choose(amendments) {
  if (dealt) return deal(amendments);
  Object.assign(choice, amendments);
  showChoice();
}

function followLink() {
  const link = readLink();
  if (!link) return;
  reportAt("top");
  if (!Object.hasOwn(games, link.game)) {
    return python.show({ kind: "error", text: `The link names the game “${link.game}”, which is not here.` });
  }
  leaveMatch();
  choice = { ...link, seed: link.seed ?? newSeed(), rule: "" };
  const options = Object.entries(link.options).map(([name, text]) => `${name}: ${text}`);
  if (options.length) python.show({ kind: "note", text: `This link sets ${options.join("; ")}.` });
  showChoice();
}

$("game").onchange = ({ target: { value } }) => inTurn(() => choose({ game: value, preset: "", options: {}, rule: "" }));
$("preset").onchange = ({ target: { value } }) => inTurn(() => choose({ preset: value, options: {} }));
$("play").onclick = $("cover").onclick = () => {
  sitDown();
  inTurn(() => dealt && $("board").scrollIntoView({ block: "nearest" }));
};
$("deal").onclick = () => inTurn(() => deal({ seed: newSeed() }));
$("options").ontoggle = ({ target }) => target.open && sitDown();
$("rule-play").onclick = playByRule;
$("rule-off").onclick = () => inTurn(() => deal({ rule: "" }, { place: "rule" }));
$("rule-buttons").before(ruleBox);
addEventListener("hashchange", () => inTurn(followLink));
showChoice();
followLink();
$("not-served").remove();
$("app").hidden = false;
