// Names the model, and keeps the view that the address asks for up to date.

import * as align from "./align.js";
import { model } from "./api.js";
import * as convert from "./convert.js";
import { byId } from "./dom.js";
import * as editor from "./editor.js";
import { checkEdits, edits, listed } from "./edits.js";
import * as review from "./review.js";
import * as rules from "./rules.js";
import "./shelf.js";
import { counted, report } from "./status.js";
import { keyFor } from "./storage.js";
import * as uses from "./uses.js";

const views = { convert, review, uses, rules, align, edits: editor };
const VIEWS_OF_A_TEXT = ["convert", "review", "uses"];
const firstLanguage = keyFor("model");

function showView() {
  const asked = location.hash.slice(1);
  const current = Object.hasOwn(views, asked) ? asked : "convert";
  for (const name of Object.keys(views)) {
    byId(`${name}-view`).hidden = name !== current;
    document.querySelector(`nav [href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
  }
  const inForce = edits.words.length + edits.rules.length;
  const unused = listed.words.length + listed.rules.length - inForce;
  byId("shelf").hidden = !VIEWS_OF_A_TEXT.includes(current);
  byId("edit-count").textContent = inForce || "";
  byId("unused-count").textContent = unused ? `${counted(unused, "edit")} not in use` : "";
  report("");
  views[current].refresh();
}

byId("model-name").textContent = `${model.names.typed} → ${model.names.standard}`;
for (const node of document.querySelectorAll("[data-name]")) node.textContent = model.names[node.dataset.name];
for (const node of document.querySelectorAll("[data-side]")) node.dir = model.directions[node.dataset.side];
for (const node of document.querySelectorAll("input:not([type])")) {
  Object.assign(node, { autocomplete: "off", autocapitalize: "off", spellcheck: false, maxLength: model.limits.short });
}
// A complaint stays until the user does something about it.
for (const action of ["input", "submit"]) addEventListener(action, () => report(""), { capture: true });
for (const event of ["popstate", "edited", "text-opened"]) addEventListener(event, showView);
// A model of another language has texts and edits of its own.
addEventListener("reconnected", () => (keyFor("model") === firstLanguage ? checkEdits() : location.reload()));
showView();
