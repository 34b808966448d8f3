// How King looks and is clicked. The library judges every move.

import { PRIMARY, button, chooser, make, say } from "./parts.js";

const PLACES = ["south", "west", "north", "east"];

/** The open trick or else the last, which at the end of a hand is only in the events. */
export function pile({ trick, last_trick, seat }, events) {
  const won = events.findLast(({ type }) => type === "trick_won");
  const last = won?.cards.map((card, i) => ({ card, seat: won.leader + i })) ?? last_trick;
  const dealtSince = events.length && !["trick_won", "dealt"].includes(events.at(-1).type);
  return (trick.length ? trick : dealtSince ? [] : last).map((play) => {
    return { cards: [play.card], place: PLACES[(play.seat - seat + 4) % 4], closed: !trick.length };
  });
}

/** One click raises a card, and a second plays it. */
export function choose({ view }, chosen, card, { act }) {
  if (!chosen.includes(card)) return [card];
  if (view.phase === "play" && view.legal_actions.length) act(`play ${card}`);
  return [];
}

export const raised = (frame, chosen) => chosen;

export const received = () => [];

export function controls({ view, names, moves, preselected }, [card], { act }) {
  const may = (type) => view.legal_actions.some((move) => move.type === type);
  if (view.phase === "play") {
    const disabled = !card || !may("play");
    return [button("play", say("page.play"), () => act(`play ${card}`), { ...PRIMARY, disabled })];
  }
  const list = chooser(moves, ({ label }) => label, moves[preselected]);
  const labelled = (key, select) => make("label", {}, make("small", {}, say(key)), select);
  if (may("choose")) {
    return [labelled("label.contract", list), button("choose", say("page.choose"), () => act(list.chosen().words), PRIMARY)];
  }
  if (may("declare")) {
    const lead = chooser([...names.keys()], (seat) => names[seat], view.seat);
    const declare = () => act(list.chosen().words.replace(/\d$/, lead.chosen()));
    return [labelled("page.how", list), labelled("page.lead", lead), button("declare", say("page.declare"), declare, PRIMARY)];
  }
  const word = (type, more) => may(type) && button(type, say(`move.${type}`), () => act(type), more);
  const offer = (type, more) => may(type) && button(type, say(`page.${type}`), () => act(list.chosen().words), more);
  return [
    ...[word("pass"), word("accept", PRIMARY), word("refuse")],
    ...[moves.length && labelled("page.offer", list), offer("bid", PRIMARY), offer("counter")],
  ];
}
