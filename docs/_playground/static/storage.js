// Keeps the reader's work in the browser, as JSON.

const PREFIX = "cardrules.playground.";

/** A browser may forbid its storage, or have no room. What it refuses then lasts as long as the page. */
class Store {
  #name;
  #refused = new Map();

  constructor(name) {
    this.#name = name;
  }

  get(key) {
    if (this.#refused.has(key)) return this.#refused.get(key);
    try {
      return JSON.parse(window[this.#name].getItem(PREFIX + key));
    } catch {
      return null;
    }
  }

  set(key, value) {
    try {
      window[this.#name].setItem(PREFIX + key, JSON.stringify(value));
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, value);
    }
  }

  get isFailing() {
    return this.#refused.size > 0;
  }
}

/** What this tab shows. It outlasts a reload or a visit to another page, and no other tab changes it. */
export const thisTab = new Store("sessionStorage");
/** What all tabs share, and a later visit finds. */
export const allTabs = new Store("localStorage");
