// The latest matches that the reader has moved in, so that a new deal or a link costs none of them.

import { linkTo } from "./link.js";
import { allTabs } from "./storage.js";

const MOST_MATCHES = 10;

/** Newest first. */
export const savedMatches = () => allTabs.get("matches") ?? [];

/** Whether `match` is `earlier`, with or without further moves. */
export function continues(match, earlier) {
  return linkTo(match) === linkTo(earlier) && earlier.moves.every((move, i) => move === match.moves?.[i]);
}

export function saveMatch(match) {
  const others = savedMatches().filter((each) => !continues(match, each));
  allTabs.set("matches", [match, ...others].slice(0, MOST_MATCHES));
}
