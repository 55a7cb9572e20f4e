// How letters, rules and probabilities are written, in every view.

import { model } from "./api.js";
import { element, note, table } from "./dom.js";

export const visible = (letters) => letters.replaceAll(" ", "␣") || "∅";
export const typedText = (...text) => element("bdi", { class: "typed", dir: model.directions.typed }, ...text);
export const standardText = (...text) => element("bdi", { class: "standard", dir: model.directions.standard }, ...text);
export const signed = (number) => number.toFixed(2).replace(/^-(0\.00)$/, "$1").replace("-", "−");

export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;
}

export function shareBar(share) {
  if (share === null) return "";
  return element("span", { class: "share" }, element("i", { "--share": share }), percent(share));
}

export function context({ before, after }) {
  if (!before && !after) return note("anywhere");
  // Each sign apart, or Latin class names would reorder their neighbours in a right-to-left line.
  return standardText([...`${before}_${after}`].map((sign) => (/[A-Z]/.test(sign) ? element("bdi", {}, sign) : sign)));
}

/** A rule with its sides cut into units, as in th·a for θ·α. The editor takes them so too. */
export function withUnits(rule) {
  if (rule.units.length < 2) return rule;
  const [typed, standard] = [0, 1].map((side) => rule.units.map((unit) => visible(unit[side])).join("·"));
  return { ...rule, typed, standard };
}

export const unitCells = (rule) => [typedText(visible(rule.typed)), standardText(visible(rule.standard))];

/** A rule as `^th·a → θ·α`. `units` is empty for a single unit, which may have a context instead. */
export function ruleLabel(rule, units) {
  const side = (n) => (units.length ? units : [[rule.typed, rule.standard]]).map((unit) => visible(unit[n])).join("·");
  const typed = units.length ? `${rule.before}${side(0)}${rule.after}` : side(0);
  const where = !units.length && (rule.before || rule.after) ? [" / ", context(rule)] : [];
  return element("span", { class: "rule", dir: "ltr" }, typedText(typed), " → ", standardText(side(1)), where);
}

/** Each step as a typed piece above its standard one, as in an interlinear gloss. */
export function stepStrip(steps) {
  const pieces = steps
    .filter((step) => step.operation !== "word end")
    .map((step) =>
      element(
        "div",
        { class: step.operation === "rule" && step.probability ? "step" : "step mended", title: step.examples.join(", ") },
        unitCells(step),
        step.operation === "rule" ? "" : note(step.operation),
      ),
    );
  return element("div", { class: "steps", dir: model.directions.standard }, pieces);
}

const mended = (step) => [step.typed || step.standard ? ruleLabel(step, []) : "", " ", note(step.operation)];

/** The rule behind each step and what it charges. With a candidate's `parts`, also what that comes to. */
export function stepTable(steps, parts) {
  const charges = [
    ["score", "rules", "spelling"],
    ["sequence", "sequence", "order"],
  ].filter(([field]) => steps.some((step) => step[field]));
  const rows = steps.map((step) => [
    element(
      "td",
      { title: step.origin || step.examples.join(", ") },
      step.operation === "rule" || step.window.length ? ruleLabel(step, step.window) : mended(step),
      step.apart ? note(" ", standardText(step.apart), " typed apart") : "",
    ),
    step.probability === null ? "" : percent(step.probability),
    step.origin ? note(step.origin) : step.words || "",
    ...charges.map(([field]) => (step.score !== null && (step[field] || step.probability) ? signed(step[field]) : "")),
  ]);
  if (charges.length && steps.every((step) => step.score !== null)) {
    const total = (label, score) => [element("strong", {}, label), "", "", ...charges.map((charge) => element("strong", {}, signed(score(charge))))];
    rows.push(total("sum", ([field]) => steps.reduce((sum, step) => sum + step[field], 0)));
    if (parts) rows.push(total("weighted", ([, part]) => parts[part] ?? 0));
  }
  const listed = table(["rule", "probability", "words", ...charges.map((charge) => charge[2])], rows, { class: "charges" });
  return element("div", { class: "scroll" }, listed);
}

export const examples = (rule) =>
  note(rule.origin || rule.examples.flatMap((text, n) => [n ? " · " : "", element("bdi", {}, text)]));
