// Which lines of a pair file the edits make better or worse.

import { newestOnly, request } from "./api.js";
import { byId, element, fieldsOf, note, onSubmit, table } from "./dom.js";
import { edits } from "./edits.js";
import { standardText, typedText } from "./notation.js";

const MOST_SHOWN = 300;
const compare = newestOnly("changes");
const form = byId("pair-form");
let pairs = null;

async function load() {
  const { file, encoding } = fieldsOf(form);
  const query = new URLSearchParams({ name: file.name, encoding });
  pairs = file.name ? (await request(`pairs?${query}`, { method: "POST", body: file }))?.pairs : null;
  refresh();
}

export async function refresh() {
  if (!pairs) {
    byId("changes-summary").replaceChildren(note("Load a file of pairs to see which of its lines get better or worse."));
    return byId("changes").replaceChildren();
  }
  const answer = await compare({ pairs, edits, literal: byId("literal").checked });
  if (!answer) return;
  const { changes } = answer;
  const count = (verdict) => figure(changes.filter((change) => change.verdict === verdict).length, verdict, verdict);
  byId("changes-summary").replaceChildren(
    figure(answer.lines, "lines"),
    ...["better", "worse", "different"].map(count),
    figure(`${answer.wer_before.toFixed(2)}% → ${answer.wer_after.toFixed(2)}%`, "word error rate"),
  );
  const rows = changes.slice(0, MOST_SHOWN).map((change) => [
    change.line,
    element("span", { class: `tag ${change.verdict}` }, change.verdict),
    typedText(change.typed),
    marked(change.before, change.after),
    marked(change.after, change.before),
    standardText(change.standards[0]),
  ]);
  byId("changes").replaceChildren(
    rows.length ? table(["line", "", "typed", "before", "after", "wanted"], rows) : "",
    changes.length > MOST_SHOWN ? note(`The first ${MOST_SHOWN} of ${changes.length} changed lines.`) : "",
  );
}

const figure = (value, name, kind = "") => element("div", { class: kind }, element("strong", {}, value), " ", note(name));

/** The text, with the words that the other one lacks marked. */
function marked(text, other) {
  const shared = new Set(other.split(/\s+/));
  return standardText(text.split(/(\s+)/).map((word) => (word.trim() && !shared.has(word) ? element("mark", {}, word) : word)));
}

form.addEventListener("change", load);
onSubmit(form, load);
