// Readings that the user picked by hand. Each stays with its word while the text around it changes.

let text = "";
let picks = [];

export const pickAt = (start, end) => picks.find((pick) => pick.start === start && pick.end === end)?.reading;

/** Offsets are in the whole text. No `reading` goes back to the model's own choice. */
export function setPick(start, end, reading) {
  picks = picks.filter((pick) => pick.start !== start);
  if (reading) picks.push({ start, end, reading });
}

export function followText(changed) {
  const [old, now] = [[...text], [...changed]];
  const shortest = Math.min(old.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && old[head] === now[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const shift = now.length - old.length;
  picks = picks.flatMap((pick) => {
    if (pick.end <= head) return [pick];
    return pick.start >= old.length - tail ? [{ ...pick, start: pick.start + shift, end: pick.end + shift }] : [];
  });
  text = changed;
}
