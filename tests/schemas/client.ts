// What a client writes against the generated types. It compiles only if no field is optional
// that a document always has, and if `type` tells the kinds apart.
import type * as king from "./build/king.js";
import type * as president from "./build/president.js";

export function firstMove(view: president.ViewDocument): president.ActionDocument {
  const { format, game, legal_actions } = view;
  return { ...legal_actions[0], format, game };
}

export function summary(view: king.ViewDocument): [string[], number[], number | null] {
  return [view.hand, view.scores, view.seat];
}

export function screen(view: president.ViewDocument): [string[], string[], string[], boolean] {
  return [view.top?.cards ?? [], view.titles, view.marks, view.is_over];
}

export function tricksWon({ events }: king.EventsDocument): number[] {
  return events.flatMap((event) => (event.type === "trick_won" ? [event.seat] : []));
}

// @ts-expect-error A play names its cards.
export const noCards: president.ActionDocument = { format: 1, game: "president", type: "play", seat: 0 };

// @ts-expect-error A document names its format and its game.
export const noEnvelope: president.ActionDocument = { type: "pass", seat: 0 };
