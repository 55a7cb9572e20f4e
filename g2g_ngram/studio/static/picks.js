// Keeps picks on their words while a text is edited, and through undo and redo.
//
// A page is { text, picks }. A pick is { start, end, typed, choice }, in UTF-16 units; `choice` is
// what was picked, and tells one pick from another. A change is { from, to, inserted }, with the
// picks that it brings back in `restored`, and in `placed` the exact spans for those that it touches.

const histories = new WeakMap();
let lifted = null;

/** A pick whose word is being edited waits, in case the word comes back. */
export const isIntact = (pick, text) => text.slice(pick.start, pick.end).toLowerCase() === pick.typed.toLowerCase();
export const overlaps = (one, other) => one.start < other.end && other.start < one.end;
export const moved = (pick, by) => ({ ...pick, start: pick.start + by, end: pick.end + by });
const edited = (text, { from, to, inserted }) => text.slice(0, from) + inserted + text.slice(to);

export const withPicks = (picks, added) =>
  [...picks.filter((old) => !added.some((pick) => overlaps(old, pick))), ...added].sort((a, b) => a.start - b.start);

/** Makes `text` the page's text. `caret` and `inputType` are those after the browser's own edit. */
export function follow(page, text, caret, inputType = "") {
  if (text === page.text) return;
  if (!histories.has(page)) histories.set(page, { undo: [], redo: [] });
  const { undo, redo } = histories.get(page);
  if (inputType === "historyUndo" && retrace(page, text, undo, redo)) return;
  if (inputType === "historyRedo" && retrace(page, text, redo, undo)) return;
  const change = changeBetween(page.text, text, caret);
  if (/^insertFrom(Paste|Drop)/.test(inputType) && lifted?.inserted === change.inserted) {
    const whole = lifted.restored.filter(({ start, end }) => start >= lifted.from && end <= lifted.from + lifted.inserted.length);
    change.restored = whole.map((pick) => ({ ...moved(pick, change.from - lifted.from), choice: { ...pick.choice } }));
  }
  undo.push(apply(page, change));
  redo.length = 0;
  if (/^deleteBy(Cut|Drag)/.test(inputType)) lifted = undo.at(-1);
}

/** Comparing texts cannot tell which of two like words is new. The caret can: it ends what was put in. */
function changeBetween(old, now, caret) {
  const shortest = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  const growTail = (most) => {
    while (tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  };
  growTail(Math.min(shortest, now.length - caret));
  while (head + tail < shortest && old[head] === now[head]) head++;
  growTail(shortest - head);
  return { from: head, to: old.length - tail, inserted: now.slice(head, now.length - tail), restored: [], placed: [] };
}

/** The browser undoes several of our changes at once, and says only what text that gave. */
function retrace(page, text, changes, opposites) {
  let reached = page.text;
  const last = changes.findLastIndex((change) => (reached = edited(reached, change)) === text);
  if (last < 0) return false;
  while (changes.length > last) opposites.push(apply(page, changes.pop()));
  return true;
}

/** Where a change leaves a pick, if anywhere. What is typed at the edge of an unfinished word joins it. */
function carried(pick, text, { from, to, inserted }) {
  const shift = inserted.length - (to - from);
  const isMending = from === to && (from === pick.start || from === pick.end) && !isIntact(pick, text);
  if (!isMending && pick.end <= from) return pick;
  if (!isMending && pick.start >= to) return moved(pick, shift);
  const isWithin = pick.start <= from && to <= pick.end && to - from < pick.end - pick.start;
  return isWithin ? { ...pick, end: pick.end + shift } : null;
}

/** Gives the change that takes this one back. */
function apply(page, change) {
  const { from, to, inserted, restored, placed } = change;
  const { text, picks } = page;
  const kept = picks.flatMap((pick) => placed.find(({ choice }) => choice === pick.choice) ?? carried(pick, text, change) ?? []);
  page.text = edited(text, change);
  page.picks = withPicks(kept, restored);
  const left = new Set(page.picks.map(({ choice }) => choice));
  return {
    from,
    to: from + inserted.length,
    inserted: text.slice(from, to),
    restored: picks.filter(({ choice }) => !left.has(choice)),
    placed: picks.filter(({ start, end }) => start <= to && from <= end),
  };
}
