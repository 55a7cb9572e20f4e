// Draws lines of a draft, touching only the words that differ from those on the page.

import { model } from "./api.js";
import { element } from "./dom.js";
import { isDoubtful } from "./draft.js";

const looks = new WeakMap();

function classOf(word) {
  const mark = word.choice ? (word.text === word.own ? " accepted" : " picked") : isDoubtful(word) ? " doubtful" : "";
  return `word${mark}${word.language === "foreign" && !word.choice ? " foreign" : ""}`;
}

const lookOf = (piece) => (piece.language ? `${classOf(piece)}\n${piece.typed}\n${piece.text}` : piece.text);

export function drawPiece(piece) {
  if (!piece.language) return new Text(piece.text);
  const word = element("span", { class: classOf(piece), role: "button", tabindex: -1, title: piece.typed }, piece.text);
  const state = ["doubtful", "picked", "accepted"].find((name) => word.classList.contains(name));
  if (state) word.ariaDescription = `${state}, typed ${piece.typed}`;
  return word;
}

/** Makes the children those for `items`, keeping the nodes at both ends that look right already. */
function patch(parent, items, wanted, make, mend) {
  const nodes = [...parent.childNodes];
  const shortest = Math.min(nodes.length, items.length);
  let [head, tail] = [0, 0];
  while (head < shortest && looks.get(nodes[head]) === wanted[head]) head++;
  while (head + tail < shortest && looks.get(nodes.at(-1 - tail)) === wanted.at(-1 - tail)) tail++;
  const fresh = new DocumentFragment();
  for (let at = head; at < Math.max(nodes.length, items.length) - tail; at++) {
    const old = at < nodes.length - tail ? nodes[at] : null;
    if (at >= items.length - tail) old.remove();
    else if (!old || looks.get(old) !== wanted[at]) {
      const node = old && mend ? old : make(items[at]);
      mend?.(node, at);
      looks.set(node, wanted[at]);
      if (!old) fresh.append(node);
      else if (node !== old) old.replaceWith(node);
    }
  }
  parent.insertBefore(fresh, tail ? nodes.at(-tail) : null);
}

/** A line is a div: paragraphs would be copied with an empty line between them. */
export function drawLines(parent, lines) {
  const wanted = lines.map((line) => line.pieces.map(lookOf));
  const mend = (node, at) => {
    if (wanted[at].length) patch(node, lines[at].pieces, wanted[at], drawPiece);
    else node.replaceChildren(element("br"));
  };
  patch(parent, lines, wanted.map((line) => line.join("\0")), () => element("div"), mend);
}

const indexOf = (node) => Array.prototype.indexOf.call(node.parentNode.childNodes, node);

/** The line and the word that a node of `drawLines` shows. */
export function wordAt(lines, node) {
  const line = lines[indexOf(node.parentNode)];
  return { line, word: line.pieces[indexOf(node)] };
}

/** The node of the last word that starts at or before an offset in its line, or else of the line. */
export function nodeAt(parent, lines, offset) {
  const number = lines.findLastIndex((line) => line.start <= offset);
  const at = lines[number].pieces.findLastIndex((piece) => piece.language && piece.start <= offset);
  return parent.children[number].childNodes[at] ?? parent.children[number];
}

/** -1 or 1 for an arrow key that goes back or on in the standard script, and else 0. */
export const stepOf = (key) => ({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0) * (model.directions.standard === "rtl" ? -1 : 1);
