// How President looks and is clicked. The library judges every move.

import { PRIMARY, button, isJoker, say } from "./parts.js";

const RANKS = "3456789TJQKA2X";

/** A play's cards in order, with each joker in the place of the card that it stands for. */
function laid({ cards, stand_ins = [] }) {
  const jokers = cards.filter(isJoker).map((joker, i) => [joker, stand_ins[i]].filter(Boolean).join("="));
  const strength = (card) => RANKS.indexOf(card.at(-2));
  return [...cards.filter((card) => !isJoker(card)), ...jokers].sort((a, b) => strength(a) - strength(b));
}

/** The open trick or, until the next opens, the play that closed the last. */
export function pile({ trick, history, exchanges, seat }) {
  const received = !history.length && exchanges.findLast(({ receiver }) => receiver === seat);
  if (received) return [{ cards: received.cards, place: "top" }];
  const plays = trick.length ? trick.slice(-3) : history.filter(({ cards }) => cards).slice(-1);
  return plays.map((play, i) => {
    return { cards: laid(play), place: ["top", "under", "bottom"][plays.length - 1 - i], closed: !trick.length };
  });
}

/** The legal plays that hold all these cards: the shortest first, and then those with fewest jokers. */
function playsWith({ legal_actions }, chosen) {
  const plays = legal_actions.filter(({ type }) => type === "play").map(({ cards }) => cards);
  const cost = (cards) => 3 * cards.length + cards.filter(isJoker).length;
  return plays.filter((cards) => chosen.every((card) => cards.includes(card))).sort((a, b) => cost(a) - cost(b));
}

/** The chosen cards after a click. A card that makes no play with the others starts afresh. */
export function choose({ view }, chosen, card) {
  if (chosen.includes(card)) return chosen.filter((other) => other !== card);
  const together = [...chosen, card];
  if (view.to_give) return together.slice(-view.to_give);
  if (!view.legal_actions.length || playsWith(view, together).length) return together;
  // A set that is not allowed can still be tried, and its refusal says why.
  const isRefusedSet = !playsWith(view, [card]).length && chosen.every((other) => other[0] === card[0]);
  return isRefusedSet ? together : [card];
}

/** The chosen cards, and any more that a play needs: on a pair, one click raises two. */
export const raised = ({ view }, chosen) => (chosen.length && playsWith(view, chosen)[0]) || chosen;

export function controls({ view, moves }, cards, { act, ask }) {
  const disabled = !cards.length || !view.legal_actions.length;
  if (view.phase === "exchange") {
    const give = () => act(`give ${cards.join(" ")}`);
    return view.to_give && view.legal_actions.length ? [button("give", say("page.give_back"), give, { ...PRIMARY, disabled })] : [];
  }
  const meanings = moves.filter((move) => String(move.cards.toSorted()) === String(cards.toSorted()));
  const play = () => {
    if (meanings.length > 1) ask(say("page.which_stand_in"), meanings);
    else act(meanings[0]?.words ?? `play ${cards.join(" ")}`);
  };
  const mayPass = view.legal_actions.some(({ type }) => type === "pass");
  return [
    button("pass", say("move.pass"), () => act("pass"), { disabled: !mayPass }),
    button("play", say("page.play"), play, { ...PRIMARY, disabled }),
  ];
}
