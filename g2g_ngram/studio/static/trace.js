// One word's alternatives, and the reasons for each score.

import { model, newestOnly } from "./api.js";
import { alignPair } from "./align.js";
import { button, byId, element, note, onSubmit, table } from "./dom.js";
import { addEdit, edits } from "./edits.js";
import { examples, percent, ruleLabel, shareBar, signed, standardText, stepStrip, stepTable, typedText } from "./notation.js";

const MOST_CANDIDATES = 8;
const explain = newestOnly("explain");
const whyNot = newestOnly("why-not");
const { labels } = model;
let asked = null;

export function hideTrace() {
  asked = null;
  byId("trace").hidden = true;
  byId("wide").checked = false;
  byId("trace-hint").hidden = false;
}

/** `current` is the reading in the output, and `onPick` hears of any other that the user picks. */
export async function showTrace(query, current, onPick) {
  asked = query;
  const answer = await explain({ ...query, wide: byId("wide").checked, edits });
  const token = answer?.tokens[0];
  if (!token?.candidates || asked !== query) return;
  const [style, share] = Object.entries(answer.styles).sort((a, b) => b[1] - a[1])[0] ?? [];
  const facts = [labels.languages[token.language], `confidence ${percent(token.confidence)}`];
  if (style) facts.push(`style ${style} ${percent(share)}`);
  byId("trace-title").replaceChildren(typedText(token.typed), " → ", standardText(token.output));
  byId("trace-note").textContent = facts.join(" · ");
  byId("why-not-answer").replaceChildren();
  drawCandidates(token, query.text, current, onPick);
  byId("trace").hidden = false;
  byId("trace-hint").hidden = true;
}

function drawCandidates(token, line, reading, onPick) {
  const candidates = token.candidates.slice(0, MOST_CANDIDATES);
  const current = candidates.find((candidate) => candidate.text === reading) ?? candidates[0];
  const rows = candidates.map((candidate) => {
    // A reading of more or fewer words than this one cannot simply take its place.
    const fits = candidate.start === token.start && candidate.end === token.end;
    const onchange = () => {
      onPick(fits ? candidate.text : undefined);
      drawReasons(token, candidate, fits);
    };
    const radio = element("input", { type: "radio", name: "reading", checked: candidate === current, onchange });
    const span = fits ? "" : note(`for ${[...line].slice(candidate.start, candidate.end).join("")}`);
    const name = element("label", {}, radio, standardText(candidate.text), span);
    const pruned = element("span", { class: "tag", title: "Converting drops it early" }, "pruned");
    return [name, candidate.pruned ? pruned : shareBar(candidate.probability), signed(candidate.score), note(candidate.reason || labels.sources[candidate.source])];
  });
  byId("candidates").replaceChildren(table(["pick a reading", "probability", "score", "kind"], rows));
  drawReasons(token, current, true);
}

function drawReasons(token, candidate, fits) {
  const [winner, runnerUp] = token.candidates;
  const other = candidate === winner ? runnerUp : winner;
  const always = () => addEdit("words", { typed: token.typed, word: uncapitalized(token, candidate.text) });
  const actions = [
    button("Align", () => alignPair(token.typed, candidate.text)),
    button("Always write this", always, { title: "Add a fixed spelling to your edits" }),
  ];
  const facts = candidate.ngrams.map(({ words, backed_off: lost }) => [
    "n-gram: ",
    standardText(words.join(" ")),
    lost ? ` (backed off ${lost})` : "",
  ]);
  if (candidate === winner) facts.push(...token.writing.map((step) => labels.writing[step] ?? step));
  if (candidate.reason) facts.push(`copied: it is taken for ${candidate.reason}`);
  if (candidate.origin) facts.push(candidate.origin);
  byId("reasons").replaceChildren(
    element("div", { class: "card-head" }, element("h2", {}, "Why ", standardText(candidate.text)), fits ? actions : []),
    stepStrip(candidate.rules),
    element("div", { class: "scroll" }, partsTable(candidate, other)),
    element("ul", { class: "facts" }, facts.map((fact) => element("li", {}, fact))),
    candidate.rules.length ? stepTable(candidate.rules, candidate.parts) : "",
    candidate.rules.length ? stepDetails(candidate.rules) : "",
  );
}

/** A capital that only the start of a sentence gave must not become part of a spelling. */
const uncapitalized = (token, text) =>
  token.writing.some((step) => step.startsWith("typed capital") || step === "sentence capital") ? text.toLowerCase() : text;

function partsTable(candidate, other) {
  const both = other ? [candidate, other] : [candidate];
  const names = [...new Set(both.flatMap(({ parts }) => Object.keys(parts)))];
  const lines = names.map((name) => [labels.parts[name] ?? name, both.map(({ parts }) => parts[name] ?? 0)]);
  lines.push(["score", both.map(({ score }) => score)]);
  const widest = Math.max(1, ...lines.map(([, [ours, theirs = ours]]) => Math.abs(ours - theirs)));
  const lead = (gap) => element("span", { class: gap < 0 ? "lead behind" : "lead", "--share": Math.abs(gap) / widest, title: signed(gap) });
  const rows = lines.map(([name, scores]) => [name, ...scores.map(signed), other ? lead(scores[0] - scores[1]) : ""]);
  return table(["", ...both.map(({ text }) => standardText(text)), other ? "against · for" : ""], rows, { class: "parts" });
}

function stepDetails(steps) {
  const rules = steps.filter((step) => step.probability !== null);
  const rows = rules.map((step) => [ruleLabel(step, step.window), step.count || "", examples(step)]);
  const listed = table(["rule", "count", "examples"], rows);
  return element("details", {}, element("summary", {}, "Counts and examples"), element("div", { class: "scroll" }, listed));
}

onSubmit(byId("why-not"), async ({ wanted }) => {
  const answer = await whyNot({ ...asked, wanted, edits });
  if (!answer) return;
  const [word, typed = ""] = answer.remedy.split("\t").reverse();
  const label = typed ? `Always write “${typed}” so` : "Add it to your words";
  const mend = word ? button(label, () => addEdit("words", { typed, word }), { class: "primary" }) : "";
  byId("why-not-answer").replaceChildren(answer.message, " ", mend, " ", note(answer.caution));
});
