// The desk's keys, and a warning before a typed mark is lost.
const form = document.getElementById("mark");
const points = document.getElementById("points");
const comment = document.getElementById("comment");
const files = [...document.querySelectorAll("#evidence > .card")];
let shown = -1;
let saving = false;

function showFile(step) {
  shown = Math.max(0, Math.min(files.length - 1, shown + step));
  files[shown]?.setAttribute("open", "");
  files[shown]?.scrollIntoView();
}

const keys = {
  j: () => document.getElementById("next")?.click(),
  k: () => document.getElementById("previous")?.click(),
  n: () => showFile(1),
  p: () => showFile(-1),
  c: () => comment.focus(),
  f: () => {
    points.value = points.dataset.max;
    points.focus();
  },
  Escape: () => points.focus(),
};

document.addEventListener("keydown", (event) => {
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key === "Enter") {
    event.preventDefault();
    form.requestSubmit();
  } else if (!command && !event.altKey && keys[event.key] && (event.target !== comment || event.key === "Escape")) {
    event.preventDefault();
    keys[event.key]();
  }
});
form.addEventListener("submit", (event) => {
  // A second Enter would be refused as a clash with the first.
  if (saving) event.preventDefault();
  saving = true;
});
addEventListener("pageshow", () => (saving = false));
addEventListener("beforeunload", (event) => {
  const changed = "unsaved" in form.dataset || [points, comment].some((field) => field.value !== field.defaultValue);
  if (changed && !saving) event.preventDefault();
});

points.select();
const queue = document.getElementById("queue");
queue.scrollTop = (queue.querySelector("[aria-current]")?.offsetTop ?? 0) - queue.clientHeight / 2;
