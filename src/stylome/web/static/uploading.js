// Sends files and folders to the server, one file at a time.

import { all, one, saved, send, showFault } from "./saving.js";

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

export let copying = 0;
async function upload(listing) {
  const status = one("#copying");
  const failed = [];
  copying++;
  const files = await listing.catch((error) => (failed.push(error.message), []));
  for (const [done, [name, file]] of files.entries()) {
    status.textContent = `Adding ${done + 1} of ${files.length}…`;
    const url = `${one("#drop").dataset.upload}?${new URLSearchParams({ name })}`;
    // The page lists a refused file with its reason, unless not even that could be saved.
    await send(url, { method: "PUT", body: file }).catch(() => failed.push(name));
  }
  copying--;
  await saved();
  if (failed.length) {
    status.textContent = `Not added: ${failed.slice(0, 5).join(", ")}${failed.length > 5 ? " and more" : ""}. ` +
      "Check that these can be opened, that the disk has room, and that stylome is still running. " +
      "Reload the page to see the rest.";
  } else if (!files.length) {
    status.textContent = "There were no files in that.";
  } else if (!copying) {
    location.replace(one("#drop").dataset.then);
  }
}

export function acceptFiles(zone) {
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

export function acceptCase(input) {
  input.addEventListener("change", async () => {
    one("#copying").textContent = "Importing…";
    try {
      const response = await send(input.dataset.import, { method: "PUT", body: input.files[0] });
      location.assign(await response.text());
    } catch (error) {
      showFault(input, `Not imported. ${error.message}`);
    }
    one("#copying").textContent = input.value = "";
  });
}
