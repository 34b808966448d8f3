// A table's rules: a form for the host and a list for everyone else. It names no option or rule,
// since `cardrules.lobby` describes them all. Values travel as the text that a record has.

import { button, chooser, make, say } from "./board/parts.js";

const itemsOf = (text) => (["empty", "none"].includes(text) ? [] : text.match(/[^\s(]+(\([^)]*\))?/g));

const ownName = (text) => text[0].toUpperCase() + text.split("(")[0].slice(1).replaceAll("_", " ");

function row(name, { label, explanation }, changed, control, ...more) {
  const head = make(control?.labels ? "label" : "div", { className: "row" }, make("span", {}, label), control);
  const properties = { id: `rule-${name}`, className: `rule ${changed ? "changed" : ""}` };
  const element = make("div", properties, head, explanation && make("small", {}, explanation), ...more);
  const values = [...element.querySelectorAll("input, select")].map(({ value, checked }) => [value, checked]);
  return Object.assign(element, { key: JSON.stringify([name, element.textContent, values]) });
}

function labelOf({ choices, is_list }, text) {
  const label = (item) => choices.find((choice) => choice.text === item)?.label ?? ownName(item);
  return is_list ? itemsOf(text).map(label) : label(text);
}

const checkbox = (name, checked, set) =>
  make("input", { name, type: "checkbox", checked, onchange: ({ target }) => set(String(target.checked)) });

function typed(name, { type, is_list, is_optional }, text, set) {
  const nothing = is_optional ? "none" : is_list ? "empty" : "";
  const isNumber = !is_list && ["integer", "number"].includes(type);
  return make("input", {
    name,
    value: text === nothing ? "" : text,
    inputMode: isNumber ? "decimal" : "text",
    placeholder: isNumber && is_optional ? say("page.no_limit") : "—",
    onchange: ({ target }) => set((isNumber ? target.value.replace(",", ".") : target.value).trim() || nothing),
  });
}

function dropDown(name, choices, text, set) {
  const select = chooser(choices, ({ label }) => label, choices.find((choice) => choice.text === text));
  return Object.assign(select, { name, onchange: () => set(select.chosen().text) });
}

/** A list in order: a click removes an item, and the drop-down adds one at the end. */
function chips(name, option, text, set) {
  const items = itemsOf(text);
  const setItems = (kept) => set(kept.join(" ") || "empty");
  const chip = (label, i) =>
    button("", label, () => setItems(items.toSpliced(i, 1)), { ariaLabel: say("page.remove", { name: label }) });
  const choices = [{ text: "", label: say("page.add") }, ...option.choices];
  const add = dropDown(`${name}.add`, choices, "", (item) => setItems([...items, item]));
  return [
    make("div", { className: "chips" }, ...labelOf(option, text).map(chip), add),
    make("details", {}, make("summary", {}, say("page.as_text")), typed(name, option, text, set)),
  ];
}

/** One option, or one parameter of a rule. Without `set` it can only be read. */
function optionRow(name, option, setting, set) {
  const { text } = setting ?? option.default;
  const line = (...controls) => row(name, option, setting && !setting.is_default, ...controls);
  if (!set) {
    const listed = option.choices.length && [labelOf(option, text)].flat().join(", ");
    return line(make("b", {}, listed || (setting?.value ?? option.default.label)));
  }
  if (option.type === "flag") return line(checkbox(name, text === "true", set));
  if (!option.choices.length) return line(typed(name, option, text, set));
  return option.is_list ? line(null, ...chips(name, option, text, set)) : line(dropDown(name, option.choices, text, set));
}

function ruleRow(rule, setting, set) {
  const parameters = (setting?.parameters ?? []).map((each, i) => {
    const written = (text) => rule.parameters.map(({ name, is_list }, j) => {
      const value = j === i ? text : setting.parameters[j].text;
      return `${name}=${is_list ? `[${itemsOf(value).join(", ")}]` : value}`;
    });
    const setParameter = set && ((text) => set(written(text).join(", ")));
    return optionRow(`${rule.name}.${each.name}`, rule.parameters[i], each, setParameter);
  });
  const control = set ? checkbox(rule.name, Boolean(setting), set) : make("b", {}, say("label.yes"));
  return row(rule.name, rule, setting, control, ...parameters);
}

export function presetRow(presets, name, set) {
  if (!presets.length) return null;
  const preset = presets.find((each) => each.name === name);
  const own = preset ? [] : [{ text: null, label: say("page.own_rules") }];
  const choices = [...own, ...presets.map((each) => ({ text: each.name, label: each.label }))];
  const control = set ? dropDown("preset", choices, name, set) : make("b", {}, (preset ?? own[0]).label);
  return row("preset", { label: say("page.preset"), explanation: preset?.explanation ?? say("page.marked") }, false, control);
}

/** `configure` is given only to a host who may still change the rules. */
export function ruleRows({ options, rules, presets }, { settings, preset, goals }, configure) {
  const setter = ({ name }) => configure && ((text) => configure({ options: { [name]: text } }));
  const settingsOf = ({ name }, isRule) => settings.filter((each) => each.name === name && each.is_rule === isRule);
  return [
    presetRow(presets, preset, configure && ((name) => configure({ preset: name }))),
    ...options.map((option) => optionRow(option.name, option, settingsOf(option, false)[0], setter(option))),
    ...rules.flatMap((rule) => {
      const inForce = settingsOf(rule, true);
      return (inForce.length || !configure ? inForce : [null]).map((each) => ruleRow(rule, each, setter(rule)));
    }),
    ...goals.map(([label, explanation], i) => row(`goal-${i}`, { label, explanation })),
  ].filter(Boolean);
}
