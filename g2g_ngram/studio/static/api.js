// Talks to the server, and shows what it refuses.

import { byId } from "./dom.js";

export function report(message) {
  byId("problem").textContent = message;
}

/** The answer, or null once the reason for its absence is on the page. */
export async function request(route, options = {}) {
  try {
    const response = await fetch(`api/${route}`, options);
    const answer = await response.json();
    if (response.ok) return answer;
    report(answer.error);
  } catch (error) {
    if (error.name !== "AbortError") report("The studio does not answer. Is g2g studio still running?");
  }
  return null;
}

export const post = (route, query, signal) =>
  request(route, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(query),
    signal,
  });

/** Posts to one route. A new question cancels the last, so a late answer is never drawn. */
export function newestOnly(route) {
  let pending;
  return (query) => {
    pending?.abort();
    pending = new AbortController();
    return post(route, query, pending.signal);
  };
}

export const model = await request("model");
