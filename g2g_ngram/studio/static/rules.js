// The rules view: one filter over the heat map, the charts and the table.

import { inTurn, model, post } from "./api.js";
import { chartOfMatrix, chartOfRules, heatMap, letterCharts } from "./charts.js";
import { button, byId, element, fill, filledFields, link, note, onSubmit, table, unseen } from "./dom.js";
import { editRule } from "./editor.js";
import { edits } from "./edits.js";
import { context, examples, percent, shareBar, unitCells, visible, withUnits } from "./notation.js";
import { showUses } from "./uses.js";

const PAGE = 200;
const MOST_CHARTED = 60;
const HEADINGS = ["typed", "standard", "context", "P(typed | standard)", "P(standard | typed)", "prior", "count", "words", "source", "examples"];
const form = byId("rule-filter");
let limit = PAGE;

export const refresh = inTurn(async (isOutdated) => {
  const filter = filledFields(form);
  if (filter.min_count) filter.min_count = Math.min(Math.ceil(filter.min_count), Number.MAX_SAFE_INTEGER);
  const isOverview = !(filter.typed || filter.standard || filter.context || filter.source === "user");
  const found = await post("rules", { ...filter, limit, edits });
  const matrix = found && isOverview && (await post("matrix", { ...filter, edits }));
  if (isOutdated()) return;
  const isAnswered = found && matrix !== null;
  byId("rule-results").classList.toggle("stale", !isAnswered);
  if (!isAnswered) return;
  const chart = matrix ? chartOfMatrix(matrix) : chartOfRules(found.rules.slice(0, MOST_CHARTED));
  const charted = found.total > MOST_CHARTED ? `the first ${MOST_CHARTED} rules found` : "the rules found";
  byId("chart-scope").textContent = matrix ? "common letters, in any context; search to see the rest" : charted;
  byId("heat-map").replaceChildren(chart.rows.length ? heatMap(chart, choose) : note("No rule fits this search."));
  byId("letter-charts").replaceChildren(...letterCharts(chart, choose));
  byId("rule-count").textContent = `${found.rules.length} of ${found.total}`;
  byId("more-rules").hidden = found.rules.length === found.total;
  byId("rule-table").replaceChildren(table([unseen("actions"), ...HEADINGS], found.rules.map(withUnits).map(ruleRow)));
});

/** Under a smoothed probability, a line for what each source of pairs shows. */
const observed = (rule, share, whole) =>
  rule.observed
    .filter((seen) => seen[share] !== null)
    .map((seen) => element("div", { class: "observed" }, note(`${seen.source}: ${seen.times}/${seen[whole]}, ${percent(seen[share])}`)));

const ruleRow = (rule) => [
  element(
    "td",
    { class: "actions" },
    button("Uses", () => showUses(rule), { "aria-label": `Uses of ${visible(rule.typed)} for ${visible(rule.standard)}` }),
    button("Edit", () => editRule(rule), { "aria-label": `Edit ${visible(rule.typed)} for ${visible(rule.standard)}` }),
  ),
  ...unitCells(rule).map((side) => link(side, () => showUses(rule), { tabindex: -1, title: "Show its uses in the open text" })),
  context(rule),
  element("div", {}, shareBar(rule.probability), observed(rule, "share", "standard_times")),
  element("div", {}, shareBar(rule.reverse), observed(rule, "reverse", "typed_times")),
  rule.prior === null ? "" : percent(rule.prior),
  rule.times,
  rule.words || "",
  element("span", { class: `tag ${rule.source}` }, rule.replaced_by ? "replaced" : rule.source),
  rule.replaced_by ? note(`by ${rule.replaced_by}`) : examples(rule),
];

function search() {
  limit = PAGE;
  refresh();
}

function choose({ typed, standard }) {
  fill(form, { typed: typed === null ? "" : visible(typed), standard: visible(standard) });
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
