// The user's words and rules. They live in the browser, and outlast a reload and a retraining.

import { inTurn, model, post } from "./api.js";
import { counted, report } from "./status.js";
import { keyFor, keysFrom, read, write } from "./storage.js";

const KEY = keyFor("edits");
const KINDS = ["words", "rules"];
const byKind = (make) => Object.fromEntries(KINDS.map((kind) => [kind, make(kind)]));
const storedAt = (key) => byKind((kind) => [read(key)?.[kind] ?? []].flat());
export const nameOf = (edit) => JSON.stringify(edit);

/** Every stored edit as { edit, problem }. One that the model cannot use is kept, but not sent. */
export let listed = byKind(() => []);
/** Those in force. */
export let edits = byKind(() => []);
/** Removed or replaced since the page was opened, as { edit, place }. */
export const removed = byKind(() => []);

async function judge(asked) {
  const verdicts = byKind(() => []);
  const most = model.limits.edits;
  // Two tabs, or two older models, may together have stored more than one request takes.
  for (let at = 0; KINDS.some((kind) => at < asked[kind].length); at += most) {
    const answer = await post("check-edits", { edits: byKind((kind) => asked[kind].slice(at, at + most)) });
    if (!answer) return null;
    for (const kind of KINDS) verdicts[kind].push(...answer[kind]);
  }
  return verdicts;
}

export const checkEdits = inTurn(async () => {
  const stored = storedAt(KEY);
  const verdicts = await judge(stored);
  if (!verdicts) return;
  listed = byKind((kind) => {
    const latest = new Map(verdicts[kind].map(({ key }, place) => [key, place]));
    let room = model.limits.edits;
    const problemAt = ({ key, problem }, place) =>
      problem || (latest.get(key) !== place ? "a later edit replaces it" : room-- > 0 ? "" : tooMany(kind));
    return verdicts[kind].map((verdict, place) => ({ edit: stored[kind][place], problem: problemAt(verdict, place) }));
  });
  edits = byKind((kind) => listed[kind].filter(({ problem }) => !problem).map(({ edit }) => edit));
  dispatchEvent(new Event("edited"));
});

const tooMany = (kind) => `the page holds ${counted(model.limits.edits, kind.slice(0, -1))}; download them, and give the file to g2g studio`;

/** Starts from what is stored now, which another tab may have changed. */
function store(kind, dropped, added, place = Infinity) {
  const stored = storedAt(KEY);
  const names = new Set(dropped.map(nameOf));
  removed[kind] = removed[kind].filter(({ edit }) => nameOf(edit) !== nameOf(added));
  stored[kind].forEach((edit, at) => {
    if (names.has(nameOf(edit)) && nameOf(edit) !== nameOf(added)) removed[kind].push({ edit, place: at });
  });
  const kept = stored[kind].filter((edit) => !names.has(nameOf(edit)));
  write(KEY, { ...stored, [kind]: added ? kept.toSpliced(place, 0, added) : kept });
  return checkEdits();
}

/** Adds an edit if the model accepts it, in place of any that the model takes for the same. */
export async function addEdit(kind, edit, place) {
  const old = storedAt(KEY)[kind];
  const verdicts = (await judge({ ...byKind(() => []), [kind]: [...old, edit] }))?.[kind];
  if (!verdicts) return false;
  const { key, problem } = verdicts.pop();
  const same = old.filter((_, at) => verdicts[at].key === key);
  const refusal = problem || (old.length - same.length >= model.limits.edits ? tooMany(kind) : "");
  if (refusal) report(refusal);
  else await store(kind, [...same, edit], edit, place);
  return !refusal;
}

export const removeEdit = (kind, edit) => store(kind, [edit]);

/** Edits were once stored apart for each alphabet, under this key with the letters after it. */
function gatherOlderEdits() {
  const older = keysFrom(`${KEY}, `);
  if (!older.length) return;
  const distinct = (all) => [...new Map(all.map((edit) => [nameOf(edit), edit])).values()];
  const gathered = byKind((kind) => distinct([...older, KEY].flatMap((key) => storedAt(key)[kind])));
  if (write(KEY, gathered)) for (const key of older) write(key, null);
}

gatherOlderEdits();
addEventListener("storage", ({ key }) => (key === KEY || key === null) && checkEdits());
await checkEdits();
