// A match's choices as the part of the address after `#`. Anyone can write one, so all of it is only text.

export function readLink() {
  const { game, preset = "", seed, rule = "", ...options } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return game === undefined ? null : { game, preset, seed, options, rule };
}

export function linkTo({ game, preset, seed, options, rule }) {
  return `#${new URLSearchParams({ game, ...(preset && { preset }), seed, ...options, ...(rule && { rule }) })}`;
}
