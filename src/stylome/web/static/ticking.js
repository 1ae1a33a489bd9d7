// Lists of tick boxes: ticking many, counting them, and reaching the bulk actions by keyboard.

import { all, one } from "./saving.js";

const boxesNamed = (name) => all(`[type=checkbox][name=${name}]`).filter((box) => !box.closest("[hidden]"));

export function tickAll(master) {
  master.addEventListener("input", () => {
    for (const box of boxesNamed(master.dataset.tickAll)) box.checked = master.checked;
  });
}

/** Lets Shift tick a range, and the arrow keys move from box to box. */
export function tickRanges(list) {
  let last;
  list.addEventListener("click", ({ target, shiftKey }) => {
    if (target.type !== "checkbox" || !target.name) return;
    const boxes = boxesNamed(target.name);
    if (shiftKey && boxes.includes(last)) {
      const [from, to] = [boxes.indexOf(last), boxes.indexOf(target)].sort((a, b) => a - b);
      for (const box of boxes.slice(from, to)) box.checked = target.checked;
      boxes[to].checked = target.checked;
    }
    last = target;
  });
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.target.type !== "checkbox") return;
    event.preventDefault();
    const boxes = boxesNamed(event.target.name || event.target.dataset.tickAll);
    const next = boxes[boxes.indexOf(event.target) + step];
    next?.focus();
    if (event.shiftKey && next && next.checked !== event.target.checked) next.click();
  });
}

export function offerBulkActions(form) {
  const table = one("table.texts");
  const count = () => {
    const ticked = form.elements.every_page?.checked ? +form.dataset.found : all("tbody :checked", table).length;
    const words = `${ticked.toLocaleString("en")} ticked text${ticked === 1 ? "" : "s"}`;
    for (const place of all("[data-ticked]", form)) place.textContent = words;
    form.classList.toggle("active", ticked > 0);
  };
  document.addEventListener("change", count);
  count();
  let origin;
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.type === "checkbox" && event.target.form === form) {
      event.preventDefault(); // the browser would press the first button
      if (!form.classList.contains("active")) event.target.click();
      origin = event.target;
      form.elements.author.focus();
    } else if (event.key === "Escape" && form.contains(event.target)) {
      origin?.focus();
    }
  });
}

export function offerTools(list) {
  const labels = all(".list label", list);
  const count = () => (one("[data-count]", list).textContent = `${all(".list :checked", list).length} ticked`);
  one(".tools", list).hidden = labels.length < 8;
  list.addEventListener("change", count);
  count();
  one(".list", list).scrollTop = one(".list :checked", list)?.parentElement.offsetTop - 8 || 0;
  const search = one("[data-narrow]", list);
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("input", () => {
    const sought = search.value.toLowerCase();
    for (const label of labels) label.hidden = !label.textContent.toLowerCase().includes(sought);
  });
}
