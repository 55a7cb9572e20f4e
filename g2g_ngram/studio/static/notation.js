// How letters, rules and probabilities are written, in every view.

import { model } from "./api.js";
import { element, note } from "./dom.js";

export const visible = (letters) => letters.replaceAll(" ", "␣") || "∅";
export const typedText = (...text) => element("bdi", { class: "typed" }, ...text);
export const standardText = (...text) => element("bdi", { class: "standard" }, ...text);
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
  return element("bdi", { class: "standard", dir: model.directions.standard }, `${before}_${after}`);
}

/** A rule with its sides cut into units, as in th·a for θ·α. The editor takes them so too. */
export function withUnits(rule) {
  if (rule.units.length < 2) return rule;
  const [typed, standard] = [0, 1].map((side) => rule.units.map((unit) => visible(unit[side])).join("·"));
  return { ...rule, typed, standard };
}

export const unitCells = (rule) => [typedText(visible(rule.typed)), standardText(visible(rule.standard))];

/** Each step as a typed piece above its standard one, as in an interlinear gloss. */
export function stepStrip(steps) {
  const pieces = steps.map((step) =>
    element(
      "div",
      { class: step.operation === "rule" ? "step" : "step mended", title: step.examples.join(", ") },
      unitCells(step),
      note(step.operation === "rule" ? percent(step.probability) : step.operation),
      step.before || step.after ? note(context(step)) : "",
    ),
  );
  return element("div", { class: "steps", dir: model.directions.standard }, pieces);
}

export const examples = (rule) =>
  note(rule.origin || rule.examples.flatMap((text, n) => [n ? " · " : "", element("bdi", {}, text)]));
