// Sends what is typed to the server, and says beside a field when that fails.

export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export const STOPPED = "stylome was stopped. Start it again, and use the page that it opens.";

export class Refusal extends Error {}

/** Returns the response, or throws an error whose message is for the user. */
export async function send(url, options = {}) {
  const response = await fetch(url, { ...options, headers: { Accept: "text/plain" } }).catch(() => null);
  // A new start has a new secret, and so refuses this page.
  if (!response || response.status === 403) throw new Error(STOPPED);
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

let faults = 0;

/** Shows a message after a control, or takes it away if the message is empty. */
export function showFault(control, message) {
  document.getElementById(control.dataset.fault)?.remove();
  control.removeAttribute("aria-invalid");
  if (!message) return;
  const note = Object.assign(document.createElement("span"), { className: "fault", textContent: message });
  note.id = control.dataset.fault = `fault-${faults++}`;
  note.setAttribute("role", "alert");
  if (control.matches(".field")) {
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-errormessage", note.id);
  }
  (control.closest("label") ?? control).after(note);
}

// Saves go one after another, so that the last thing typed is the last to arrive.
let saving = Promise.resolve();
let unsaved = 0;

export const saved = () => saving;

/** Posts the fields, and resolves to whether they were saved. */
export function save(url, fields, control) {
  const body = new URLSearchParams(fields);
  unsaved++;
  saving = saving
    .then(() => send(url, { method: "POST", body }))
    .then(() => "", (error) => `Not saved. ${error.message}`)
    .then((message) => (unsaved--, showFault(control, message), !message));
  return saving;
}

/** Holds an event back until all is saved, and returns whether it did. */
export function afterSaving(event, proceed) {
  if (!unsaved) return false;
  event.preventDefault();
  saving.then(proceed);
  return true;
}

addEventListener("beforeunload", (event) => one("[aria-invalid]") && event.preventDefault());
