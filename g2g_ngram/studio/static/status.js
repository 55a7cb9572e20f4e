// Tells the user what went wrong, what is under way, and what has just been done.

import { byId } from "./dom.js";

const NOTICE_MS = 5000;
let waitingFor = 0;
let noticeTimer;

/** The server words a cause for a terminal; here it is a sentence. */
export function asSentence(cause) {
  const text = cause.replace(/`([^`]*)`/g, "“$1”").replace(/^\p{Ll}+ /u, (word) => word[0].toUpperCase() + word.slice(1));
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

export function report(message) {
  byId("problem").textContent = message && asSentence(message);
}

export function announce(message) {
  byId("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("notice").replaceChildren(), NOTICE_MS);
}

/** The style sheet holds the sign back, so that only a slow answer shows it. */
export async function whileWaiting(promise) {
  waitingFor++;
  byId("busy").hidden = false;
  try {
    return await promise;
  } finally {
    byId("busy").hidden = !--waitingFor;
  }
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
