// The table, drawn afresh from each frame. What differs between the games is in their own files.

import * as king from "./king.js";
import { $, make, picture, refill, say, showOnly } from "./page.js";
import * as president from "./president.js";
import { send } from "./socket.js";

const GAMES = { president, king };
const LOG_LINES = 200;

let frame;
let game;
let chosen = [];
let deadline = null;

export function showTable(next) {
  const newDeal = next.view.deal_number !== frame?.view.deal_number;
  frame = next;
  game = GAMES[frame.game];
  chosen = newDeal ? [] : chosen.filter((card) => frame.hand.includes(card));
  deadline = frame.seconds === null ? null : performance.now() + 1000 * frame.seconds;
  const { view, seat, host } = frame;
  Object.assign($("#table").dataset, { game: frame.game, phase: view.phase, actions: frame.actions });
  $("#title").textContent = say(`label.${frame.game}`);
  $("#deal").textContent = game.dealName(view);
  $("#contract").textContent = game.contract(view);
  $("#contract").classList.toggle("alarm", Boolean(view.revolution));
  $("#show-side").hidden = false;
  $("#end").hidden = !(view.config.rounds === null && seat !== null && seat === host && !over());
  document.title = `${view.legal_actions.length ? "● " : ""}${say(`label.${frame.game}`)}`;
  showSeats();
  showMiddle();
  showHand();
  showSide();
  showClock();
  showOnly("table");
}

const over = () => frame.view.phase === "over";
const signed = (points) => String(points).replace("-", "−");

function plate(seat) {
  const { view, names, presence } = frame;
  const absent = ["away", "stand_in"].includes(presence[seat]) && say(`page.${presence[seat]}`);
  const said = !over() && game.said(view, seat);
  const size = seat !== view.seat && view.hand_sizes[seat];
  return make(
    "div",
    { className: `seat ${view.to_act.includes(seat) ? "acting" : ""}` },
    size && make("span", { className: "held" }, String(size)),
    make("bdi", {}, names[seat]),
    make("b", {}, signed(view.scores[seat])),
    make("small", {}, [game.standing(view, seat), absent].filter(Boolean).join(" · ")),
    said && make("em", {}, said),
  );
}

function showSeats() {
  const { players, seat } = frame;
  const [mine, ...others] = Array.from({ length: players }, (_, i) => plate((seat + i) % players));
  const eachSide = Math.floor((players - 1) / 3);
  $("#me").replaceChildren(mine);
  $("#left").replaceChildren(...others.splice(0, eachSide).reverse());
  $("#right").replaceChildren(...others.splice(others.length - eachSide));
  $("#top").replaceChildren(...others);
}

function showMiddle() {
  const { view, events, names } = frame;
  const pile = game.pile(view, events.map(({ event }) => event));
  if (over()) {
    const winners = view.winners.map((seat) => make("h2", {}, make("bdi", {}, names[seat])));
    refill($("#pile"), "over", () => [make("div", { className: "winners" }, ...winners)]);
  } else {
    const lying = new Set([...$("#pile").children].map(({ title }) => title));
    refill($("#pile"), pile, () => pile.map(({ cards, place, closed }) => {
      const title = cards.join(" ");
      const className = `play ${place} ${closed ? "closed" : ""} ${lying.has(title) ? "" : "new"}`;
      return make("div", { className, title }, ...cards.map(picture));
    }));
  }
  const headlines = events.filter(({ event }) => ["scored", "dealt"].includes(event.type));
  const news = frame.recap || over() ? events.slice(-1) : headlines.length ? headlines : events.slice(-2);
  if (news.length) $("#latest").textContent = news.map(({ text }) => text).join(" ");
}

function showHand() {
  const { view, hand } = frame;
  const playable = view.legal_actions.flatMap((move) => move.cards ?? move.card ?? []);
  const picking = view.legal_actions.length && ["play", "exchange"].includes(view.phase);
  refill($("#hand"), hand, () => hand.map((card) => {
    return make("button", { value: card, onclick: () => choose(card) }, picture(card));
  }));
  $("#hand").style.setProperty("--cards", hand.length);
  $("#hand").style.setProperty("--half", hand.length > 9 ? Math.ceil(hand.length / 2) : hand.length);
  for (const button of $("#hand").children) {
    button.ariaPressed = chosen.includes(button.value);
    button.className = !picking ? "" : playable.includes(button.value) ? "playable" : "dimmed";
  }
  $("#prompt").textContent = prompt();
  $("#near").classList.toggle("acting", view.legal_actions.length > 0);
  refill($("#controls"), [view.phase, view.legal_actions, chosen, frame.paused], controls);
}

function choose(card) {
  chosen = game.choose(frame, chosen, card, act);
  showHand();
}

function act(words) {
  send({ type: "act", action: `${frame.seat} ${words}`, ticket: frame.ticket });
}

function prompt() {
  const { view, names, seat, paused } = frame;
  if (over()) return "";
  if (paused) return say("page.paused");
  if (seat === null) return say("page.watching");
  if (view.legal_actions.length) return game.prompt(view);
  return say("page.waiting", { name: view.to_act.map((other) => names[other]).join(", ") });
}

function controls() {
  const button = (name, text, onclick, more) => make("button", { name, onclick, ...more }, text);
  const primary = { className: "primary" };
  if (over()) return [button("again", say("page.new_table"), () => location.assign("/"), primary)];
  if (frame.seat === null) return [];
  if (frame.paused) return [button("resume", say("page.resume"), () => location.reload(), primary)];
  // The second click of a double click would answer a position that the player has not seen.
  const move = (name, text, words, more) =>
    button(name, text, ({ detail }) => detail < 2 && act(words()), more);
  return game.controls(frame, chosen, move);
}

function showSide() {
  const { view, names, sheet, events } = frame;
  const row = (tag, head, cells) => make("tr", {}, make("th", {}, head), ...cells.map((cell) => {
    return make(tag, { className: cell < 0 && tag === "td" ? "loss" : "" }, String(cell));
  }));
  refill($("#sheet"), [sheet, names], () => [make(
    "table",
    {},
    make("thead", {}, row("th", "", names)),
    make("tbody", {}, ...sheet.map((deal) => row("td", game.rowName(view, deal), deal.scores))),
    make("tfoot", {}, row("td", say("label.total"), view.scores)),
  )]);
  if (frame.recap) $("#log").replaceChildren();
  for (const { event, text } of events) $("#log").prepend(make("li", { className: event.type }, text));
  while ($("#log").children.length > LOG_LINES) $("#log").lastChild.remove();
}

function showClock() {
  const left = deadline && Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  Object.assign($("#clock"), { hidden: left === null, textContent: left });
  $("#clock").classList.toggle("alarm", left <= 3);
}

setInterval(showClock, 200);
$("#show-side").onclick = $("#hide-side").onclick = () => $("#side").classList.toggle("open");
$("#end").onclick = () => confirm(say("page.confirm_end")) && send({ type: "end" });
