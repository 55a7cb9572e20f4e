// Which lines of a pair file the edits make better or worse.

import { inTurn, model, post, upload } from "./api.js";
import { byId, element, note, onFile, onSubmit, table, unseen } from "./dom.js";
import { settings } from "./draft.js";
import { standardText, typedText } from "./notation.js";

const MOST_SHOWN = 300;
const form = byId("pair-form");
let file = null;
let pairs = null;

async function load(chosen) {
  if (!chosen) return;
  file = chosen;
  const answer = await upload("pairs", chosen, form.elements.encoding.value);
  if (file !== chosen) return;
  pairs = answer?.pairs;
  byId("pair-name").textContent = pairs ? file.name : "";
  refresh();
}

export const refresh = inTurn(async (isOutdated) => {
  if (!pairs) {
    byId("changes-summary").replaceChildren(note("Load a file of pairs to see which of its lines get better or worse."));
    return byId("changes").replaceChildren();
  }
  const answer = await post("changes", { ...settings(), pairs });
  if (isOutdated()) return;
  byId("comparison").classList.toggle("stale", !answer);
  if (!answer) return;
  const { changes } = answer;
  const count = (verdict) => figure(changes.filter((change) => change.verdict === verdict).length, verdict, verdict);
  byId("changes-summary").replaceChildren(
    figure(answer.lines, answer.lines === 1 ? "line" : "lines"),
    ...["better", "worse", "different"].map(count),
    figure(`${answer.wer_before.toFixed(2)}% → ${answer.wer_after.toFixed(2)}%`, "word error rate"),
  );
  const rows = changes.slice(0, MOST_SHOWN).map((change) => [
    change.line,
    element("span", { class: `tag ${change.verdict}` }, change.verdict),
    element("td", { dir: model.directions.typed }, typedText(change.typed)),
    ...[marked(change.before, change.after), marked(change.after, change.before), change.standards[0]].map(standardCell),
  ]);
  byId("changes").replaceChildren(
    rows.length ? table(["line", unseen("verdict"), "typed", ...["before", "after", "wanted"].map(overStandard)], rows) : "",
    changes.length > MOST_SHOWN ? note(`The first ${MOST_SHOWN} of ${changes.length} changed lines.`) : "",
  );
});

const standardCell = (text) => element("td", { dir: model.directions.standard }, standardText(text));
const overStandard = (heading) => element("div", { dir: model.directions.standard }, heading);
const figure = (value, name, kind = "") => element("div", { class: kind }, element("strong", {}, value), " ", note(name));

/** The text, with the words that the other one lacks marked. */
function marked(text, other) {
  const shared = new Set(other.split(/\s+/));
  return text.split(/(\s+)/).map((word) => (word.trim() && !shared.has(word) ? element("mark", {}, word) : word));
}

onFile(form.elements.file, load);
form.elements.encoding.addEventListener("change", () => load(file));
onSubmit(form, () => load(file));
