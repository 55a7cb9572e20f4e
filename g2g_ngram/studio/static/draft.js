// A page's output: the model's conversion with the user's picks laid over it.
//
// A draft is { page, text, lines }. A line is { start, typed, pieces }, and its pieces cover it
// without gaps. A piece is { start, end, typed, text }; one that is a word also has `own` (the
// model's text, if it has one for this very span), `confidence`, `language` and perhaps `choice`.

import { model, post, queue } from "./api.js";
import { edits } from "./edits.js";
import { offered } from "./options.js";
import { isIntact } from "./picks.js";
import { report } from "./status.js";
import { opened, saveSoon } from "./texts.js";

const IN_WORD = /[\p{L}\p{N}\p{M}]{2}/u;
const WORDS_BEFORE = 4;
const AFTER = /^\S*(?:\s+\S+){0,3}/;
const conversions = new WeakMap();
/** The model's words for what is left of tokens that picks have cut. */
const leftovers = new Map();

/** What every question about the open text must bring. */
export const settings = () => ({ ...offered(opened.options), edits });
export const settingsKey = () => JSON.stringify([model.fingerprint, settings()]);
export const isTooLong = ({ text }) => text.length > model.limits.text && [...text].length > model.limits.text;
export const wordsOf = (line) => line.pieces.filter((piece) => piece.language);
export const outputOf = (line) => line.pieces.map((piece) => piece.text).join("");
export const isDoubtful = (word, least = model.doubtful) => !word.choice && word.confidence < least;

/** Two requests at once would make the server start another helper, and a key would wait for that. */
const inOrder = queue();

/** The tokens of each line, by its text. Lines are converted apart, so only the new ones are sent. */
const converted = (page, typedLines, key, asked) =>
  inOrder(async () => {
    const known = conversions.get(page)?.key === key ? conversions.get(page).tokens : new Map();
    const missing = [...new Set(typedLines)].filter((line) => line && !known.has(line));
    const answer = missing.length ? await post("convert", { ...asked, text: missing.join("\n") }) : {};
    if (!answer) return null;
    missing.forEach((line, at) => known.set(line, answer.lines[at].tokens));
    const tokens = new Map(typedLines.map((line) => [line, known.get(line) ?? []]));
    conversions.set(page, { key, tokens });
    return tokens;
  });

/** Null if the server gives no answer. A pick may still have the capital of its former place. */
export async function quickDraft(page) {
  if (isTooLong(page)) return null;
  const { text, picks } = page;
  const key = settingsKey();
  const typedLines = text.split("\n");
  const tokens = await converted(page, typedLines, key, settings());
  if (!tokens) return null;
  const waiting = picks.filter((pick) => isIntact(pick, text)).reverse();
  let next = 0;
  const lines = typedLines.map((typed) => {
    const line = { start: next, typed };
    next += typed.length + 1;
    const own = [];
    while (waiting.at(-1)?.start < next) own.push(waiting.pop());
    line.pieces = piecesOf(line, spansOf(line, tokens.get(typed)), own);
    return line;
  });
  return { page, text, picks, key, lines };
}

export const isCurrent = (draft) => draft.text === draft.page.text && draft.picks === draft.page.picks && draft.key === settingsKey();

/** The tokens with their offsets in the page. The server counts code points, and a string does not. */
function spansOf(line, tokens) {
  const typed = line.typed.toWellFormed();
  let at = 0;
  return tokens.map((token) => {
    const start = line.start + typed.indexOf(token.typed, at);
    at = start - line.start + token.typed.length;
    return { start, end: line.start + at, token };
  });
}

function piecesOf(line, spans, picks) {
  const slice = (start, end) => line.typed.slice(Math.max(start - line.start, 0), end - line.start);
  const edges = new Set(picks.length ? spans.flatMap(({ start, end }) => [start, end]) : []);
  // A pick may cut words that the model has joined. Inside a longer word or a link, it waits.
  const isEdge = (at) => {
    if (edges.has(at)) return true;
    const { token } = spans.find(({ start, end }) => start < at && at < end) ?? {};
    return token?.language === "typed" && !IN_WORD.test(slice(at - 1, at + 1));
  };
  const waiting = picks.filter(({ start, end }) => isEdge(start) && isEdge(end)).reverse();
  const pieces = [];
  let done = line.start;
  const add = (start, end, text, facts) => {
    if (start > done) pieces.push({ start: done, end: start, typed: slice(done, start), text: slice(done, start) });
    if (end > start) pieces.push({ start, end, typed: slice(start, end), text, ...facts });
    done = end;
  };
  const addLeftover = (from, to) => {
    const typed = slice(from, to).trim();
    if (!typed) return;
    const start = from + slice(from, to).indexOf(typed);
    const text = leftovers.get(leftoverKey(line, { start, end: start + typed.length }));
    add(start, start + typed.length, text ?? typed, { language: "typed", confidence: 0, isUnwritten: text === undefined });
  };
  for (const { start, end, token } of spans) {
    const { output, confidence, language } = token;
    while (waiting.at(-1)?.start < end) {
      const pick = waiting.pop();
      addLeftover(Math.max(start, done), pick.start);
      const isWhole = pick.start === start && pick.end === end;
      add(pick.start, pick.end, pick.choice.text, { choice: pick.choice, own: isWhole ? output : undefined, confidence, language });
    }
    const isWord = language !== "other" || /\p{L}/u.test(token.typed);
    if (done > start) addLeftover(done, end);
    else add(start, end, output, isWord ? { own: output, confidence, language } : {});
  }
  const end = line.start + line.typed.length;
  add(end, end);
  return pieces;
}

/** As much of the line as decides a span's capital and accents. */
function spotOf(line, span) {
  const [start, end, most] = [span.start - line.start, span.end - line.start, model.limits.pick_context];
  const before = line.typed.slice(Math.max(start - most, 0), start).split(/(?<=\s)(?=\S)/).slice(-WORDS_BEFORE).join("");
  return { before, typed: line.typed.slice(start, end), after: line.typed.slice(end, end + most).match(AFTER)[0] };
}

const placeOf = (line, span) => JSON.stringify([spotOf(line, span), opened.options]);
const leftoverKey = (line, span) => placeOf(line, span) + settingsKey();

/**
 * What a pick holds. `text` is shown; the server adds `word`, its dictionary form, and `written`,
 * how `place` writes that form. With `takesCapital`, a dictionary form is written so at once.
 */
export const choiceOf = (line, span, text, takesCapital = false) => ({ text, place: placeOf(line, span), takesCapital });

/** A word without what its place gave it, or null. */
export async function dictionaryForm(line, word) {
  const picks = [{ ...spotOf(line, word), text: word.text, word: word.choice?.word }];
  return (await post("picks", { ...settings(), picks }))?.picks[0].word;
}

/** What the server must still be asked, each with what to do with the answer. */
function* questionsOf(draft) {
  for (const line of draft.lines) {
    for (const piece of line.pieces) {
      const { choice } = piece;
      if (piece.isUnwritten) {
        const key = leftoverKey(line, piece);
        yield [spotOf(line, piece), ({ output }) => leftovers.set(key, output)];
      }
      if (!choice || Math.max(piece.typed.length, choice.text.length) > model.limits.short) continue;
      const place = placeOf(line, piece);
      if (choice.word === undefined) {
        const learn = ({ word, output }) =>
          Object.assign(choice, { word, written: output, text: choice.takesCapital && choice.text === word ? output : choice.text });
        yield [{ ...JSON.parse(choice.place)[0], text: choice.text }, learn];
      } else if (choice.place !== place) {
        // The user's own capitals and accents hold for as long as the place asks for nothing new.
        const move = ({ output }) => Object.assign(choice, { place, written: output, text: output === choice.written ? choice.text : output });
        yield [{ ...spotOf(line, piece), word: choice.word }, move];
      }
    }
  }
}

/** The draft with each pick written for its place, or null. If the page changes meanwhile, it is not current. */
export async function finished(quick) {
  for (let draft = quick; ; draft = await quickDraft(draft.page)) {
    if (!draft || !isCurrent(draft)) return draft;
    const questions = [];
    for (const question of questionsOf(draft)) if (questions.push(question) === model.limits.picks) break;
    if (!questions.length) return draft;
    const query = { ...settings(), picks: questions.map(([pick]) => pick) };
    const answer = await inOrder(() => post("picks", query));
    if (!answer) return null;
    questions.forEach(([, take], at) => take(answer.picks[at]));
    saveSoon();
    if (!isCurrent(draft)) return draft;
  }
}

/** The finished draft of the page as it is when this returns, or null. */
export async function finalDraft(page) {
  const draft = await finished(await quickDraft(page));
  return draft && !isCurrent(draft) ? finalDraft(page) : draft;
}

/** The final draft of each page of the open text, or null. */
export async function allDrafts() {
  const drafts = [];
  for (const page of opened.pages) {
    if (isTooLong(page)) report(`page ${drafts.length + 1} is too long; cut it into pages in Convert`);
    if (!(drafts[drafts.length] = await finalDraft(page))) return null;
  }
  return drafts;
}
