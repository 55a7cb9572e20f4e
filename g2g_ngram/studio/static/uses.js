// The concordance: each use of a spelling in the open text, with the words around it.

import { inTurn, model, post } from "./api.js";
import { showWord } from "./convert.js";
import { byId, element, fill, filledFields, link, note, onSubmit, openView, table } from "./dom.js";
import { hasPick } from "./downloads.js";
import { allDrafts, outputOf } from "./draft.js";
import { edits } from "./edits.js";
import { shareBar, standardText, unitCells, visible } from "./notation.js";
import { counted } from "./status.js";
import { turnTo } from "./texts.js";

const form = byId("use-filter");

export function showUses({ typed, standard, before, after }) {
  fill(form, { typed: visible(typed), standard: visible(standard), context: before || after ? `${before}_${after}` : "" });
  openView("uses");
  form.elements.typed.focus();
}

async function search(filter, isOutdated) {
  const drafts = await allDrafts();
  const found = { uses: [], counts: new Map(), unaligned: 0 };
  for (const [pageNumber, { text, lines }] of (drafts ?? []).entries()) {
    const standards = lines.map((line) => (hasPick(line) ? outputOf(line) : null));
    const answer = await post("uses", { ...filter, text, standards, edits, limit: model.limits.uses - found.uses.length });
    if (!answer || isOutdated()) return null;
    found.uses.push(...answer.uses.map((use) => ({ ...use, pageNumber, inLine: lines[use.line - 1] })));
    found.unaligned += answer.unaligned;
    for (const count of answer.counts) {
      const key = JSON.stringify([count.typed, count.standard]);
      found.counts.set(key, { ...count, times: count.times + (found.counts.get(key)?.times ?? 0) });
    }
  }
  return drafts && { ...found, counts: [...found.counts.values()].sort((a, b) => b.times - a.times), isPaged: drafts.length > 1 };
}

export const refresh = inTurn(async (isOutdated) => {
  const filter = filledFields(form);
  const isAsked = filter.typed || filter.standard;
  byId("use-results").ariaBusy = true;
  const found = isAsked ? await search(filter, isOutdated) : { uses: [], counts: [] };
  if (isOutdated()) return;
  byId("use-results").ariaBusy = false;
  byId("use-results").classList.toggle("stale", !found);
  if (!found) return;
  const { uses, counts, unaligned, isPaged } = found;
  const total = counts.reduce((sum, { times }) => sum + times, 0);
  byId("use-count").textContent = !isAsked
    ? "Give typed or standard letters, or click a rule in Rules."
    : [
        `${counted(total, "use")} in this text`,
        total > uses.length && `the first ${uses.length} are listed`,
        unaligned && `${counted(unaligned, "word")} that no rules spell could not be searched`,
      ].filter(Boolean).join("; ");
  const shares = counts.map((count) => [...unitCells(count), count.times, shareBar(count.times / total)]);
  byId("use-shares").replaceChildren(counts.length > 1 ? table(["typed", "standard", "uses", "share"], shares) : "");
  const rows = uses.map((use) => [
    note(`${isPaged ? `${use.pageNumber + 1}:` : ""}${use.line}`),
    element("td", { class: "typed left" }, element("div", {}, element("span", {}, use.left))),
    element("td", { class: "typed right" }, element("mark", {}, visible(use.keyword)), use.right),
    link(standardText(use.standard_word), () => goTo(use), { title: "Open this word in Convert" }),
  ]);
  const headings = [isPaged ? "page:line" : "line", "before", "use", "word"];
  byId("use-lines").replaceChildren(rows.length ? table(headings, rows, { dir: model.directions.typed }) : "");
});

function goTo({ pageNumber, inLine, left, keyword, right }) {
  const at = inLine.typed.replace(/\s/g, " ").indexOf(left + keyword + right);
  turnTo(pageNumber);
  openView("convert");
  showWord(inLine.start + (at < 0 ? 0 : at + left.length));
}

form.addEventListener("input", refresh);
onSubmit(form, refresh);
