// One word's alternatives, and the reasons for each score.

import { alignPair } from "./align.js";
import { model, post } from "./api.js";
import { button, byId, element, note, onSubmit, table } from "./dom.js";
import { dictionaryForm, settings } from "./draft.js";
import { addEdit } from "./edits.js";
import { examples, percent, ruleLabel, signed, standardText, stepStrip, stepTable, typedText } from "./notation.js";
import { pick, questionAbout, retype, rivalName, rivalShare, rivalsOf } from "./rivals.js";
import { announce } from "./status.js";
import { setPick } from "./texts.js";

const [panel, whyNot, answerBox] = ["trace", "why-not", "why-not-answer"].map(byId);
/** The open word: { page, line, word, onPick }. `onPick` hears of the span of each change. */
let asked = null;

export function hideTrace() {
  asked = null;
  if (panel.hidden) return;
  panel.hidden = true;
  byId("wide").checked = false;
  byId("trace-hint").hidden = false;
}

export async function showTrace(place) {
  const { line, word } = place;
  if (asked?.word.start !== word.start) whyNot.reset();
  answerBox.replaceChildren();
  asked = place;
  panel.ariaBusy = true;
  const found = await rivalsOf(line, word, byId("wide").checked);
  if (asked !== place) return;
  panel.ariaBusy = false;
  if (!found?.candidates.length) return hideTrace();
  const { token, styles, candidates, current } = found;
  const [style, share] = Object.entries(styles).sort((a, b) => b[1] - a[1])[0] ?? [];
  const facts = [model.labels.languages[token.language], `confidence ${percent(token.confidence)}`];
  if (style) facts.push(`style ${style} ${percent(share)}`);
  const yours = ["your pick; the model writes ", ...rivalName(candidates[0], word), " ", button("Undo pick", unpick)];
  byId("trace-title").replaceChildren(typedText(word.typed), " → ", standardText(word.text));
  byId("trace-note").replaceChildren(...(word.choice ? yours : [facts.join(" · ")]));
  drawCandidates(found, word);
  drawReasons(token, candidates, current, word);
  panel.hidden = false;
  byId("trace-hint").hidden = true;
}

function unpick() {
  setPick(asked.page, asked.word, null);
  asked.onPick(asked.word);
}

function drawCandidates({ rivals, candidates, current }, word) {
  const rows = rivals.map((rival) => {
    const onchange = () => {
      if (rival === candidates[0] && (word.own ?? rival.text) === rival.text) setPick(asked.page, rival, null);
      else pick(asked.page, asked.line, rival);
      asked.onPick(rival);
    };
    const radio = element("input", { type: "radio", name: "reading", checked: rival === current, onchange });
    return [element("label", {}, radio, rivalName(rival, word)), rivalShare(rival), rival.parts ? signed(rival.score) : "", note(rival.kind)];
  });
  const hadFocus = byId("candidates").contains(document.activeElement);
  byId("candidates").replaceChildren(table(["pick a word", "probability", "score", "kind"], rows));
  if (hadFocus) byId("candidates").querySelector(":checked").focus({ preventScroll: true });
}

/** The entry holds the dictionary form: the capital and second accent of this place would spoil others. */
async function alwaysWrite({ line, word }) {
  const form = await dictionaryForm(line, word);
  if (!form) return;
  const isPhrase = /[^\p{L}\p{N}]/u.test(word.typed);
  const edit = form === word.typed ? { typed: form, word: "" } : { typed: isPhrase ? word.typed : word.typed.toLowerCase(), word: form };
  if (await addEdit("words", edit)) announce(`Added to your edits: ${edit.typed} is always ${form}.`);
}

function drawReasons(token, candidates, current, word) {
  const actions = [
    button("Align", () => alignPair(word.typed, word.text)),
    button("Always write this", () => alwaysWrite(asked), { title: "Add a fixed spelling to your edits" }),
  ];
  const head = element("div", { class: "card-head" }, element("h2", {}, "Why ", standardText(word.text)), actions);
  if (!current.parts) {
    return byId("reasons").replaceChildren(head, note("The model did not weigh this word here. “Why not?” says what kept it out."));
  }
  const [winner, runnerUp] = candidates;
  const facts = current.ngrams.map((ngram) => ["Words known together: ", standardText(ngram)]);
  if (current === winner) facts.push(...token.writing.map((step) => model.labels.writing[step] ?? step));
  if (current.reason) facts.push(`copied: it is taken for ${current.reason}`);
  if (current.origin) facts.push(current.origin);
  byId("reasons").replaceChildren(
    head,
    stepStrip(current.rules),
    element("div", { class: "scroll" }, partsTable(current, current === winner ? runnerUp : winner)),
    element("ul", { class: "facts" }, facts.map((fact) => element("li", {}, fact))),
    current.rules.length ? stepTable(current.rules, current.parts) : "",
    current.rules.length ? stepDetails(current.rules) : "",
  );
}

function partsTable(candidate, other) {
  const both = other ? [candidate, other] : [candidate];
  const names = [...new Set(both.flatMap(({ parts }) => Object.keys(parts)))];
  const lines = names.map((name) => [model.labels.parts[name] ?? name, both.map(({ parts }) => parts[name] ?? 0)]);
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

async function askWhyNot(wanted) {
  const place = asked;
  const { line, word } = place;
  const answer = await post("why-not", { ...settings(), ...questionAbout(line, word), wanted });
  if (!answer || asked !== place) return;
  const [standard, typed = ""] = answer.remedy.split("\t").reverse();
  const mend = async () => {
    // A pick left here would hide what the edit does.
    if ((await addEdit("words", { typed, word: standard })) && word.choice && word.text !== answer.wanted) {
      setPick(place.page, word, null);
      place.onPick(word);
    }
  };
  const picked = answer.wanted === word.text ? ["You picked ", standardText(word.text)] : ["Your pick ", standardText(word.text), " stands"];
  answerBox.replaceChildren(
    ...(word.choice ? [...picked, " here. Left to the model: "] : []),
    `${answer.message} `,
    standard ? button(typed ? `Always write “${typed}” so` : "Add it to your words", mend, { class: "primary" }) : "",
    " ",
    note(answer.caution),
  );
}

onSubmit(whyNot, ({ wanted }) => askWhyNot(wanted));
byId("write-here").addEventListener("click", () => {
  if (!whyNot.reportValidity()) return;
  retype(asked.page, asked.line, asked.word, whyNot.elements.wanted.value);
  asked.onPick(asked.word);
});
