// The user's texts, as they are stored. A text is { name, options, newline, pages, pageNumber }.
//
// Each tab has one open. If another tab writes to that one, this tab keeps its own version as a
// text of its own, so neither overwrites the other.

import { model } from "./api.js";
import { moved, overlaps, withPicks } from "./picks.js";
import { attempt, hasUnsaved, keyFor, keysFrom, read, readText, write } from "./storage.js";

const PREFIX = `${keyFor("text")}; `;
const SAVE_MS = 300;
// A page is cut short of the limit, to leave room for editing.
const PAGE_FILL = 0.75;
const TITLE_LENGTH = 40;
let lastStored = null;
let saveTimer = null;

export let openKey;
export let opened;
export const openPage = () => opened.pages[opened.pageNumber];

const newKey = () => `${PREFIX}${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))}`;
const isText = (text) => Boolean(text?.pages?.[text.pageNumber]?.picks);
const announceChange = () => dispatchEvent(new Event("text-opened"));
export const titleOf = ({ name, pages }) => name || pages[0].text.trim().slice(0, TITLE_LENGTH).split("\n")[0] || "Empty text";

/** As [key, text], the latest first. */
export function storedTexts() {
  const texts = keysFrom(PREFIX).map((key) => [key, read(key)]);
  return texts.filter(([, text]) => isText(text)).sort(([, a], [, b]) => b.savedAt - a.savedAt);
}

function useKey(key) {
  openKey = key;
  lastStored = readText(key);
  attempt(() => sessionStorage.setItem(PREFIX, key));
}

export function save() {
  clearTimeout(saveTimer);
  saveTimer = null;
  if (readText(openKey) !== lastStored) useKey(newKey());
  write(openKey, opened.pages.some((page) => page.text) ? { ...opened, savedAt: Date.now() } : null);
  useKey(openKey);
  dispatchEvent(new Event("text-saved"));
}

/** Storing a long file takes too long to do at every key. */
export function saveSoon() {
  saveTimer ??= setTimeout(save, SAVE_MS);
}

const flush = () => saveTimer === null || save();

export function openText(key, text = read(key)) {
  flush();
  useKey(key);
  opened = isText(text) ? text : textOf("");
  announceChange();
}

function textOf(content, name = "") {
  const pages = cut({ text: content.replace(/\r\n?/g, "\n"), picks: [] });
  return { name, options: opened?.options ?? {}, newline: content.includes("\r\n") ? "\r\n" : "\n", pages, pageNumber: 0 };
}

export function addText(content, name) {
  openText(newKey(), textOf(content, name));
  save();
}

/** Gives a function that brings the text back. */
export function deleteText() {
  flush();
  const [key, text] = [openKey, opened];
  write(key, null);
  openText(...(storedTexts()[0] ?? [newKey()]));
  return () => {
    openText(key, text);
    save();
  };
}

export function turnTo(pageNumber) {
  if (pageNumber === opened.pageNumber) return;
  opened.pageNumber = pageNumber;
  saveSoon();
  announceChange();
}

/** Pages that the server will take. Each ends after a line if it can, and else after a word. */
function cut({ text, picks }) {
  const size = PAGE_FILL * model.limits.text;
  const pages = [];
  for (let start = 0, end = -1; end < text.length; start = end) {
    const room = text.slice(start, start + size);
    const isLast = text.length - start <= (start ? size : model.limits.text);
    end = isLast ? text.length : start + (room.lastIndexOf("\n") + 1 || room.lastIndexOf(" ") + 1 || size);
    const own = picks.filter((pick) => pick.start >= start && pick.end <= end);
    pages.push({ text: text.slice(start, end), picks: own.map((pick) => moved(pick, -start)) });
  }
  return pages;
}

export function cutOpenPage() {
  opened.pages.splice(opened.pageNumber, 1, ...cut(openPage()));
  save();
  announceChange();
}

/** Puts a choice at a span of a page, or with none gives the span back to the model. Gives its undo. */
export function setPick(page, { start, end, typed }, choice) {
  const span = { start, end };
  const replaced = page.picks.filter((pick) => overlaps(pick, span));
  const put = (picks) => {
    if (page.text.slice(start, end) !== typed) return;
    page.picks = withPicks(page.picks.filter((pick) => !overlaps(pick, span)), picks);
    saveSoon();
  };
  put(choice ? [{ start, end, typed, choice }] : []);
  return () => put(replaced);
}

const remembered = attempt(() => sessionStorage.getItem(PREFIX));
if (remembered) openText(remembered);
else openText(...(storedTexts()[0] ?? [newKey(), textOf(model.sample)]));

addEventListener("storage", ({ key }) => {
  if ((key === openKey || key === null) && readText(openKey) !== lastStored) save();
});
document.addEventListener("visibilitychange", flush);
addEventListener("pagehide", flush);
addEventListener("beforeunload", (event) => {
  flush();
  if (hasUnsaved()) event.preventDefault();
});
