// Sorts and filters the table of submissions.
const table = document.getElementById("class");
const search = document.getElementById("search");
const unfilter = document.getElementById("unfilter");
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...table.tBodies[0].rows].map((row) => ({
  row,
  text: folded(`${row.cells[0].textContent} ${row.dataset.words}`),
}));
const more = document.getElementById("more");
// Laying rows out is what takes the time in a large class.
let limit = 200;
let bin = null;

function filter() {
  const words = folded(search.value).split(/\s+/);
  let shown = 0;
  for (const { row, text } of rows) {
    const matches = words.every((word) => text.includes(word)) && (bin === null || row.dataset.bin === bin);
    if (matches) shown += 1;
    row.hidden = !matches || shown > limit;
  }
  more.hidden = shown <= limit;
  more.textContent = `Show the other ${shown - limit}`;
  unfilter.hidden = bin === null;
  document.getElementById("shown").textContent = `${shown} of ${rows.length}`;
}

function sortBy(heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const names = new Intl.Collator(undefined, { numeric: true });
  const column = heading.cellIndex;
  const compare = (a, b) =>
    column === 0
      ? names.compare(a.textContent, b.textContent)
      : a.dataset.value - b.dataset.value || names.compare(a.title, b.title);
  rows.sort((a, b) => compare(a.row.cells[column], b.row.cells[column]) * (ascending ? 1 : -1));
  table.tBodies[0].replaceChildren(...rows.map(({ row }) => row));
  filter();
}

for (const heading of table.tHead.rows[0].cells) heading.addEventListener("click", () => sortBy(heading));
for (const bar of document.querySelectorAll("#histogram button")) {
  bar.addEventListener("click", () => {
    bin = bar.dataset.bin;
    unfilter.textContent = `${bar.dataset.range} ✕`;
    filter();
    document.getElementById("submissions").scrollIntoView();
  });
}
unfilter.addEventListener("click", () => {
  bin = null;
  filter();
});
more.addEventListener("click", () => {
  limit = Infinity;
  filter();
});
search.addEventListener("input", filter);
// After Back, a browser fills the box again only once this script has run.
addEventListener("pageshow", () => setTimeout(filter));
filter();
