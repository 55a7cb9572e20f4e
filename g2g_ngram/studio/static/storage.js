// The browser's storage. What it refuses is held in memory, tried again, and warned of.

import { model } from "./api.js";
import { byId } from "./dom.js";

const unsaved = new Map();

/** Not by the model's letters or fingerprint: the work must outlast retraining. */
export const keyFor = (kind) => `g2g ${kind}: ${model.names.typed}, ${model.names.standard}`;

/** A blocked storage throws at any touch. */
export function attempt(action, otherwise = null) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const readText = (key) => (unsaved.has(key) ? unsaved.get(key) : attempt(() => localStorage.getItem(key)));
export const read = (key) => attempt(() => JSON.parse(readText(key)));

export function keysFrom(prefix) {
  const keys = new Set([...attempt(() => Object.keys(localStorage), []), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix) && readText(key) !== null).sort();
}

/** Null removes the entry. Tells whether everything is now stored. */
export function write(key, value) {
  unsaved.set(key, value === null ? null : JSON.stringify(value));
  // Removals go first, as they make room.
  for (const [name, text] of [...unsaved].sort(([, a], [, b]) => (a !== null) - (b !== null))) {
    attempt(() => {
      if (text === null) localStorage.removeItem(name);
      else localStorage.setItem(name, text);
      unsaved.delete(name);
    });
  }
  byId("unsaved").hidden = !hasUnsaved();
  return !hasUnsaved();
}

export const hasUnsaved = () => [...unsaved.values()].some((text) => text !== null);
