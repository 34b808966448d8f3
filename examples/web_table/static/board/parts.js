// Words, elements and pictures of cards. Text enters a page only as text nodes, never as markup.

const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

/** `words` holds one language's texts, and `cardUrl` finds the picture of `Qh`, `Xr=4h` or `back`. */
export const supplies = { words: {}, cardUrl: null };

export function say(key, facts = {}) {
  return supplies.words[key].replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

export const signed = (points) => String(points).replace("-", "−");

/** The text as nodes, in which each heart and diamond, with its rank, can be coloured. */
export function suited(text) {
  return text.split(/(\S*[♥♦])/).map((piece, i) => (i % 2 ? make("span", { className: "red" }, piece) : piece));
}

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/** The second click of a double click would answer something that the player has not seen. */
export function button(name, text, action, more = {}) {
  const onclick = ({ detail }) => void (detail < 2 && action());
  return make("button", { type: "button", name, onclick, ...more }, ...[text].flat());
}

export const PRIMARY = { className: "primary" };

export const isJoker = (card) => card[0] === "X";

/** A hand's cards as ids. With two decks, the second `8h` is `8h+`. */
export const idsOf = (hand) => hand.map((card, i) => (hand.indexOf(card) < i ? `${card}+` : card));

export const faceOf = (id) => id.slice(0, 2);

function cardName(card) {
  if (isJoker(card)) return say(`joker.${card}`);
  return say("card", { rank: say(`rank.${card[0]}`), suit: say(`suit.${SUITS[card[1]]}`) });
}

export function picture(card) {
  const alt = card.split("=").map(cardName).join(" = ");
  return make("img", { src: supplies.cardUrl(card), alt, draggable: false });
}

/** A drop-down list whose `chosen()` is one of `values`. */
export function chooser(values, label, first = values[0]) {
  const options = values.map((value) => make("option", { selected: value === first }, label(value)));
  const select = make("select", {}, ...options);
  return Object.assign(select, { chosen: () => values[select.selectedIndex] });
}

/** Refill an element only when `key` changes, so that a click or an open list is not cut short. */
export function refill(element, key, children) {
  if (element.key === JSON.stringify(key)) return;
  element.key = JSON.stringify(key);
  element.replaceChildren(...children().filter(Boolean));
}
