// The user's words and rules. They live in the browser, and outlast a reload.

import { model, post } from "./api.js";

const STORAGE_KEY = `g2g edits: ${model.names.typed}, ${model.names.standard}, ${model.letters}`;
const stored = () => JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? { words: [], rules: [] };
const identity = {
  words: (edit) => (edit.typed || edit.word).toLowerCase(),
  rules: (edit) => JSON.stringify([edit.typed, edit.standard, edit.before, edit.after]),
};

export let edits = stored();

function reload() {
  edits = stored();
  dispatchEvent(new Event("edited"));
}

function save(changed) {
  localStorage.setItem(STORAGE_KEY, JSON.stringify(changed));
  reload();
}

const without = (kind, edit) => edits[kind].filter((old) => identity[kind](old) !== identity[kind](edit));

/** Adds or replaces an edit, if the model accepts it. */
export async function addEdit(kind, edit) {
  const added = () => ({ ...edits, [kind]: [...without(kind, edit), edit] });
  const accepted = await post("edits", { edits: added() });
  if (accepted) save(added());
  return Boolean(accepted);
}

export function removeEdit(kind, edit) {
  save({ ...edits, [kind]: without(kind, edit) });
}

// Otherwise two tabs would overwrite each other's edits.
addEventListener("storage", reload);
