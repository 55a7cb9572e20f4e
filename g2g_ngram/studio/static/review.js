// The review view: one doubtful word after another, each accepted, picked or retyped.

import { model, queue } from "./api.js";
import { byId, element, note, onSubmit } from "./dom.js";
import { downloadPairs, downloadText } from "./downloads.js";
import { allDrafts, finalDraft, isDoubtful, wordsOf } from "./draft.js";
import { drawPiece, stepOf } from "./output.js";
import { pick, retype, rivalName, rivalShare, rivalsOf } from "./rivals.js";
import { announce } from "./status.js";
import { opened, saveSoon } from "./texts.js";

const PIECES_AROUND = 40;
const [card, list, form, level] = ["review-card", "rivals", "retype", "review-level"].map(byId);
const field = form.elements.text;
let reviewed = null;
let drafts = [];
/** The words to stop at, decided ones too, as { draft, line, word }. */
let stops = [];
let here = null;
let rivals = [];
let marked = 0;
let undos = [];
let isStale = false;

const least = () => opened.reviewBelow ?? model.doubtful;
const isOpen = ({ word }) => isDoubtful(word, least());
const order = (one, other) => opened.pages.indexOf(one.draft.page) - opened.pages.indexOf(other.draft.page) || one.word.start - other.word.start;
const nextOpen = (from) => stops.find((stop) => isOpen(stop) && from && order(stop, from) > 0) ?? stops.find(isOpen) ?? null;

/** Keys may come faster than answers. Each waits its turn, so that it acts on the word it was meant for. */
const inOrder = queue();

export const refresh = () =>
  inOrder(async () => {
    if (reviewed !== opened) [reviewed, here, undos] = [opened, null, []];
    undos = undos.filter(({ stop }) => opened.pages.includes(stop.draft.page) && stop.draft.text === stop.draft.page.text);
    level.value = least() === model.doubtful ? "" : least();
    const isListed = listStops(await allDrafts());
    const isElsewhere = here?.draft.page !== opened.pages[opened.pageNumber];
    const onPage = stops.find((stop) => isOpen(stop) && stop.draft.page === opened.pages[opened.pageNumber]);
    if (isListed) await show((!isElsewhere && stopAt(here)) || onPage || nextOpen());
    if (!byId("review-view").contains(document.activeElement) && !document.activeElement.matches("#shelf :is(select, #options *)")) focusCard();
  });

const stopAt = (old) => stops.find((stop) => order(stop, old) === 0);
/** A quick typist starts on the next word before it is drawn. */
const isRetyping = () => document.activeElement === field;
const focusCard = () => (here ? list : byId("review-done")).focus({ preventScroll: true });

function listStops(found) {
  isStale = !found;
  byId("review-view").classList.toggle("stale", isStale);
  if (!found) return false;
  drafts = found;
  stops = drafts.flatMap((draft) =>
    draft.lines.flatMap((line) => wordsOf(line).filter((word) => word.choice || isOpen({ word })).map((word) => ({ draft, line, word }))),
  );
  return true;
}

async function show(stop) {
  const hadFocus = card.contains(document.activeElement) || document.activeElement === document.body;
  const left = stops.filter(isOpen).length;
  here = stop;
  Object.assign(byId("review-progress"), { max: stops.length || 1, value: stops.length ? stops.length - left : 1 });
  byId("review-count").textContent = `${stops.length - left} decided, ${left} to go`;
  byId("review-undo").disabled = !undos.length;
  byId("review-back").hidden = !stops.length;
  byId("review-done").hidden = Boolean(stop);
  card.hidden = !stop;
  if (stop) await drawStop(stop);
  if (hadFocus && !(stop && isRetyping())) focusCard();
}

async function drawStop(stop) {
  const { draft, line, word } = stop;
  const pageNumber = opened.pages.indexOf(draft.page);
  if (pageNumber !== opened.pageNumber) {
    opened.pageNumber = byId("pages").selectedIndex = pageNumber;
    saveSoon();
  }
  const page = opened.pages.length > 1 ? `page ${pageNumber + 1}, ` : "";
  const state = word.choice ? "decided" : "not decided";
  byId("review-place").textContent = `${page}line ${draft.lines.indexOf(line) + 1} · ${state}`;
  drawContext(stop);
  if (!isRetyping()) field.value = word.text;
  list.ariaLabel = `Words for ${word.typed}`;
  list.ariaBusy = true;
  const found = await rivalsOf(line, word);
  // Without an answer, the word can still be accepted or retyped.
  rivals = found ? [found.current, ...found.rivals.filter((rival) => rival !== found.current)] : [word];
  const option = (rival, at) =>
    element(
      "div",
      { id: `rival-${at}`, role: "option", onclick: ({ detail }) => detail > 1 || inOrder(() => choose(at)) },
      element("kbd", {}, at + 1),
      element("span", {}, rivalName(rival, word)),
      element("span", {}, rivalShare(rival)),
      note(rival.kind ?? ""),
    );
  list.replaceChildren(...rivals.map(option));
  list.ariaBusy = false;
  markRival(0);
  // Asked for now, the next word's rivals are there when it comes up.
  const next = nextOpen(stop);
  if (found && next) rivalsOf(next.line, next.word);
}

/** Any word of the line can be clicked, as the model may be sure of a wrong one. */
function drawContext({ draft, line, word }) {
  const at = line.pieces.indexOf(word);
  const pieces = line.pieces.slice(Math.max(at - PIECES_AROUND, 0), at + PIECES_AROUND);
  const [head, tail] = [pieces[0] === line.pieces[0] ? "" : "… ", pieces.at(-1) === line.pieces.at(-1) ? "" : " …"];
  const drawn = pieces.map((piece) => {
    const node = drawPiece(piece);
    if (piece === word) node.classList.add("opened");
    if (piece.language) node.addEventListener("click", () => inOrder(() => show({ draft, line, word: piece })));
    return node;
  });
  byId("review-output").replaceChildren(head, ...drawn, tail);
  byId("review-typed").replaceChildren(head, ...pieces.map((piece) => (piece === word ? element("mark", {}, piece.typed) : piece.typed)), tail);
}

function markRival(at) {
  marked = Math.max(0, Math.min(at, rivals.length - 1));
  [...list.children].forEach((option, place) => (option.ariaSelected = place === marked));
  list.setAttribute("aria-activedescendant", `rival-${marked}`);
}

async function redraft(page) {
  const draft = await finalDraft(page);
  return listStops(draft && drafts.map((old) => (old.page === page ? draft : old)));
}

async function decide(makePick) {
  const stop = here;
  if (!stop || isStale || stop.draft.text !== stop.draft.page.text) return;
  undos.push({ stop, undo: makePick(stop) });
  if (await redraft(stop.draft.page)) await show(nextOpen(stop));
}

const choose = (at) => rivals[at] && decide(({ draft, line }) => pick(draft.page, line, rivals[at]));

async function undo() {
  if (isStale) return;
  const last = undos.pop();
  if (!last) return announce("There is no decision to undo.");
  last.undo();
  if (await redraft(last.stop.draft.page)) await show(stopAt(last.stop) ?? nextOpen());
}

/** To the stop before or after; or with `anyWord`, to the neighbouring word. */
function move(step, anyWord) {
  const all = anyWord && here ? here.draft.lines.flatMap((line) => wordsOf(line).map((word) => ({ draft: here.draft, line, word }))) : stops;
  const goal = step > 0 ? all.find((stop) => here && order(stop, here) > 0) : all.findLast((stop) => !here || order(stop, here) < 0);
  return goal ? show(goal) : announce(step > 0 ? "This is the last word." : "This is the first word.");
}

function actionOf({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey) return code === "KeyZ" && !shiftKey && undo;
  if (altKey) return null;
  if (stepOf(key)) return () => move(stepOf(key), shiftKey);
  if (/^[1-9]$/.test(key)) return () => choose(key - 1);
  const accept = () => choose(marked);
  return { Enter: accept, " ": accept, Backspace: undo, ArrowDown: () => markRival(marked + 1), ArrowUp: () => markRival(marked - 1) }[key];
}

for (const node of [list, byId("review-done")]) {
  node.addEventListener("keydown", (event) => {
    if (event.target !== node) return;
    const action = actionOf(event);
    if (action) {
      event.preventDefault();
      // A key that is held down would decide words unseen.
      if (!event.repeat || event.key.startsWith("Arrow")) inOrder(action);
    } else if (here && !event.ctrlKey && !event.metaKey && /^(\p{L}|Dead|Process)$/u.test(event.key)) {
      // The key itself then lands in the field.
      field.focus();
      field.select();
    }
  });
}

field.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  field.value = here.word.text;
  list.focus();
});
onSubmit(form, ({ text }) => {
  list.focus();
  inOrder(() => decide(({ draft, line, word }) => retype(draft.page, line, word, text)));
});
level.addEventListener("change", () => {
  opened.reviewBelow = Number(level.value) || undefined;
  saveSoon();
  here = null;
  refresh();
});
const buttons = { accept: () => choose(marked), previous: () => move(-1), skip: () => move(1), back: () => move(-1), undo };
for (const [name, action] of Object.entries(buttons)) byId(`review-${name}`).addEventListener("click", () => inOrder(action));
byId("download-text").addEventListener("click", () => inOrder(() => downloadText(least())));
byId("download-pairs").addEventListener("click", () => inOrder(() => downloadPairs(least(), byId("only-decided").checked)));
