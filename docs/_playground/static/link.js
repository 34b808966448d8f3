// A match's choices as the part of the address after `#`. It holds text for options, and never code.

export function readLink() {
  const { game, preset = "", seed, ...options } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return game === undefined ? null : { game, preset, seed, options };
}

export function writeLink({ game, preset, seed, options }) {
  history.replaceState(null, "", `#${new URLSearchParams({ game, ...(preset && { preset }), seed, ...options })}`);
}
