// The rules view: one filter over the heat map, the charts and the table.

import { model, newestOnly } from "./api.js";
import { commonRows, heatMap, letterCharts, rowsOfRules } from "./charts.js";
import { button, byId, element, fieldsOf, fill, note, onSubmit, table } from "./dom.js";
import { editRule } from "./editor.js";
import { edits } from "./edits.js";
import { context, examples, percent, shareBar, unitCells, withUnits } from "./notation.js";

const PAGE = 200;
const HEADINGS = ["typed", "standard", "context", "P(typed | standard)", "P(standard | typed)", "prior", "count", "words", "source", "examples", ""];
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
  byId("rule-table").replaceChildren(table(HEADINGS, found.rules.map(withUnits).map(ruleRow)));
}

/** Under a smoothed probability, a line for what each source of pairs shows. */
const observed = (rule, share, whole) =>
  rule.observed
    .filter((seen) => seen[share] !== null)
    .map((seen) => element("div", { class: "observed" }, note(`${seen.source}: ${seen.times}/${seen[whole]}, ${percent(seen[share])}`)));

const ruleRow = (rule) => [
  ...unitCells(rule),
  context(rule),
  element("div", {}, shareBar(rule.probability), observed(rule, "share", "standard_times")),
  element("div", {}, shareBar(rule.reverse), observed(rule, "reverse", "typed_times")),
  rule.prior === null ? "" : percent(rule.prior),
  rule.times,
  rule.words || "",
  element("span", { class: `tag ${rule.source}` }, rule.replaced_by ? "replaced" : rule.source),
  rule.replaced_by ? note(`by ${rule.replaced_by}`) : examples(rule),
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
