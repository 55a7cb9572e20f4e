// The alignment view: the grid of dynamic time warping, its path, and the windows on it.

import { inTurn, model, post } from "./api.js";
import { byId, element, fieldsOf, fill, note, onSubmit, openView, table } from "./dom.js";
import { edits } from "./edits.js";
import { ruleLabel, shareBar, standardText, stepStrip, stepTable, typedText, visible } from "./notation.js";

const form = byId("align-form");

export function alignPair(typed, standard) {
  fill(form, { typed, standard });
  openView("align");
  form.elements.typed.focus();
}

export const refresh = inTurn(async (isOutdated) => {
  const [pair, drawn] = [fieldsOf(form), byId("alignment")];
  if (!pair.typed.trim() || !pair.standard.trim()) return drawn.replaceChildren();
  const alignment = await post("align", { ...pair, edits });
  if (isOutdated()) return;
  drawn.classList.toggle("stale", !alignment);
  if (!alignment) return;
  const { problem, steps } = alignment;
  const path = card(problem ? "Nearest path, with what no rule allows" : "Grid and path", "the least cost of reaching each cell", grid(alignment));
  if (alignment.note) path.prepend(element("p", {}, alignment.note));
  path.append(stepStrip(steps));
  drawn.classList.toggle("unspelt", Boolean(problem));
  // No window fires on such a pair, and it has no score to add up.
  if (problem) return drawn.replaceChildren(element("p", { class: "warning", role: "status" }, problem), path);
  path.append(stepTable(steps));
  drawn.replaceChildren(path, card("Windows", "the longest one that is a rule fires", windows(alignment)));
});

const card = (title, hint, content) =>
  element(
    "div",
    { class: "card" },
    element("div", { class: "card-head" }, element("h2", {}, title), note(hint)),
    element("div", { class: "scroll" }, content),
  );

function grid({ typed, standard, grid: costs, path }) {
  const taken = new Set(path.map(String));
  const dearest = Math.max(1, ...costs.flat());
  const rows = ["", ...typed].map((letter, row) => [
    element("th", { scope: "row" }, letter && typedText(visible(letter))),
    ...costs[row].map((cost, column) => {
      const look = { class: taken.has(String([row, column])) && "taken", "--share": 1 - Math.sqrt((cost ?? dearest) / dearest) };
      return element("td", look, cost?.toFixed(cost < 10 ? 1 : 0) ?? "");
    }),
  ]);
  const letters = [...standard].map((letter) => standardText(visible(letter)));
  return table(["", "", ...letters], rows, { class: "warp", dir: model.directions.standard });
}

function windows({ windows: all, steps }) {
  const unit = (step) => (step.operation === "word end" ? note(step.operation) : ruleLabel({ ...step, before: "", after: "" }, []));
  const rows = all.map((window, n) => [
    all[n - 1]?.step === window.step ? "" : unit(steps[window.step]),
    ruleLabel(window, window.units),
    shareBar(window.probability),
    ...[window.times, window.words].map((count) => (window.probability === null ? "" : count)),
    window.fired ? element("strong", {}, "fires") : note(window.probability === null ? "no rule" : ""),
  ]);
  return table(["unit", "window", "probability", "count", "words", ""], rows, { class: "windows" });
}

fill(form, { typed: model.sample_pair[0], standard: model.sample_pair[1] });
form.addEventListener("input", refresh);
onSubmit(form, refresh);
