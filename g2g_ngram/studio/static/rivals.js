// The candidates for a word of a draft, and picking one.

import { post } from "./api.js";
import { choiceOf, settings, settingsKey } from "./draft.js";
import { element, note } from "./dom.js";
import { shareBar, standardText, typedText } from "./notation.js";
import { setPick } from "./texts.js";

const MOST_RIVALS = 8;
const REMEMBERED = 16;
const answers = new Map();

/** How the server is told which word is meant. It counts code points. */
export const questionAbout = (line, word) => ({ text: line.typed, at: [...line.typed.slice(0, word.start - line.start)].length });

function ask(question) {
  const key = JSON.stringify(question) + settingsKey();
  if (!answers.has(key)) {
    const answer = post("word", { ...settings(), ...question });
    answers.set(key, answer);
    answer.then((found) => found || answers.delete(key));
    if (answers.size > REMEMBERED) answers.delete(answers.keys().next().value);
  }
  return answers.get(key);
}

/**
 * { token, styles, candidates, rivals, current }, or null. Each candidate has its span in the page.
 * `current` is the one of `rivals` that the output shows; it has no score if the model lacks it.
 */
export async function rivalsOf(line, word, wide = false) {
  const answer = await ask({ ...questionAbout(line, word), wide });
  if (!answer) return null;
  const letters = [...line.typed];
  const candidates = answer.labels.map((labels, at) => {
    const candidate = answer.token.candidates[at];
    const start = line.start + letters.slice(0, candidate.start).join("").length;
    const typed = letters.slice(candidate.start, candidate.end).join("");
    return { ...candidate, ...labels, start, end: start + typed.length, typed };
  });
  const { start, end, typed, text } = word;
  const rivals = candidates.slice(0, MOST_RIVALS);
  const current = candidates.find((x) => x.text === text && x.start === start && x.end === end) ?? { start, end, typed, text, kind: word.choice ? "your own word" : "" };
  if (!rivals.includes(current)) rivals.push(current);
  return { token: answer.token, styles: answer.styles, candidates, rivals, current };
}

/** Gives its undo. */
export const pick = (page, line, rival) => setPick(page, rival, choiceOf(line, rival, rival.text));

/** A retyped word takes the capital of its place, unless the case is just what the user has changed. */
export function retype(page, line, word, typedIn) {
  const text = typedIn.trim().replace(/\s+/g, " ").normalize();
  return setPick(page, word, choiceOf(line, word, text, text.toLowerCase() !== word.text.toLowerCase()));
}

/** A rival of more or fewer words than the one on show says what it stands for. */
export const rivalName = (rival, word) => [standardText(rival.text), rival.typed === word.typed ? "" : note("for ", typedText(rival.typed))];

export function rivalShare(rival) {
  if (rival.pruned) return element("span", { class: "tag", title: "Converting drops it early, as unlikely" }, "pruned");
  return shareBar(rival.probability ?? null);
}
