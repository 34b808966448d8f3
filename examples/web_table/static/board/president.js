// How President looks and is clicked. The library judges every move.

import { PRIMARY, button, faceOf, idsOf, isJoker, say } from "./parts.js";

const ranksUnder = ({ ace_high }) => (ace_high ? "23456789TJQKAX" : "3456789TJQKA2X");

/** A play's cards in order, with each joker in the place of the card that it stands for. */
function laid({ cards, stand_ins = [] }, ranks) {
  const jokers = cards.filter(isJoker).map((joker, i) => [joker, stand_ins[i]].filter(Boolean).join("="));
  const strength = (card) => ranks.indexOf(card.at(-2));
  return [...cards.filter((card) => !isJoker(card)), ...jokers].sort((a, b) => strength(a) - strength(b));
}

/** The open trick or, until the next opens, the play that closed the last. */
export function pile({ trick, history, config }) {
  const plays = trick.length ? trick.slice(-3) : history.filter(({ type }) => type === "play").slice(-1);
  return plays.map((play, i) => {
    return { cards: laid(play, ranksUnder(config)), place: ["top", "under", "bottom"][plays.length - 1 - i], closed: !trick.length };
  });
}

/** The cards that the exchange brought, until the seat's first move of the round. */
export function received({ view: { exchanges, seat, history } }) {
  const hasMoved = history.some((move) => move.seat === seat && ["play", "pass"].includes(move.type));
  return hasMoved ? [] : idsOf(exchanges.findLast(({ receiver }) => receiver === seat)?.cards ?? []);
}

/** The cards less one copy for each of `others`. */
function without(cards, others) {
  return others.reduce((left, card) => (left.includes(card) ? left.toSpliced(left.indexOf(card), 1) : left), cards);
}

/** The legal plays that hold all these cards: the shortest first, and then those with fewest jokers. */
function playsWith({ legal_actions }, chosen) {
  const plays = legal_actions.filter(({ type }) => type === "play").map(({ cards }) => cards);
  const cost = (cards) => 5 * cards.length + cards.filter(isJoker).length;
  return plays.filter((cards) => !without(chosen.map(faceOf), cards).length).sort((a, b) => cost(a) - cost(b));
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
export function raised({ view, hand }, chosen) {
  const play = (chosen.length && playsWith(view, chosen)[0]) || [];
  const spare = (ids, card) => idsOf(hand).find((id) => faceOf(id) === card && !ids.includes(id));
  return without(play, chosen.map(faceOf)).reduce((ids, card) => [...ids, spare(ids, card)], chosen);
}

export function controls({ view, moves }, ids, { act, ask }) {
  const cards = ids.map(faceOf);
  const disabled = !cards.length || !view.legal_actions.length;
  if (view.to_give) {
    const give = () => act(`give ${cards.join(" ")}`);
    const label = say(view.phase === "discard" ? "page.discard" : "page.give_back");
    return view.legal_actions.length ? [button("give", label, give, { ...PRIMARY, disabled })] : [];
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
