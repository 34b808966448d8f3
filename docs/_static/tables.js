// A table that is too wide for the screen is stacked: each row becomes a paragraph.

function fit(wrapper) {
  wrapper.classList.remove("stacked");
  wrapper.classList.toggle("stacked", wrapper.scrollWidth > wrapper.clientWidth);
}

function label(table) {
  const heads = [...table.querySelectorAll("th")].map((head) => head.textContent.trim());
  table.style.setProperty("--values", heads.length - 1);
  if (heads.length < 3) return;
  for (const cell of table.querySelectorAll("td")) {
    if (cell.cellIndex && heads[cell.cellIndex]) cell.dataset.head = heads[cell.cellIndex];
  }
}

addEventListener("DOMContentLoaded", () => {
  for (const wrapper of document.querySelectorAll(".table-wrapper")) {
    label(wrapper.querySelector("table"));
    fit(wrapper);
    addEventListener("resize", () => fit(wrapper));
  }
});
