// Gives each example of a page its buttons. The build put a `.runnable` element after each one.

import { thisTab } from "./storage.js";
import { PRIMARY, button, make } from "./table/board/parts.js";
import { Console, editor } from "./widgets.js";

const HINT = "You can edit this. It runs after the examples above it, and a state or a view on a line of its own is drawn.";

const examples = [...document.querySelectorAll(".runnable")].map((element, index) => {
  const { source, raises } = JSON.parse(element.dataset.example);
  const printed = element.previousElementSibling;
  const python = new Console();
  const key = `example.${location.pathname}.${index}.${source}`;
  const box = editor(`Example ${index + 1}`, run, (text) => thisTab.set(key, text));
  const hint = make("small", {}, HINT);
  const buttons = {
    run: button("run", "Run", run, PRIMARY),
    edit: button("edit", "Edit", () => (setEditing(true), box.focus())),
    reset: button("reset", "Reset", reset),
  };

  function setEditing(editing) {
    printed.hidden = buttons.edit.hidden = editing;
    box.hidden = hint.hidden = buttons.reset.hidden = !editing;
  }

  function showCode() {
    box.fill(thisTab.get(key) ?? source);
    setEditing(box.value !== source);
  }

  function reset() {
    thisTab.set(key, null);
    python.clear();
    showCode();
  }

  async function run() {
    if (buttons.run.disabled) return;
    buttons.run.disabled = buttons.reset.disabled = true;
    setEditing(true);
    python.clear();
    try {
      await python.call("examples.run", { examples: examples.slice(0, index + 1).map((read) => read()) });
      if (!python.output.hasChildNodes()) python.show({ kind: "note", text: "It ran, and printed nothing." });
    } catch (error) {
      python.show({ kind: "error", text: error.message });
    }
    buttons.run.disabled = buttons.reset.disabled = false;
  }

  element.append(box, make("div", { className: "buttons" }, ...Object.values(buttons), python.status, hint), python.output);
  showCode();
  return () => ({ source: box.value, raises });
});
