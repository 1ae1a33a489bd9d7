// The server makes every page. This keeps what is typed, guards forms, and watches progress.

import { Refusal, afterSaving, all, one, save, saved, send } from "./saving.js";
import { offerBulkActions, offerTools, tickAll, tickRanges } from "./ticking.js";
import { acceptCase, acceptFiles, copying } from "./uploading.js";

const POLL_MILLISECONDS = 250;
const DOUBLE_CLICK_MILLISECONDS = 2000;

// A stored report is no part of the app, whatever its markup says.
const own = (selector) => all(selector).filter((element) => !element.closest(".sheet"));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) afterSaving(event, () => link.click());
});

let lastSent = {};
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (afterSaving(event, () => setTimeout(() => form.requestSubmit(event.submitter)))) return;
  const isRepeat = lastSent.form === form && event.timeStamp - lastSent.time < DOUBLE_CLICK_MILLISECONDS;
  if (isRepeat || (form.dataset.confirm && !confirm(form.dataset.confirm))) return event.preventDefault();
  lastSent = { form, time: event.timeStamp };
  if (!form.dataset.then) return;
  event.preventDefault(); // a refusal must not lose a pasted text
  if (await save(form.action, new FormData(form), one("button", form))) location.replace(form.dataset.then);
  else lastSent = {};
});

// Back may bring a page from memory, and the case may have changed since.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const isBusy = () => copying || one("#paste:not([hidden]), .ticked.active");

async function watch(panel) {
  const [stage, bar] = [one("#stage"), one("progress")];
  try {
    const progress = await (await send(panel.dataset.watch)).json();
    if (progress.state !== "running" && !isBusy()) return saved().then(() => location.reload());
    const text = progress.state === "running" ? progress.stage : "Ready. The list follows once you have finished here.";
    if (stage.textContent !== text) stage.textContent = text;
    if (progress.share) bar.value = progress.share;
    else bar.removeAttribute("value");
    setTimeout(watch, POLL_MILLISECONDS, panel);
  } catch (error) {
    const note = Object.assign(document.createElement("p"), { className: "alert" });
    note.setAttribute("role", "alert");
    note.textContent = error instanceof Refusal ? error.message : `This job is lost. ${error.message}`;
    panel.replaceWith(note);
  }
}

function saveAsTyped(field) {
  field.addEventListener("input", () => {
    save(field.dataset.save, { key: field.dataset.key ?? "", [field.name]: field.value }, field);
  });
}

function keepDraft(form) {
  form.addEventListener("input", ({ target }) => save(form.dataset.draft, new FormData(form), target));
  // Enter would press the first button, which may be the one that accepts an omission.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input") || event.defaultPrevented) return;
    event.preventDefault();
    form.requestSubmit(one(".primary", form));
  });
}

function disclose(button) {
  const part = document.getElementById(button.getAttribute("aria-controls"));
  button.addEventListener("click", () => {
    part.hidden = !part.hidden;
    button.setAttribute("aria-expanded", !part.hidden);
    one("input", part).focus();
  });
}

// Not every browser prints what is folded.
addEventListener("beforeprint", () => all(".sheet details").forEach((part) => (part.open = true)));

own("[data-tick-all]").forEach(tickAll);
own("table.texts, .ticks").forEach(tickRanges);
own("#ticked").forEach(offerBulkActions);
own(".ticks").forEach(offerTools);
own("[data-save]").forEach(saveAsTyped);
own("[data-draft]").forEach(keepDraft);
own("button[aria-controls]").forEach(disclose);
own("[data-print]").forEach((button) => button.addEventListener("click", () => print()));
own("#drop").forEach(acceptFiles);
own("[data-import]").forEach(acceptCase);
own("[data-watch]").forEach(watch);
