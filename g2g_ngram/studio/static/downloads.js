// The open text's result, as plain text and as a pair file.

import { model, post } from "./api.js";
import { saveFile } from "./dom.js";
import { allDrafts, isDoubtful, outputOf, wordsOf } from "./draft.js";
import { announce, counted, report } from "./status.js";
import { opened } from "./texts.js";

const hasDoubt = (line, least) => wordsOf(line).some((word) => isDoubtful(word, least));
export const hasPick = (line) => line.pieces.some((piece) => piece.choice);

export async function downloadText(least) {
  const { name, newline } = opened;
  const drafts = await allDrafts();
  if (!drafts) return;
  const pages = drafts.map((draft) => draft.lines.map(outputOf).join(newline));
  // The line end at which a page was cut may have been edited away.
  const text = pages.map((page, at) => (at < pages.length - 1 && /\S$/.test(page) ? page + newline : page)).join("");
  const file = `${name.replace(/\.[^.]*$/, "") || "text"}-${model.names.standard.toLowerCase()}.txt`;
  const doubtful = drafts.flatMap((draft) => draft.lines).filter((line) => hasDoubt(line, least)).length;
  saveFile(file, text);
  announce(`Saved ${file}${doubtful ? `, with doubtful words left in ${counted(doubtful, "line")}` : ""}.`);
}

/** A line with an undecided word is left out, or training would learn the model's own guess. */
export async function downloadPairs(least, onlyDecided) {
  const drafts = await allDrafts();
  if (!drafts) return;
  let [text, kept, doubtful] = ["", 0, 0];
  for (const draft of drafts) {
    const lines = draft.lines.filter((line) => wordsOf(line).length && (!onlyDecided || hasPick(line)));
    const pairs = lines.filter((line) => !hasDoubt(line, least)).map((line) => ({ typed: line.typed, standards: [outputOf(line)] }));
    kept += pairs.length;
    doubtful += lines.length - pairs.length;
    for (let at = 0; at < pairs.length; at += model.limits.pairs) {
      const answer = await post("pair-file", { pairs: pairs.slice(at, at + model.limits.pairs) });
      if (!answer) return;
      // Each part comes with the header.
      text += text ? answer.text.slice(answer.text.indexOf("\n") + 1) : answer.text;
    }
  }
  if (!kept) return report("No line is ready for a pair file yet; decide all the doubtful words of a line first");
  saveFile("corrections.tsv", text);
  announce(`Saved corrections.tsv with ${counted(kept, "line")}${doubtful ? `; left out ${counted(doubtful, "line")} with doubtful words` : ""}.`);
}
