// Talks to the server, shows what it refuses, and waits for it while it is away.

import { byId } from "./dom.js";
import { counted, report, whileWaiting } from "./status.js";

const RETRY_MS = 1000;
const UNAVAILABLE = 503;
let isWaiting = false;
let missedAnswer = false;

/** What the server says of its model. It is filled in again if the server comes back with another. */
export const model = {};

async function describedModel() {
  for (;;) {
    const described = await fetch("api/model")
      .then((response) => response.ok && response.json())
      .catch(() => null);
    byId("offline").hidden = Boolean(described);
    if (described) return described;
    await pause();
  }
}

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

/** Sends "reconnected" once the server answers, if a request has failed or the model is another. */
async function reconnect() {
  if (isWaiting) return;
  isWaiting = true;
  if (missedAnswer) await pause();
  const described = await describedModel();
  isWaiting = false;
  const isNew = described.fingerprint !== model.fingerprint;
  Object.assign(model, described);
  if (isNew || missedAnswer) dispatchEvent(new Event("reconnected"));
  missedAnswer = false;
}

/** The answer, or null once the reason for its absence is on the page. */
async function request(route, options) {
  try {
    const response = await whileWaiting(fetch(`api/${route}`, { method: "POST", ...options }));
    const answer = await response.json();
    // A server may have been started with another model between two requests.
    if (response.ok && response.headers.get("Model-Fingerprint") === model.fingerprint) return answer;
    if (!response.ok) report(answer.error);
    if (!response.ok && response.status !== UNAVAILABLE) return null;
  } catch {
    byId("offline").hidden = false;
  }
  missedAnswer = true;
  reconnect();
  return null;
}

// Half of an emoji is no JSON text.
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

export const post = (route, query) =>
  request(route, { headers: { "Content-Type": "application/json" }, body: JSON.stringify(query, wellFormed) });

export async function upload(route, file, encoding) {
  if (file.size > model.limits.bytes) {
    report(`${file.name} is too large; a file may have ${counted(model.limits.bytes / 1e6, "megabyte")}`);
    return null;
  }
  const body = await file.arrayBuffer().catch(() => report(`${file.name} has changed or is gone; choose it again`));
  const query = new URLSearchParams({ name: file.name.slice(-model.limits.short), encoding: encoding.trim() });
  return body ? request(`${route}?${query}`, { body }) : null;
}

/**
 * Runs a task one call at a time; the calls that come meanwhile become one more run.
 * The task is given a function that tells whether such a run is due.
 * Aborting a request instead would leave the server at work on each.
 */
export function inTurn(task) {
  let running = null;
  let isDue = false;
  async function run() {
    try {
      do {
        isDue = false;
        await task(() => isDue);
      } while (isDue);
    } finally {
      running = null;
    }
  }
  return () => {
    isDue = true;
    return (running ??= Promise.resolve().then(run));
  };
}

/** Gives a function that runs each task after those that it was given before. */
export function queue() {
  let last = Promise.resolve();
  return (task) => (last = last.then(task, task));
}

Object.assign(model, await describedModel());
// Whoever has retrained the model comes back from a terminal.
addEventListener("focus", reconnect);
