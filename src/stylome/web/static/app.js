// The server makes every page. This sends files, keeps what is typed, and watches progress.
"use strict";

const POLL_MILLISECONDS = 250;
const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

async function send(url, options) {
  try {
    const response = await fetch(url, options);
    one("#offline").hidden = true;
    return response;
  } catch (error) {
    one("#offline").hidden = false;
    throw error;
  }
}

// Saves go one after another, so that the last thing typed is the last to arrive.
let saving = Promise.resolve();
let unsaved = 0;
function save(url, fields) {
  const body = new URLSearchParams(fields);
  unsaved++;
  saving = saving.then(() => send(url, { method: "POST", body })).catch(() => {}).finally(() => unsaved--);
}

function afterSaving(event, proceed) {
  if (!unsaved) return;
  event.preventDefault();
  saving.then(proceed);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) afterSaving(event, () => link.click());
});
document.addEventListener("submit", (event) => {
  const form = event.target;
  afterSaving(event, () => setTimeout(() => form.requestSubmit(event.submitter)));
  if (!event.defaultPrevented && form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
});

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath, await new Promise((done, fail) => entry.file(done, fail))]];
  const reader = entry.createReader();
  const files = [];
  // A folder is listed in batches, and an empty one ends it.
  for (let batch; (batch = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const child of batch) files.push(...(await filesUnder(child)));
  }
  return files;
}

let copying = 0;
async function upload(listing) {
  const status = one("#copying");
  const failed = [];
  copying++;
  const files = await listing.catch((error) => (failed.push(error.message), []));
  for (const [done, [name, file]] of files.entries()) {
    status.textContent = `Adding ${done + 1} of ${files.length}…`;
    const url = `${one("#drop").dataset.upload}?${new URLSearchParams({ name })}`;
    await fetch(url, { method: "PUT", body: file }).catch(() => failed.push(name));
  }
  copying--;
  await saving;
  if (failed.length) {
    status.textContent = `Not added: ${failed.slice(0, 5).join(", ")}${failed.length > 5 ? " and more" : ""}. ` +
      "Check that these can be opened and that stylome is still running. Reload the page to see the rest.";
  } else if (!files.length) {
    status.textContent = "There were no files in that.";
  } else if (!copying) {
    location.assign("/");
  }
}

function acceptFiles(zone) {
  for (const input of all("input[type=file]", zone)) {
    input.addEventListener("change", () => {
      const named = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
      upload(Promise.resolve(named.filter(([name]) => !name.includes("/."))));
    });
  }
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.remove("over");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const lists = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry ? filesUnder(entry) : [[item.getAsFile().name, item.getAsFile()]];
    });
    upload(Promise.all(lists).then((found) => found.flat()));
  });
  addEventListener("beforeunload", (event) => copying && event.preventDefault());
}

async function watch(panel) {
  const progress = await send(panel.dataset.watch).then((response) => response.json()).catch(() => null);
  if (progress && progress.state !== "running") {
    if (!copying) return location.reload();
  } else if (progress) {
    if (one("#stage").textContent !== progress.stage) one("#stage").textContent = progress.stage;
    if (progress.share === null) one("progress").removeAttribute("value");
    else one("progress").value = progress.share;
  }
  setTimeout(watch, POLL_MILLISECONDS, panel);
}

function offerTools(list) {
  const labels = all(".list label", list);
  const count = () => (one("[data-count]", list).textContent = `${all(".list :checked", list).length} ticked`);
  one(".tools", list).hidden = labels.length < 8;
  list.addEventListener("change", count);
  count();
  const search = one("[data-narrow]", list);
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("input", () => {
    const sought = search.value.toLowerCase();
    for (const label of labels) label.hidden = !label.textContent.toLowerCase().includes(sought);
  });
}

for (const box of all("[data-tick-all]")) {
  box.addEventListener("input", () => {
    for (const other of all(`[type=checkbox][name=${box.dataset.tickAll}]`)) {
      if (!other.closest("[hidden]")) other.checked = box.checked;
    }
  });
}
for (const table of all("[data-authors]")) {
  table.addEventListener("input", ({ target }) => {
    if (target.dataset.key) save(table.dataset.authors, { key: target.dataset.key, author: target.value });
  });
}
for (const form of all("[data-draft]")) {
  form.addEventListener("input", () => save(form.dataset.draft, new FormData(form)));
}
all("#drop").forEach(acceptFiles);
all("[data-watch]").forEach(watch);
all(".ticks").forEach(offerTools);
