// What every part of the page shares.

import { supplies } from "./board/parts.js";

const preferred = localStorage.language ?? navigator.language.slice(0, 2);
export const { language, words, games } = await (await fetch(`/lobby/${preferred}.json`)).json();
export const cardUrl = (card) => `/cards/${card}.svg`;
Object.assign(supplies, { words, cardUrl });

export const $ = (selector) => document.querySelector(selector);

export function showOnly(id) {
  if ($(`#${id}`).hidden) scrollTo(0, 0);
  for (const screen of ["create", "gone", "lobby", "table"]) $(`#${screen}`).hidden = screen !== id;
}

let fading;

/** A passing message or, with `stays`, one that lasts until the next. No text clears it. */
export function toast(text, { stays = false } = {}) {
  clearTimeout(fading);
  $("#toast").textContent = text;
  $("#toast").togglePopover(false); // Showing it afresh puts it above the menu.
  $("#toast").togglePopover(Boolean(text));
  if (text && !stays) fading = setTimeout(toast, 2000 + 60 * text.length);
}
