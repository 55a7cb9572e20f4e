// The convert view: output as you type, with each word a button.

import { model, newestOnly, report } from "./api.js";
import { byId, element } from "./dom.js";
import { edits } from "./edits.js";
import { followText, pickAt, setPick } from "./picks.js";
import { hideTrace, showTrace } from "./trace.js";

const convert = newestOnly("convert");
const [input, output, literal] = ["text", "output", "literal"].map(byId);
const places = new WeakMap();
let shown = { text: "", lines: [] };
let openedAt = null;

const words = () => [...output.querySelectorAll(".word")];

export async function refresh() {
  const text = input.value;
  const answer = await convert({ text, literal: literal.checked, edits });
  if (!answer) return;
  followText(text);
  shown = { text, lines: answer.lines };
  draw();
  const opened = output.querySelector(".opened");
  if (!opened) return close();
  await open(opened);
  // The button that made an edit is gone once the trace is drawn again.
  if (document.activeElement === document.body) opened.focus({ preventScroll: true });
}

function draw() {
  const typedLines = shown.text.split("\n");
  let offset = 0;
  const lines = shown.lines.map((line, number) => {
    const drawn = drawLine(line, typedLines[number], offset);
    offset += [...typedLines[number]].length + 1;
    return drawn;
  });
  output.replaceChildren(...lines);
  (output.querySelector(".opened") ?? output.querySelector(".word"))?.setAttribute("tabindex", 0);
}

function drawLine({ output: converted, tokens }, text, offset) {
  const line = element("p");
  let end = 0;
  for (const token of tokens) {
    const start = converted.indexOf(token.output, end);
    const isWord = token.language !== "other" || /\p{L}/u.test(token.typed);
    line.append(converted.slice(end, start), isWord ? drawWord(token, text, offset) : token.output);
    end = start + token.output.length;
  }
  line.append(converted.slice(end));
  return line;
}

function drawWord(token, text, offset) {
  const [start, end] = [offset + token.start, offset + token.end];
  const pick = pickAt(start, end);
  const word = element("span", { class: "word", role: "button", tabindex: -1, title: token.typed }, pick ?? token.output);
  word.classList.toggle("picked", Boolean(pick));
  word.classList.toggle("doubtful", !pick && token.confidence < model.doubtful);
  word.classList.toggle("foreign", token.language === "foreign");
  // An edit may have joined the opened word to the one before it.
  word.classList.toggle("opened", openedAt !== null && start <= openedAt && openedAt < end);
  places.set(word, { text, at: token.start, start, end, chosen: token.output });
  return word;
}

function open(word) {
  const { text, at, start, end, chosen } = places.get(word);
  openedAt = start;
  for (const other of words()) other.classList.toggle("opened", other === word);
  return showTrace({ text, at, literal: literal.checked }, word.textContent, (reading) => {
    setPick(start, end, reading === chosen ? undefined : reading);
    draw();
  });
}

function close() {
  openedAt = null;
  output.querySelector(".opened")?.classList.remove("opened");
  hideTrace();
}

function focusWord(word) {
  for (const other of words()) other.tabIndex = other === word ? 0 : -1;
  word.focus();
}

output.addEventListener("click", ({ target }) => {
  if (!places.has(target)) return;
  focusWord(target);
  open(target);
});

output.addEventListener("keydown", (event) => {
  const all = words();
  const here = all.indexOf(event.target);
  const right = model.directions.standard === "rtl" ? -1 : 1;
  const moves = { ArrowRight: here + right, ArrowLeft: here - right, Home: 0, End: all.length - 1 };
  if (event.key in moves) focusWord(all[moves[event.key]] ?? event.target);
  else if (event.key === "Enter" || event.key === " ") open(event.target);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
});

byId("copy").addEventListener("click", () => {
  const text = [...output.children].map((line) => line.textContent).join("\n");
  if (navigator.clipboard) navigator.clipboard.writeText(text);
  else report("The browser allows no copying at this address; select the text instead.");
});

input.value ||= model.sample;
input.addEventListener("input", () => {
  close();
  refresh();
});
for (const option of [literal, byId("wide")]) option.addEventListener("change", refresh);
