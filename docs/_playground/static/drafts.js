// The editor of the reader's rule, with a list of every draft. It runs nothing.

import { allTabs, thisTab } from "./storage.js";
import { make } from "./table/board/parts.js";
import { editor } from "./widgets.js";

const ORIGINS = {
  example: "The example",
  match: "The rule in play",
  own: "Yours",
  link: "From a link",
  editedLink: "From a link, edited",
};
const WHEN = new Intl.DateTimeFormat("en-GB", { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });

/** The drafts of both games, newest first. Each is `{ game, text, origin, time }`. */
const saved = () => (allTabs.get("drafts") ?? []).toSorted((a, b) => b.time - a.time);
const isSame = (a, b) => a.game === b.game && a.text === b.text;

function labelOf({ text, origin, time }) {
  const name = text.match(/^class (\w{1,30})\(.*Rule\)/m)?.[1];
  return [ORIGINS[origin], time && name, time && WHEN.format(time)].filter(Boolean).join(" · ");
}

export class Drafts {
  list = make("select", { onchange: () => this.#open(this.#listed[this.list.selectedIndex]) });
  #draft;
  #listed;
  /** The drafts that need no saving: the rule in play, and the game's example. */
  #given;
  #onChange;

  constructor({ onRun, onChange }) {
    this.box = editor("Your rule", onRun, (text) => this.#edit(text));
    this.#onChange = onChange;
    addEventListener("storage", () => this.#refresh());
  }

  get isFromLink() {
    return ["link", "editedLink"].includes(this.#draft.origin);
  }

  /** Turns to a game's drafts. A new tab starts with the one that the reader edited last. */
  show(game, example, inPlay) {
    this.#given = [{ game, text: inPlay, origin: "match" }, { game, text: example, origin: "example" }];
    const edited = saved().find((each) => each.game === game && each.origin !== "link");
    this.#open(thisTab.get(`draft.${game}`) ?? edited ?? this.#given.at(-1));
  }

  /** Shows a link's rule. Whatever was in the editor stays in the list. */
  receive(text) {
    const draft = { game: this.#draft.game, text, origin: "link", time: Date.now() };
    this.#open(this.#listed.find((each) => isSame(each, draft)) ?? draft);
  }

  #edit(text) {
    const before = this.#draft;
    allTabs.set("drafts", saved().filter((each) => !(isSame(each, before) && each.time === before.time)));
    this.#open({ game: before.game, text, origin: this.isFromLink ? "editedLink" : "own", time: Date.now() });
  }

  #open(draft) {
    this.#draft = draft;
    thisTab.set(`draft.${draft.game}`, draft);
    if (this.box.value !== draft.text) this.box.fill(draft.text);
    this.#refresh();
  }

  /** Saves the draft on show unless it is blank. Another tab may have edited it away meanwhile. */
  #refresh() {
    const draft = this.#draft;
    const isSaved = saved().some((each) => isSame(each, draft) && each.time === draft.time);
    if (draft.time && draft.text.trim() && !isSaved) allTabs.set("drafts", [draft, ...saved()]);
    const all = [...saved(), ...this.#given].filter(({ game, text }) => game === draft.game && text);
    if (!all.some((each) => isSame(each, draft))) all.unshift(draft);
    this.#listed = all.filter((each, i) => all.findIndex((other) => isSame(each, other)) === i);
    this.list.replaceChildren(...this.#listed.map((each) => make("option", { selected: isSame(each, draft) }, labelOf(each))));
    this.#onChange();
  }
}
