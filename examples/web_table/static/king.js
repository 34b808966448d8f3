// How King looks and is clicked. The server judges every move.

import { chooser, say } from "./page.js";

const PLACES = ["south", "west", "north", "east"];
const PRIMARY = { className: "primary" };

const way = ({ direction }) => say(`direction.${direction}`);
const offer = (bid) => say("label.offer", { tricks: bid.tricks, direction: way(bid) });
const trumps = ({ trump }) => trump && `${say(`suit.${trump}.symbol`)}\ufe0e ${say(`suit.${trump}`)}`;

export function dealName({ deal_number, config }) {
  return say("label.hand_of", { hand: deal_number + 1, hands: config.schedule.length });
}

export const rowName = ({ config }, deal) => say(`contract.${config.schedule[deal.deal_number]}`);

export function contract({ contract, declaration }) {
  const terms = declaration ? [way(declaration), trumps(declaration)] : [];
  return [say(`contract.${contract}`), ...terms].filter(Boolean).join(" ");
}

export function standing({ phase, first_seat, tricks_won, points }, seat) {
  if (phase === "over") return "";
  if (phase !== "play") return seat === first_seat && say("label.owner");
  const gain = points[seat] ? ` · ${points[seat] > 0 ? "+" : "−"}${Math.abs(points[seat])}` : "";
  return `${say("label.tricks")}: ${tricks_won[seat]}${gain}`;
}

export function said({ phase, bids, counter }, seat) {
  const last = phase !== "play" && [...bids, counter].findLast((move) => move?.seat === seat);
  return last && (last.type === "pass" ? say("label.passed") : offer(last));
}

/** The open trick or else the last, which at the end of a hand is only in the events. */
export function pile({ trick, last_trick, seat }, events) {
  const won = events.findLast(({ type }) => type === "trick_won");
  const last = won?.cards.map((card, i) => ({ card, seat: won.leader + i })) ?? last_trick;
  const dealtSince = events.length && !["trick_won", "dealt"].includes(events.at(-1).type);
  return (trick.length ? trick : dealtSince ? [] : last).map((play) => {
    return { cards: [play.card], place: PLACES[(play.seat - seat + 4) % 4], closed: !trick.length };
  });
}

export function prompt({ phase, contract, high_bid, counter }) {
  if (phase === "offer" || phase === "counter") return `${offer(counter ?? high_bid)}?`;
  const goal = phase === "play" && contract !== "festa" ? say(`contract.${contract}.goal`) : "";
  return `${say("page.your_turn")} ${goal}`;
}

/** One click raises a card, and a second plays it. */
export function choose({ view }, chosen, card, act) {
  if (!chosen.includes(card)) return [card];
  if (view.legal_actions.length) act(`play ${card}`);
  return [];
}

export function controls({ view, names }, chosen, move) {
  const moves = {};
  for (const legal of view.legal_actions) (moves[legal.type] ??= []).push(legal);
  if (view.phase === "play") {
    const disabled = !chosen.length || !moves.play;
    return [move("play", say("page.play"), () => `play ${chosen[0]}`, { ...PRIMARY, disabled })];
  }
  if (moves.declare) return declaring(moves.declare.filter(({ lead }) => !lead), view, names, move);
  const word = (type, more) => moves[type] && move(type, say(`move.${type}`), () => type, more);
  const offering = (type, more) => {
    if (!moves[type]) return [];
    const list = chooser(moves[type], offer);
    const words = () => `${type} ${list.chosen().tricks} ${list.chosen().direction}`;
    return [list, move(type, say(`page.${type}`), words, more)];
  };
  return [
    ...[word("pass"), ...offering("bid", PRIMARY)],
    ...[word("accept", PRIMARY), word("refuse"), ...offering("counter")],
  ];
}

function declaring(ways, { seat }, names, move) {
  const upwards = (each) => `${trumps(each) ?? say("label.no_trump")}, ${way(each)}`;
  const how = chooser(ways, (each) => (each.direction === "up" ? upwards(each) : way(each)));
  const lead = chooser([...names.keys()], (other) => say("page.leads", { name: names[other] }), seat);
  const words = () => {
    const { direction, trump } = how.chosen();
    return `declare ${direction === "up" ? `up ${trump ?? "notrump"}` : "down"} lead ${lead.chosen()}`;
  };
  return [how, lead, move("declare", say("page.declare"), words, PRIMARY)];
}
