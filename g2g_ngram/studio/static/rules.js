// The rules view: one filter over the heat map, the charts and the table.

import { model, newestOnly } from "./api.js";
import { commonRows, heatMap, letterCharts, rowsOfRules } from "./charts.js";
import { button, byId, element, fieldsOf, fill, onSubmit, table } from "./dom.js";
import { editRule } from "./editor.js";
import { edits } from "./edits.js";
import { context, examples, shareBar, unitCells } from "./notation.js";

const PAGE = 200;
const findRules = newestOnly("rules");
const findMatrix = newestOnly("matrix");
const form = byId("rule-filter");
let limit = PAGE;

export async function refresh() {
  const filter = Object.fromEntries(Object.entries(fieldsOf(form)).filter(([, value]) => value));
  const [found, whole] = await Promise.all([findRules({ ...filter, limit, edits }), findMatrix({ style: filter.style, edits })]);
  if (!found || !whole) return;
  const matrix = filter.typed || filter.standard ? rowsOfRules(whole, found.rules) : commonRows(whole);
  byId("heat-map").replaceChildren(heatMap(matrix, choose));
  byId("letter-charts").replaceChildren(...letterCharts(matrix, choose));
  byId("rule-count").textContent = `${found.rules.length} of ${found.total}`;
  byId("more-rules").hidden = found.rules.length === found.total;
  const headings = ["typed", "standard", "context", "P(typed | standard)", "P(standard | typed)", "count", "source", "examples", ""];
  byId("rule-table").replaceChildren(table(headings, found.rules.map(ruleRow)));
}

const ruleRow = (rule) => [
  ...unitCells(rule),
  context(rule),
  shareBar(rule.probability),
  shareBar(rule.reverse),
  rule.times,
  element("span", { class: `tag ${rule.source}` }, rule.source),
  examples(rule),
  button("Edit", () => editRule(rule)),
];

function search() {
  limit = PAGE;
  refresh();
}

function choose(sides) {
  fill(form, sides);
  form.elements.standard.focus();
  search();
}

form.elements.style.append(...model.styles.map((name) => element("option", {}, name)));
form.addEventListener("input", search);
// The fields are emptied only after this event.
form.addEventListener("reset", () => setTimeout(search));
onSubmit(form, search);
byId("more-rules").addEventListener("click", () => {
  limit += PAGE;
  refresh();
});
