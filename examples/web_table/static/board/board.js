// Draws a frame, and reports the move chosen. It knows nothing of where frames come from.
// What differs between the games is in their own files.

import * as king from "./king.js";
import { button, faceOf, idsOf, make, picture, refill, say, signed, suited, supplies } from "./parts.js";
import * as president from "./president.js";

const GAMES = { president, king };
const LOG_LINES = 200;
const CARDS_IN_A_ROW = { wide: 27, narrow: 14 };
const LONG_HAND = 28;
const CROWD = 8;
const ROLES = ["chooser", "owner", "buyer"];
/** Where the focus goes when its element is gone: the first of these that can take it. */
const NEXT_FOCUS = ["#controls .answer", "#hand .playable", ".acting #controls :enabled", "#hand button", "#prompt"];
const LAYOUT = `
  <div id="board">
    <div id="bar">
      <div id="status"><span id="deal"></span><span id="contract"></span></div>
      <button id="show-side"></button><slot name="bar"></slot>
    </div>
    <div id="felt">
      <div id="top"></div><div id="left"></div><div id="right"></div>
      <div id="middle"><div id="pile"></div><p id="marks"></p></div>
      <ol id="standings"></ol>
      <p id="latest" aria-live="polite"></p>
      <div id="hand"></div>
      <div id="near">
        <div id="me"></div><p id="prompt" tabindex="-1"></p><span id="clock" role="timer"></span>
        <div id="controls"></div><slot name="controls"></slot>
      </div>
    </div>
    <aside id="side"><button id="hide-side"></button><div id="sheet"></div><ol id="log"></ol></aside>
  </div>`;

function withTrump({ name, trump }) {
  return trump ? `${name}, ${say(`suit.${trump}.symbol`)}\ufe0e ${say(`suit.${trump}`)}` : name;
}

export class Board {
  #chosen = [];
  #question = null;
  #deadline = null;
  #hands = {
    act: (words) => this.onMove(`${this.frame.view.seat} ${words}`, this.frame.ticket),
    ask: (text, moves) => {
      this.#question = text && { text, moves };
      this.#keepingFocus(() => this.#showHand());
    },
  };

  /** Fills `element`. A shadow root keeps its ids and styles apart from those of the page. */
  constructor(element, { words, cardUrl, onMove }) {
    Object.assign(supplies, { words, cardUrl });
    Object.assign(this, { element, onMove });
    const root = element.attachShadow({ mode: "open" });
    root.innerHTML = LAYOUT;
    for (const file of ["board.css", "theme.css"]) {
      root.prepend(make("link", { rel: "stylesheet", href: new URL(file, import.meta.url) }));
    }
    const $ = (this.$ = (selector) => root.querySelector(selector));
    $("#board").style.setProperty("--back", `url("${cardUrl("back")}")`);
    $("#show-side").textContent = say("label.score");
    $("#hide-side").textContent = say("page.close");
    $("#show-side").onclick = $("#hide-side").onclick = () => $("#side").classList.toggle("open");
    setInterval(() => this.#showClock(), 200);
  }

  show(frame) {
    this.#keepingFocus(() => this.#draw(frame));
  }

  /** Drawing may remove or disable the focused button, which would send a keyboard back to the top. */
  #keepingFocus(draw) {
    const focused = this.element.shadowRoot.activeElement;
    draw();
    const isUsable = (element) => element?.checkVisibility() && !element.disabled;
    if (!focused || (isUsable(focused) && focused.id !== "prompt")) return;
    const sameCard = focused.value && this.$(`#hand [value="${CSS.escape(focused.value)}"]`);
    [sameCard || null, ...NEXT_FOCUS.map(this.$)].find(isUsable)?.focus({ preventScroll: true });
  }

  #draw(frame) {
    const { $, frame: before } = this;
    const { view, seconds = null } = frame;
    const sameDeal = !frame.recap && view.deal_number === before?.view.deal_number;
    this.#chosen = sameDeal ? this.#stillChosen(before.hand, frame.hand) : [];
    if (!sameDeal || frame.ticket !== before.ticket) this.#question = null;
    this.#deadline = seconds === null ? null : performance.now() + 1000 * seconds;
    Object.assign(this, { frame, game: GAMES[view.game], over: view.phase === "over" });
    for (const { dataset } of [this.element, $("#board")]) {
      Object.assign(dataset, { game: view.game, phase: view.phase, actions: frame.actions });
    }
    $("#deal").textContent = frame.deal;
    $("#contract").replaceChildren(...suited(withTrump(frame.contract)).filter(Boolean));
    $("#contract").classList.toggle("alarm", frame.contract.alarm);
    this.#showSeats();
    this.#showMiddle();
    this.#showStandings();
    this.#showHand();
    this.#showSide();
    this.#showClock();
  }

  /** Once a copy of a card has left the hand, the other copy is no longer chosen. */
  #stillChosen(before, now) {
    const copies = (hand, id) => hand.filter((card) => card === faceOf(id)).length;
    return this.#chosen.filter((id) => copies(now, id) >= copies(before, id));
  }

  #plate(seat) {
    const { view, names, seats, presence = [] } = this.frame;
    const absent = ["away", "stand_in", "free"].includes(presence[seat]) && say(`page.${presence[seat]}`);
    const { standing, said, held, score, is_acting } = seats[seat];
    const size = seat !== view.seat && held;
    return make(
      "div",
      { className: `seat ${is_acting ? "acting" : ""} ${absent ? "absent" : ""}` },
      size && make("span", { className: "held" }, String(size)),
      make("bdi", {}, names[seat]),
      make("b", {}, signed(score)),
      make("small", {}, standing, absent && (standing ? make("span", {}, ` · ${absent}`) : absent)),
      said && make("em", {}, said),
    );
  }

  #showSeats() {
    const { $, frame: { view, names } } = this;
    const [mine, ...others] = names.map((_, i) => this.#plate((view.seat + i) % names.length));
    const eachSide = Math.floor(others.length / 3);
    $("#board").classList.toggle("crowded", names.length > CROWD);
    $("#me").replaceChildren(mine);
    $("#left").replaceChildren(...others.splice(0, eachSide).reverse());
    $("#right").replaceChildren(...others.splice(others.length - eachSide));
    $("#top").replaceChildren(...others);
  }

  #showMiddle() {
    const { $, frame: { view, events, marks, note, recap } } = this;
    const pile = this.game.pile(view, events.map(({ event }) => event));
    const lying = new Set([...$("#pile").children].map(({ title }) => title));
    refill($("#pile"), pile, () => pile.map(({ cards, place, closed }) => {
      const title = cards.join(" ");
      const className = `play ${place} ${closed ? "closed" : ""} ${lying.has(title) ? "" : "new"}`;
      const play = make("div", { className, title }, ...cards.map(picture));
      play.style.setProperty("--cards", cards.length);
      return play;
    }));
    $("#marks").textContent = marks.join(" · ");
    const headlines = events.filter(({ event }) => ["scored", "dealt"].includes(event.type));
    const news = recap || this.over ? events.slice(-1) : headlines.length ? headlines : events.slice(-2);
    if (note || news.length || recap) $("#latest").textContent = note || news.map(({ text }) => text).join(" ");
  }

  /** Seats with equal scores share a place. A match that has no winner has no places. */
  #showStandings() {
    const { view: { scores, seat: own }, names, winners } = this.frame;
    const ranked = this.over ? [...names.keys()].sort((a, b) => scores[b] - scores[a]) : [];
    this.$("#standings").replaceChildren(...ranked.map((seat) => make(
      "li",
      { className: `${winners.includes(seat) ? "winner" : ""} ${seat === own ? "own" : ""}` },
      make("span", {}, winners.length ? String(1 + scores.filter((score) => score > scores[seat]).length) : "–"),
      make("bdi", {}, names[seat]),
      make("b", {}, signed(scores[seat])),
    )));
  }

  #showHand() {
    const { $, frame, game } = this;
    const { view, hand, playable } = frame;
    const acting = view.legal_actions.length > 0 && !frame.paused;
    const picking = acting && playable !== null;
    const [raised, received] = [game.raised(frame, this.#chosen), game.received(frame)];
    refill($("#hand"), hand, () => idsOf(hand).map((id) => {
      return make("button", { value: id, onclick: () => this.#choose(id) }, picture(faceOf(id)));
    }));
    for (const [size, most] of Object.entries(CARDS_IN_A_ROW)) {
      const rows = Math.max(Math.ceil(hand.length / most), size === "narrow" && hand.length > 9 ? 2 : 1);
      $("#hand").style.setProperty(`--${size}`, Math.ceil(hand.length / rows));
    }
    $("#board").classList.toggle("long-hand", hand.length > LONG_HAND);
    for (const card of $("#hand").children) {
      card.ariaPressed = raised.includes(card.value);
      card.className = !picking ? "" : playable.includes(faceOf(card.value)) ? "playable" : "dimmed";
      card.dataset.tag = card.ariaDescription = received.includes(card.value) ? say("page.received") : "";
    }
    $("#prompt").textContent = this.#prompt();
    $("#near").classList.toggle("acting", acting);
    const key = [view.phase, view.seat, view.legal_actions, frame.names, raised, frame.paused, this.#question];
    refill($("#controls"), key, () => this.#controls(raised));
  }

  #choose(card) {
    this.#chosen = this.game.choose(this.frame, this.#chosen, card, this.#hands);
    this.#hands.ask(null);
  }

  #prompt() {
    const { view, names, prompt, status } = this.frame;
    if (status || this.over) return status ?? "";
    if (view.seat === null) return say("page.watching");
    if (view.legal_actions.length) return this.#question?.text ?? prompt;
    return say("page.waiting", { name: view.to_act.map((seat) => names[seat]).join(", ") });
  }

  #controls(raised) {
    const { act, ask } = this.#hands;
    if (this.over || this.frame.paused || this.frame.view.seat === null) return [];
    if (!this.#question) return this.game.controls(this.frame, raised, this.#hands);
    const answer = ({ label, words }) => button("answer", suited(label), () => act(words), { className: "answer" });
    return [...this.#question.moves.map(answer), button("cancel", say("page.cancel"), () => ask(null))];
  }

  #showSide() {
    const { $, frame: { view, names, sheet, left, events, recap } } = this;
    const cell = (points, role) => {
      return make("td", { className: points < 0 ? "loss" : "" }, signed(points), role && make("small", {}, role));
    };
    const row = (head, cells) => make("tr", {}, make("th", {}, head), ...cells);
    const roleOf = (deal, seat) => ROLES.filter((role) => deal[role] === seat).map((role) => say(`label.${role}`)).at(-1);
    refill($("#sheet"), [sheet, left, names, view.scores], () => [make(
      "table",
      {},
      make("thead", {}, row("", names.map((name) => make("th", { title: name }, name)))),
      make("tbody", {}, ...sheet.map((deal) => row(withTrump(deal), deal.scores.map((each, seat) => cell(each, roleOf(deal, seat)))))),
      make("tbody", { className: "left" }, ...left.map(({ name, titles }) => row(name, titles.map((each) => make("td", {}, each))))),
      make("tfoot", {}, row(say("label.total"), view.scores.map((each) => cell(each)))),
    )]);
    if (recap) $("#log").replaceChildren();
    for (const { event, text } of events) $("#log").prepend(make("li", { className: event.type }, text));
    while ($("#log").children.length > LOG_LINES) $("#log").lastChild.remove();
  }

  #showClock() {
    const left = this.#deadline && Math.max(0, Math.ceil((this.#deadline - performance.now()) / 1000));
    const clock = this.$("#clock");
    if (clock.left === left) return;
    Object.assign(clock, { left, hidden: left === null, textContent: left });
    clock.classList.toggle("alarm", left <= 3);
  }
}
