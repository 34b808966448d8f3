// What every part of the page shares. Text enters it only as text nodes, never as markup.

export const setup = await (await fetch("/setup.json")).json();

const preferred = localStorage.language ?? navigator.language.slice(0, 2);
export const language = preferred in setup.words ? preferred : "en";

export const $ = (selector) => document.querySelector(selector);

export function say(key, facts = {}) {
  return setup.words[language][key].replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export function picture(card) {
  const facts = { rank: say(`rank.${card[0]}`), suit: say(`suit.${SUITS[card[1]]}`) };
  return make("img", { src: `/cards/${card}.svg`, alt: say("card", facts), draggable: false });
}

const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

/** A drop-down list whose `chosen()` is one of `values`. */
export function chooser(values, label, first = values[0]) {
  const options = values.map((value) => new Option(label(value), value, false, value === first));
  const select = make("select", {}, ...options);
  return Object.assign(select, { chosen: () => values[select.selectedIndex] });
}

/** Refill an element only when `key` changes, so that a click or an open list is not cut short. */
export function refill(element, key, children) {
  if (element.key === JSON.stringify(key)) return;
  element.key = JSON.stringify(key);
  element.replaceChildren(...children().filter(Boolean));
}

export function showOnly(id) {
  if ($(`#${id}`).hidden) scrollTo(0, 0);
  for (const screen of ["create", "lobby", "table"]) $(`#${screen}`).hidden = screen !== id;
}

let fading;

/** A passing message or, with `stays`, one that lasts until the next. No text clears it. */
export function toast(text, { stays = false } = {}) {
  clearTimeout(fading);
  Object.assign($("#toast"), { textContent: text, hidden: !text });
  if (text && !stays) fading = setTimeout(toast, 4000);
}
