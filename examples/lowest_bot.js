// A President bot in JavaScript. It sheds its weakest cards, as many at once as it may.
//
//     cardrules arena president "exec:node lowest_bot.js"

const readline = require("node:readline");

function cost(move, view) {
  if (move.type === "pass") return Infinity;
  const order = [...(view.config.ace_high ? "23456789TJQKA" : "3456789TJQKA2")];
  if (view.revolution) order.reverse();
  const strengths = move.cards.map((card) => (card[0] === "X" ? 13 : order.indexOf(card[0])));
  return Math.max(...strengths) - move.cards.length / 10;
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, view } = JSON.parse(line);
  const costs = view.legal_actions.map((move) => cost(move, view));
  console.log(JSON.stringify({ id, move: costs.indexOf(Math.min(...costs)) }));
});
