// Names the model, and keeps the view that the address asks for up to date.

import * as align from "./align.js";
import { model, report } from "./api.js";
import * as convert from "./convert.js";
import { byId } from "./dom.js";
import * as editor from "./editor.js";
import { edits } from "./edits.js";
import * as rules from "./rules.js";

const views = { convert, rules, align, edits: editor };

function showView() {
  const asked = location.hash.slice(1);
  const current = Object.hasOwn(views, asked) ? asked : "convert";
  for (const name of Object.keys(views)) {
    byId(`${name}-view`).hidden = name !== current;
    document.querySelector(`nav [href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
  }
  byId("edit-count").textContent = edits.words.length + edits.rules.length || "";
  report("");
  views[current].refresh();
}

byId("model-name").textContent = `${model.names.typed} → ${model.names.standard}`;
for (const node of document.querySelectorAll("[data-name]")) node.textContent = model.names[node.dataset.name];
for (const node of document.querySelectorAll("[data-side]")) node.dir = model.directions[node.dataset.side];
for (const node of document.querySelectorAll("form input")) Object.assign(node, { autocomplete: "off", spellcheck: false });
// A complaint stays until the user does something about it.
for (const action of ["input", "submit"]) addEventListener(action, () => report(""), { capture: true });
addEventListener("popstate", showView);
addEventListener("edited", showView);
showView();
