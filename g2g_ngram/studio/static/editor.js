// The edits view: add, remove and download words and rules.

import { post } from "./api.js";
import { refresh as refreshChanges } from "./changes.js";
import { button, byId, element, fill, note, onSubmit, openView, table } from "./dom.js";
import { addEdit, edits, removeEdit } from "./edits.js";
import { context, shareBar, standardText, typedText, unitCells } from "./notation.js";

const forms = { words: byId("word-form"), rules: byId("rule-form") };

export function editRule(rule) {
  fill(forms.rules, rule);
  openView("edits");
  forms.rules.elements.probability.select();
  forms.rules.elements.probability.focus();
}

export function refresh() {
  const wordKind = ({ typed, word }) => (typed && word ? "fixed spelling" : word ? "added" : "left alone");
  drawList("word-edits", "words", ["typed", "standard", "", ""], (edit) => [
    typedText(edit.typed),
    standardText(edit.word),
    note(wordKind(edit)),
  ]);
  drawList("rule-edits", "rules", ["typed", "standard", "context", "probability", ""], (edit) => [
    ...unitCells(edit),
    context(edit),
    edit.probability ? shareBar(edit.probability) : "forbidden",
  ]);
  refreshChanges();
}

function drawList(id, kind, headings, cellsOf) {
  const remove = (edit) => {
    removeEdit(kind, edit);
    forms[kind].elements.typed.focus();
  };
  const rows = edits[kind].map((edit) => [...cellsOf(edit), button("Remove", () => remove(edit))]);
  byId(id).replaceChildren(rows.length ? table(headings, rows) : "");
  document.querySelector(`[data-download=${kind}]`).disabled = !rows.length;
}

async function download(kind) {
  const files = await post("edits", { edits });
  if (!files) return;
  // Without the byte-order mark, a spreadsheet reads the file in the local code page.
  const href = URL.createObjectURL(new Blob(["\ufeff", files[kind]], { type: "text/tab-separated-values" }));
  element("a", { href, download: `${kind}.tsv` }).click();
  URL.revokeObjectURL(href);
}

for (const [kind, form] of Object.entries(forms)) {
  onSubmit(form, async (fields) => {
    const edit = kind === "rules" ? { ...fields, probability: Number(fields.probability) } : fields;
    if (await addEdit(kind, edit)) form.reset();
  });
  document.querySelector(`[data-download=${kind}]`).addEventListener("click", () => download(kind));
}
