// The options of converting, as the server describes them.

import { model } from "./api.js";
import { byId, element, note } from "./dom.js";
import { asSentence } from "./status.js";

const form = byId("options");
const CONTROLS = {
  switch: { make: () => element("input", { type: "checkbox" }), read: (field) => field.checked },
  choice: {
    make: ({ choices }) => element("select", {}, element("option", { value: "" }, "default"), choices.map((x) => element("option", {}, x))),
    read: (field) => field.value,
  },
  list: {
    make: () => element("textarea", { rows: 1, placeholder: "one a line", spellcheck: "false" }),
    read: (field) => field.value.trim() && field.value.split("\n").filter(Boolean),
  },
};

function chosen() {
  const values = model.options.map(({ name, kind }) => [name, CONTROLS[kind].read(form.elements[name])]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

/** Those of a stored text that this server still has. */
export const offered = (options) => Object.fromEntries(Object.entries(options).filter(([name]) => model.options.some((x) => x.name === name)));

export function showOptions(options) {
  const controls = model.options.map((option) => {
    const field = CONTROLS[option.kind].make(option);
    const value = options[option.name];
    field.name = option.name;
    if (option.kind === "switch") field.checked = Boolean(value);
    else field.value = [value ?? []].flat().join("\n");
    const name = option.name[0].toUpperCase() + option.name.slice(1).replaceAll("_", " ");
    return element("label", { class: option.kind }, element("span", {}, name), field, note(asSentence(option.description)));
  });
  form.replaceChildren(...controls);
  showCount();
}

const showCount = () => byId("option-count").replaceChildren(Object.keys(chosen()).length || "");

export function onOptions(action) {
  form.addEventListener("change", () => {
    showCount();
    action(chosen());
  });
}
