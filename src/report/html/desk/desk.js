// The desk's keys and previews, and the care that nothing typed is lost.
const form = document.getElementById("mark");
const points = document.getElementById("points");
const comment = document.getElementById("comment");
const refusal = document.getElementById("refusal");
const items = [...document.querySelectorAll("#items input")];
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
    for (const item of items) item.checked = false;
    points.value = points.dataset.max;
    points.focus();
    form.dispatchEvent(new Event("input"));
  },
};
for (const item of items.filter((item) => item.dataset.key)) keys[item.dataset.key] = () => item.click();

// In the points box, a letter is a key only while it cannot be part of something that is being typed.
function isKey({ key, target }) {
  if (!Object.hasOwn(keys, key)) return false;
  if (target !== points) return !target.matches("textarea, input:not([type=checkbox], [type=radio])");
  const isUntouched = points.value === "" || points.selectionEnd - points.selectionStart === points.value.length;
  return isUntouched || (/^[\d.,]+$/.test(points.value) && "cjknp".includes(key));
}

document.addEventListener("keydown", (event) => {
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key === "Enter") {
    event.preventDefault();
    (event.target.form ?? form).requestSubmit();
  } else if (event.key === "Escape") {
    points.focus();
  } else if (!command && !event.altKey && isKey(event)) {
    event.preventDefault();
    keys[event.key]();
  }
});
for (const item of items) item.addEventListener("click", () => (points.value = ""));
for (const earlier of document.querySelectorAll("#earlier button")) {
  earlier.addEventListener("click", () => {
    comment.value = `${comment.value.trim()}\n${earlier.value}`.trim();
    form.dispatchEvent(new Event("input"));
    points.focus();
  });
}

// The server draws each preview, with every text escaped. False where it does not answer.
async function preview(own) {
  const body = new URLSearchParams(new FormData(own));
  const reply = await fetch(own.dataset.preview, { method: "POST", body }).catch(() => null);
  const drawn = reply?.ok ? await reply.text() : "";
  if (String(body) === String(new URLSearchParams(new FormData(own)))) own.querySelector(".preview").innerHTML = drawn;
  return reply !== null && reply.status !== 403;
}
for (const own of document.querySelectorAll("form[data-preview]")) own.addEventListener("input", () => preview(own));

// A draft outlives the page and the server, until it is saved or the mark changes.
const draftName = `${form.getAttribute("action")} ${form.elements.files.value}`;
const typed = () => JSON.stringify([form.elements.seen.value, points.value, comment.value, items.filter((item) => item.checked).map((item) => item.name)]);
const untouched = typed();
const draft = JSON.parse(localStorage.getItem(draftName));
if (draft?.[0] === form.elements.seen.value && !("unsaved" in form.dataset)) {
  [, points.value, comment.value] = draft;
  for (const item of items) item.checked = draft[3].includes(item.name);
  if (typed() !== untouched) complain("This is what you typed here before. It is not saved yet.");
}
form.addEventListener("input", () => localStorage.setItem(draftName, typed()));

function complain(words) {
  refusal.textContent = words;
  refusal.hidden = false;
}

form.addEventListener("submit", async (event) => {
  if (saving === "now") return;
  event.preventDefault();
  // A second Enter would be refused as a clash with the first.
  if (saving) return;
  saving = true;
  if (await preview(form)) {
    localStorage.removeItem(draftName);
    saving = "now";
    form.requestSubmit(event.submitter);
    saving = true;
  } else {
    saving = false;
    complain("Not saved: the server has stopped or been restarted. Open the address that it now prints. What you typed is kept, here and on this part's page there.");
  }
});
addEventListener("pageshow", () => (saving = false));

const key = document.getElementById("key");
if (key) fetch(key.dataset.source).then(async (reply) => reply.ok && (key.innerHTML = await reply.text()));
// A document could read its own address, so it gets one that holds no token.
for (const frame of document.querySelectorAll("iframe.pdf")) {
  // A viewer takes the focus as it loads, and with it whatever is being typed.
  frame.inert = true;
  frame.parentElement.addEventListener("pointermove", () => (frame.inert = false));
  frame.parentElement.addEventListener("pointerdown", () => (frame.inert = false));
  fetch(frame.dataset.source).then(async (reply) => {
    frame.src = URL.createObjectURL(new Blob([await reply.blob()], { type: "application/pdf" }));
  });
}
let typingAt = points;
addEventListener("focusin", ({ target }) => target.matches("input, textarea") && (typingAt = target));
addEventListener("blur", () => {
  setTimeout(() => document.activeElement.matches("iframe:not(:hover)") && typingAt.focus({ preventScroll: true }));
});

points.select();
if (typed() !== untouched || "unsaved" in form.dataset) preview(form);
const queue = document.getElementById("queue");
queue.scrollTop = (queue.querySelector("[aria-current]")?.offsetTop ?? 0) - queue.clientHeight / 2;
