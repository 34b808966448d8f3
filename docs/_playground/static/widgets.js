// What the examples and the playground's page share: an editor, a progress line and Python's output.

import { call, stop } from "./python.js";
import { button, make } from "./table/board/parts.js";

const INDENT = "    ";

/** A text box for code. Tab is left to move the focus, and Ctrl+Enter calls `run`. */
export function editor(label, run, onEdit) {
  const box = make("textarea", { className: "editor", ariaLabel: label, spellcheck: false, wrap: "off" });
  for (const help of ["autocapitalize", "autocorrect", "autocomplete"]) box.setAttribute(help, "off");
  const fit = () => (box.rows = box.value.split("\n").length + 1);
  box.oninput = () => (fit(), onEdit(box.value));
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return run();
    const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
    // Unlike setting the value, this can be undone.
    document.execCommand("insertText", false, `\n${line.match(/^ */)[0]}${line.endsWith(":") ? INDENT : ""}`);
  };
  return Object.assign(box, {
    fill(text) {
      box.value = text;
      fit();
    },
  });
}

/** Makes calls to Python, one at a time, and shows their progress in `status` and what they print in `output`. */
export class Console {
  #bar = make("progress", { ariaLabel: "Progress" });
  #text = make("span", { role: "status" });
  status = make("span", { className: "status", hidden: true }, button("stop", "Stop", () => stop()), this.#bar, this.#text);
  output = make("div", { className: "output", role: "log" });

  /** A call that ends within `quietSeconds` shows no progress, which would only flicker. */
  async call(name, facts = {}, { quietSeconds = 0.3 } = {}) {
    const timer = setTimeout(() => {
      this.status.hidden = false;
      this.status.scrollIntoView({ block: "nearest" });
    }, 1000 * quietSeconds);
    this.#progress({ text: "Waiting…", share: null });
    try {
      return await call(name, facts, { onProgress: (each) => this.#progress(each), onOutput: (each) => this.show(each) });
    } finally {
      clearTimeout(timer);
      this.status.hidden = true;
    }
  }

  #progress({ text, share }) {
    this.#text.textContent = text;
    if (share === null) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }

  /** Text stays text, and a picture goes in an `img`, where it can run no script. */
  show({ kind, text }) {
    const last = this.output.lastChild;
    if (kind === "text" && last?.className === "text") last.append(text);
    else if (kind === "picture") this.output.append(make("img", { src: svgUrl(text), alt: svgTitle(text) }));
    else this.output.append(make(kind === "note" ? "p" : "pre", { className: kind }, text));
  }

  clear() {
    this.output.replaceChildren();
  }
}

export const svgUrl = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

const svgTitle = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("title")?.textContent ?? "";
