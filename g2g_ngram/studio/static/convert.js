// The convert view: output as you type, with each word a button.

import { inTurn, model } from "./api.js";
import { byId } from "./dom.js";
import { finalDraft, finished, isCurrent, isDoubtful, isTooLong, outputOf, quickDraft, wordsOf } from "./draft.js";
import { drawLines, nodeAt, stepOf, wordAt } from "./output.js";
import { follow } from "./picks.js";
import { announce, counted, report } from "./status.js";
import { cutOpenPage, opened, openPage, saveSoon } from "./texts.js";
import { hideTrace, showTrace } from "./trace.js";

const PAUSE_MS = 200;
const [input, output] = ["text", "output"].map(byId);
let typedPage = null;
let shown = null;
let isFinal = false;
let openedAt = null;
let pauseTimer;

const isFresh = () => shown?.page === openPage() && isCurrent(shown);

export function refresh() {
  const page = openPage();
  if (page !== typedPage) {
    typedPage = page;
    input.value = page.text;
    byId("copy").textContent = opened.pages.length > 1 ? "Copy page" : "Copy";
    input.setSelectionRange(0, 0);
    input.scrollTop = output.scrollTop = 0;
    close();
  }
  clearTimeout(pauseTimer);
  isFinal = false;
  output.ariaBusy = true;
  output.classList.add("behind");
  return convert();
}

// Writing the picks near the caret for their places waits for a pause, so that it holds up no key.
const convert = inTurn(async (isOutdated) => {
  draw(await quickDraft(openPage()));
  if (!isOutdated() && isFresh()) pauseTimer = setTimeout(finish, document.activeElement === input ? PAUSE_MS : 0);
});

const finish = inTurn(async () => {
  const draft = await finished(shown);
  if (draft && !isCurrent(draft)) return;
  if (draft !== shown) draw(draft);
  if (!isFresh() || !draft) return;
  isFinal = true;
  output.ariaBusy = false;
  if (openedAt !== null) open(nodeAt(output, shown.lines, openedAt));
});

function draw(draft) {
  const page = openPage();
  if (draft && draft.page !== page) return;
  output.classList.toggle("stale", !draft);
  output.classList.toggle("behind", Boolean(draft) && !isCurrent(draft));
  byId("stale").hidden = Boolean(draft);
  byId("copy").disabled = !draft;
  byId("cut-pages").hidden = !isTooLong(page);
  if (!draft) {
    const length = `The text has ${counted([...page.text].length, "character")}, and a page takes ${model.limits.text.toLocaleString("en")}.`;
    byId("stale-reason").textContent = `This output is out of date. ${isTooLong(page) ? length : ""}`;
    return hideTrace();
  }
  const hadFocus = output.contains(document.activeElement);
  shown = draft;
  drawLines(output, draft.lines);
  const doubtful = draft.lines.flatMap(wordsOf).filter((word) => isDoubtful(word)).length;
  byId("to-review").textContent = doubtful ? `Review ${counted(doubtful, "word")}` : "Review";
  const stop = openedAt === null ? output.querySelector("[tabindex='0']") : nodeAt(output, draft.lines, openedAt);
  setTabStop(stop?.matches(".word") ? stop : output.querySelector(".word"));
  if (hadFocus && !output.contains(document.activeElement)) output.querySelector("[tabindex='0']")?.focus();
  showCaret();
}

/** Moves a class to one node, or takes it off. */
function mark(name, node) {
  const old = output.querySelector(`.${name}`);
  if (old === node) return;
  old?.classList.remove(name);
  node?.classList.add(name);
}

/** Scrolls the output alone: `scrollIntoView` would move the page under the typist's hands. */
function showCaret() {
  if (document.activeElement !== input || shown?.text !== input.value) return;
  const node = nodeAt(output, shown.lines, input.selectionDirection === "backward" ? input.selectionStart : input.selectionEnd);
  const [box, frame] = [node.getClientRects()[0], output.getBoundingClientRect()];
  if (!box) return;
  const top = box.top - frame.top;
  if (top < 0 || top + Math.min(box.height, frame.height / 2) > frame.height) output.scrollTop += top - frame.height / 2;
}

function setTabStop(word) {
  const old = output.querySelector("[tabindex='0']");
  if (old === word) return;
  old?.setAttribute("tabindex", -1);
  word?.setAttribute("tabindex", 0);
}

function open(node) {
  if (!node.matches(".word")) return close();
  if (!isFresh()) return;
  const { line, word } = wordAt(shown.lines, node);
  const isNew = openedAt === null || !(word.start <= openedAt && openedAt < word.end);
  openedAt = word.start;
  mark("opened", node);
  const onPick = (span) => {
    openedAt = span.start;
    refresh();
  };
  return showTrace({ page: shown.page, line, word, onPick }).then(() => {
    if (isNew && openedAt === word.start) for (const part of [byId("candidates"), node]) part.scrollIntoView({ block: "nearest" });
    // The button that made an edit is gone once the trace is drawn again.
    if (document.activeElement === document.body) node.focus({ preventScroll: true });
  });
}

function close() {
  openedAt = null;
  mark("opened", null);
  hideTrace();
}

function closeFromPanel() {
  output.querySelector(".opened")?.focus();
  close();
}

function focusWord(word) {
  setTabStop(word);
  word.focus();
}

/** Opens the word at an offset of the open page, once the view has been drawn. */
export async function showWord(offset) {
  await refresh();
  if (!isFresh()) return;
  const node = nodeAt(output, shown.lines, offset);
  input.setSelectionRange(offset, offset);
  // Taking the focus is what scrolls a text area to its caret.
  input.focus();
  if (node.matches(".word")) focusWord(node);
  open(node);
}

output.addEventListener("click", ({ target }) => {
  if (!target.matches(".word") || !getSelection().isCollapsed) return;
  focusWord(target);
  open(target);
});

output.addEventListener("keydown", (event) => {
  if (!event.target.matches(".word") || event.ctrlKey || event.metaKey || event.altKey) return;
  const all = [...output.querySelectorAll(".word")];
  const goal = { Home: 0, End: all.length - 1 }[event.key] ?? (stepOf(event.key) ? all.indexOf(event.target) + stepOf(event.key) : null);
  if (goal !== null) focusWord(all[goal] ?? event.target);
  else if (event.key === "Enter" || event.key === " ") open(event.target);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
});

byId("trace").addEventListener("keydown", ({ key }) => key === "Escape" && closeFromPanel());
byId("close-trace").addEventListener("click", closeFromPanel);
byId("wide").addEventListener("change", finish);
byId("cut-pages").addEventListener("click", cutOpenPage);

byId("copy").addEventListener("click", async () => {
  const draft = await finalDraft(openPage());
  if (!draft) return;
  try {
    await navigator.clipboard.writeText(draft.lines.map(outputOf).join("\n"));
    announce("Copied.");
  } catch {
    getSelection().selectAllChildren(output);
    report("The browser allows no copying by this button. The output is selected: copy it with Ctrl+C or ⌘C");
  }
});

document.addEventListener("copy", (event) => {
  if (event.target === input || !getSelection().containsNode(output, true) || !output.checkVisibility() || (isFinal && isFresh())) return;
  event.preventDefault();
  report("Nothing was copied, as the output is out of date");
});

input.addEventListener("input", ({ inputType }) => {
  follow(typedPage, input.value, input.selectionEnd, inputType);
  saveSoon();
  close();
  refresh();
});
document.addEventListener("selectionchange", showCaret);
