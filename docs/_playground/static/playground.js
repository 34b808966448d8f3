// The playground's page: it chooses a match, and passes moves between the board and Python.

import { Drafts } from "./drafts.js";
import { linkTo, readLink } from "./link.js";
import { continues, saveMatch, savedMatches } from "./matches.js";
import { Ended } from "./python.js";
import { allTabs, thisTab } from "./storage.js";
import { Board } from "./table/board/board.js";
import { ruleRows } from "./table/rules.js";
import { Console, svgUrl } from "./widgets.js";

const root = document.querySelector("#playground-app");
const $ = (name) => root.querySelector(`[data-part=${name}]`);
/** Each game's label, presets and first rule, from the build. */
const games = JSON.parse(root.dataset.games);
const python = new Console();
const drafts = new Drafts({ onRun: () => $("rule-play").click(), onChange: showRule });
const newSeed = () => String(Math.floor(Math.random() * 1e6));
const usual = (game) => ({ game, preset: "", options: {}, rule: "", offered: "", moves: null });
const lastVisit = thisTab.get("page");

/**
 * The match on the table, or else the one to come, whose `moves` are null unless it has begun.
 * `rule` is code that the reader has asked to run. A link's rule is only `offered`, and Python never gets that.
 */
let match = lastVisit?.match ?? savedMatches()[0] ?? { ...usual(Object.keys(games)[0]), seed: newSeed() };
/** The last link that this tab wrote or followed. A reload does not follow it again. */
let address = lastVisit?.address;
let board, dealt, nextBot;
const tasks = [];

/** Tasks run one at a time, so that each starts from what the one before it left. */
async function inTurn(task) {
  if (tasks.push(task) > 1) return;
  while (tasks.length) {
    await Promise.resolve().then(tasks[0]).catch(showError);
    tasks.shift();
  }
}

function remember(amendments) {
  match = { ...match, ...amendments };
  thisTab.set("page", { match, address, isDealt: Boolean(dealt) });
}

// Showing

/** Python's output is shown next to whatever the reader last used. */
function reportAt(place) {
  $(`${place}-buttons`).append(python.status);
  $(`${place}-buttons`).after(python.output);
  python.clear();
}

const note = (text) => python.show({ kind: "note", text });

function showError(error) {
  python.show({ kind: "error", text: error.message });
  if (error instanceof Ended) {
    tasks.splice(1);
    leaveTable();
  }
  showChoice();
  python.output.scrollIntoView({ block: "nearest" });
}

function showChoice() {
  const { presets, rule: example } = games[match.game];
  const listed = (entries, chosen) => entries.map(([value, label]) => new Option(label, value, false, value === chosen));
  $("game").replaceChildren(...listed(Object.entries(games).map(([name, { label }]) => [name, label]), match.game));
  $("preset").replaceChildren(...listed(Object.entries(presets), match.preset));
  $("preset").parentElement.hidden = !Object.keys(presets).length;
  $("play").textContent = match.moves ? "Resume" : match.offered ? "Play without the link's rule" : "Play";
  $("cover").hidden = $("play").hidden = Boolean(dealt);
  $("board").hidden = !dealt;
  $("deal").hidden = $("again").hidden = !match.moves;
  $("offer").hidden = !match.offered;
  $("picture").src = new URL(`../${match.game}.svg`, import.meta.url);
  drafts.show(match.game, example, match.rule);
  showEarlierMatches();
  if (dealt) showOptions(dealt);
  else for (const part of ["rows", "python", "record"]) $(part).replaceChildren();
}

function showEarlierMatches() {
  const earlier = savedMatches().filter((each) => !continues(match, each));
  const option = ({ game, seed, rule, moves }) => {
    return new Option(`${games[game].label}, seed ${seed}, move ${moves.length + 1}${rule && ", with a rule"}`);
  };
  $("earlier").replaceChildren(new Option("Earlier matches"), ...earlier.map(option));
  $("earlier").hidden = !earlier.length;
  $("earlier").onchange = ({ target: { selectedIndex } }) => inTurn(() => deal(earlier[selectedIndex - 1]));
}

function showOptions({ form, chosen }) {
  const focused = $("rows").querySelector(":focus")?.name;
  const options = form.options.filter(({ name }) => !name.endsWith("_seconds"));
  const rows = ruleRows({ options: [], rules: form.rules, presets: [] }, { ...chosen, goals: [] }, configure);
  rows.push(...ruleRows({ options, rules: [], presets: [] }, { ...chosen, goals: [] }, configure));
  $("rows").replaceChildren(...rows.filter(Boolean));
  [...$("rows").querySelectorAll("[name]")].find(({ name }) => name === focused)?.focus({ preventScroll: true });
}

function showRule() {
  $("rule-play").disabled = !drafts.box.value.trim();
  $("rule-off").hidden = !match.rule;
  $("rule-state").textContent = ruleState();
  $("from-link").hidden = !drafts.isFromLink;
  $("unsaved").hidden = !thisTab.isFailing && !allTabs.isFailing;
}

function ruleState() {
  if (!match.rule) return "This rule is not in play. Once it is, the page's address carries it too.";
  if (dealt?.isHalted) return "The rule in play failed, so its match cannot go on.";
  if (match.rule === drafts.box.value) return "The match is played by this rule, and the page's address carries it.";
  return "This draft is not in play. The match and the page's address keep the rule that you last played by.";
}

/** The config ends the Python, and the latest move ends the record, so the end is kept in sight. */
function showCode(element, text) {
  element.textContent = text;
  element.scrollTop = element.scrollHeight;
}

const showOnBoard = (news) => board.show({ ...board.frame, events: [], recap: false, ...news });

// Playing

/** Deals with these amendments, and makes any `moves` among them. If that fails, the match before goes on. */
async function deal(amendments, { change, place = "top" } = {}) {
  const wasDealt = Boolean(dealt);
  reportAt(place);
  try {
    await layTable({ ...match, moves: [], ...amendments }, change);
    if (place === "rule") $("board").scrollIntoView({ block: "center" });
  } catch (error) {
    showError(error);
    // Python may have been stopped, or changed by the code that failed, so the table is laid anew.
    if (wasDealt) await layTable(match);
    else if (place === "top" && !(error instanceof Ended)) setAside();
  }
}

async function layTable(wanted, change = {}) {
  const { game, preset, options, seed, rule, moves } = wanted;
  board ??= await newBoard();
  dealt = await python.call("match.deal", { game, preset, options, seed, rule, moves, change });
  match = { ...wanted, preset: dealt.preset, options: dealt.options };
  history.replaceState(null, "", (address = linkTo(match)));
  advance(dealt);
  showChoice();
  showCode($("python"), dealt.python);
}

async function newBoard() {
  const { words, cards } = await python.call("match.supplies");
  const onMove = (action, ticket) => play("match.act", { action, ticket }, refuseMove);
  return new Board($("board"), { words, cardUrl: (name) => svgUrl(cards[name]), onMove });
}

function leaveTable() {
  dealt = null;
  remember({});
}

/** A link, or a match from an earlier visit, can hold something that cannot be dealt. */
function setAside() {
  note("Those choices were set aside. Press Play for the usual rules.");
  remember({ ...usual(match.game), offered: match.offered, seed: newSeed() });
  showChoice();
}

/** A move that was meant for an earlier table is dropped. */
function play(name, facts, onFault, meant = dealt) {
  inTurn(async () => {
    if (meant !== dealt) return;
    const answer = await python.call(name, facts, { quietSeconds: 2 }).catch((error) => {
      onFault();
      throw error;
    });
    if (answer.refusal) showOnBoard({ note: answer.refusal });
    else advance(answer);
  });
}

const refuseMove = () => showOnBoard({ note: "That move ended in an error, so it was not made." });

function halt() {
  dealt.isHalted = true;
  showOnBoard({ paused: true, status: "A bot's move ended in an error, so this match cannot go on." });
}

function advance({ frame, record, moves, has_moved, pause }) {
  remember({ moves });
  if (has_moved) saveMatch(match);
  board.show(frame);
  showCode($("record"), record);
  showRule();
  clearTimeout(nextBot);
  if (pause !== null) nextBot = setTimeout(play, 1000 * pause * $("pace").value, "match.move_bot", {}, halt, dealt);
}

// Choosing

const sitDown = () => inTurn(() => dealt || deal({ moves: match.moves ?? [] }));

const configure = ({ options }) => inTurn(() => deal({}, { change: options }));

const playBy = (rule) => inTurn(() => deal({ rule, offered: "" }, { place: "rule" }));

/** Before the reader has asked for Python, a choice is only noted. */
function choose(amendments) {
  if (dealt) return deal({ ...amendments, moves: [] });
  remember({ ...amendments, moves: null });
  showChoice();
}

/** Runs nothing. The link of a match that the reader has played here offers to resume it. */
function followLink() {
  const link = readLink();
  // A click on a heading must not leave an address that shares nothing.
  if (!link && dealt) history.replaceState(null, "", address);
  if (!link || location.hash === address) return;
  reportAt("top");
  if (!Object.hasOwn(games, link.game)) {
    return python.show({ kind: "error", text: `The link names the game “${link.game}”, which is not here.` });
  }
  const played = savedMatches().find((each) => linkTo(each) === linkTo(link));
  match = played ?? { ...link, seed: link.seed ?? newSeed(), rule: "", offered: link.rule, moves: null };
  address = location.hash;
  leaveTable();
  showChoice();
  if (link.rule) drafts.receive(link.rule);
  const options = Object.entries(link.options).map(([name, text]) => `${name}: ${text}`);
  if (options.length) note(`This link sets ${options.join("; ")}.`);
}

$("game").onchange = ({ target: { value } }) => inTurn(() => choose(usual(value)));
$("preset").onchange = ({ target: { value } }) => inTurn(() => choose({ preset: value, options: {} }));
$("pace").value = allTabs.get("pace") ?? $("pace").value;
$("pace").onchange = ({ target: { value } }) => allTabs.set("pace", value);
$("play").onclick = $("cover").onclick = () => {
  sitDown();
  inTurn(() => dealt && $("board").scrollIntoView({ block: "nearest" }));
};
$("deal").onclick = () => inTurn(() => deal({ seed: newSeed() }));
$("again").onclick = () => inTurn(() => deal({}));
$("options").ontoggle = ({ target }) => target.open && sitDown();
$("read").onclick = () => {
  drafts.receive(match.offered);
  $("rule").scrollIntoView({ block: "center" });
};
$("rule-play").onclick = () => playBy(drafts.box.value);
$("rule-off").onclick = () => playBy("");
$("drafts").append(drafts.list);
$("rule-buttons").before(drafts.box);
addEventListener("hashchange", () => inTurn(followLink));
showChoice();
followLink();
if (lastVisit?.isDealt && (!readLink() || location.hash === lastVisit.address)) sitDown();
else remember({});
$("not-served").remove();
$("app").hidden = false;
