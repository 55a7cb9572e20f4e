// The edits view: add, remove, restore and download words and rules.

import { post } from "./api.js";
import { refresh as refreshChanges } from "./changes.js";
import { button, byId, element, fieldsOf, fill, note, onSubmit, openView, saveFile, singleClick, table, unseen } from "./dom.js";
import { addEdit, edits, listed, nameOf, removed, removeEdit } from "./edits.js";
import { context, shareBar, standardText, typedText, unitCells } from "./notation.js";
import { announce, asSentence } from "./status.js";

const forms = { words: byId("word-form"), rules: byId("rule-form") };

export function editRule(rule) {
  fill(forms.rules, rule);
  openView("edits");
  forms.rules.elements.probability.select();
  forms.rules.elements.probability.focus();
}

export function refresh() {
  const wordKind = ({ typed, word }) => (typed && word ? "fixed spelling" : word ? "added" : "left alone");
  drawList("word-edits", "words", ["typed", "standard", "kind"], (edit) => [typedText(edit.typed), standardText(edit.word), note(wordKind(edit))]);
  drawList("rule-edits", "rules", ["typed", "standard", "context", "probability"], (edit) => [
    ...unitCells(edit),
    context(edit),
    edit.probability ? shareBar(edit.probability) : "forbidden",
  ]);
  refreshChanges();
}

/** A removed edit keeps its row, so that it can be restored and no other slides under the pointer. */
function drawList(id, kind, headings, cellsOf) {
  const entries = [...listed[kind]];
  const present = new Set(entries.map(({ edit }) => nameOf(edit)));
  for (const entry of removed[kind].toReversed()) if (!present.has(nameOf(entry.edit))) entries.splice(entry.place, 0, entry);
  const rows = entries.map(({ edit, problem, place }) => {
    const isRemoved = place !== undefined;
    const label = isRemoved ? "Restore" : "Remove";
    const act = singleClick(() => (isRemoved ? addEdit(kind, edit, place) : removeEdit(kind, edit)));
    const name = `${label} ${edit.typed} ${edit.word ?? edit.standard}`;
    const cells = cellsOf(edit).map((cell) => (isRemoved ? element("s", {}, cell) : cell));
    if (problem) cells[cells.length - 1] = element("span", { class: "worse note" }, `Not in use. ${asSentence(problem)}`);
    return [...cells, button(label, act, { "aria-label": name, "data-edit": nameOf(edit) })];
  });
  const focused = document.activeElement.dataset.edit;
  byId(id).replaceChildren(rows.length ? table([...headings, unseen("action")], rows) : "");
  [...byId(id).querySelectorAll("button")].find((node) => node.dataset.edit === focused)?.focus();
  document.querySelector(`[data-download=${kind}]`).disabled = !edits[kind].length;
}

async function download(kind) {
  const files = await post("edits", { edits });
  if (!files) return;
  const unused = listed[kind].length - edits[kind].length;
  saveFile(`${kind}.tsv`, files[kind]);
  announce(`Saved ${kind}.tsv${unused ? `, without the ${unused} not in use` : ""}.`);
}

for (const [kind, form] of Object.entries(forms)) {
  onSubmit(form, async (fields) => {
    const edit = kind === "rules" ? { ...fields, probability: Number(fields.probability) } : fields;
    // By the time of the answer, the next edit may be half typed.
    if ((await addEdit(kind, edit)) && nameOf(fieldsOf(form)) === nameOf(fields)) form.reset();
  });
  document.querySelector(`[data-download=${kind}]`).addEventListener("click", () => download(kind));
}
