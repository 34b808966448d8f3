// How President looks and is clicked. The server judges every move.

import { say } from "./page.js";

export function dealName({ deal_number, config: { rounds } }) {
  return say(rounds ? "label.round_of" : "label.round", { round: deal_number + 1, rounds });
}

export const rowName = (view, { deal_number }) => say("label.round", { round: deal_number + 1 });

export function contract({ revolution, phase, config }) {
  if (revolution) return say("label.revolution");
  return say(phase === "exchange" ? "label.exchange" : `mode.${config.mode}`);
}

export function standing({ last_result }, seat) {
  return last_result && say(`title.${last_result.titles[seat]}`);
}

export function said({ finished, passed }, seat) {
  const out = finished.find((each) => each.seat === seat);
  return out ? say(`title.${out.title}`) : passed.includes(seat) && say("label.passed");
}

/** The open trick or, until the next opens, the play that closed the last. */
export function pile({ trick, history, exchanges, phase, seat }) {
  if (phase === "exchange") {
    const own = exchanges.findLast(({ giver, receiver }) => [giver, receiver].includes(seat));
    return own ? [{ cards: own.cards, place: "top" }] : [];
  }
  const plays = trick.length ? trick.slice(-3) : history.filter(({ cards }) => cards).slice(-1);
  return plays.map(({ cards }, i) => {
    return { cards, place: ["top", "under", "bottom"][plays.length - 1 - i], closed: !trick.length };
  });
}

export function prompt({ to_give, trick, legal_actions }) {
  if (to_give) return say("page.give", { count: to_give });
  if (!trick.length) return say("page.open");
  return say(legal_actions.length > 1 ? "page.answer" : "page.only_pass");
}

/** The chosen cards after a click. On a pair or more, one click takes as many as are needed. */
export function choose({ view, hand }, chosen, card) {
  if (chosen.includes(card)) return chosen.filter((other) => other !== card);
  if (view.to_give) return [...chosen, card].slice(-view.to_give);
  const alike = (other) => other[0] === card[0] && other !== card;
  if (!view.trick.length) return [...chosen.filter(alike), card];
  return [card, ...hand.filter(alike)].slice(0, view.trick[0].cards.length);
}

export function controls({ view }, chosen, move) {
  const may = (type) => view.legal_actions.some((action) => action.type === type);
  const verb = view.to_give ? "give" : "play";
  const disabled = !chosen.length || !view.legal_actions.length;
  const label = say(view.to_give ? "page.give_back" : "page.play");
  return [
    !view.to_give && move("pass", say("move.pass"), () => "pass", { disabled: !may("pass") }),
    move(verb, label, () => `${verb} ${chosen.join(" ")}`, { className: "primary", disabled }),
  ];
}
