// Follows links and forms without a reload, which keeps the scroll, the focus and the paste. Every page works without this.
let latest = 0;
let paste = "";

async function load(address) {
  const response = await fetch(address);
  const { pathname, search } = new URL(response.url);
  const body = new URLSearchParams({ arrays: paste });
  const compared = pathname === "/" && paste ? await fetch(`/compare${search}`, { method: "POST", body }) : response;
  return { url: response.url, fetched: new DOMParser().parseFromString(await compared.text(), "text/html") };
}

async function visit(address, remember) {
  const turn = ++latest;
  paste = document.getElementById("arrays")?.value ?? paste;
  const { url, fetched } = await load(address).catch(() => ({}));
  if (turn !== latest) return;
  const page = fetched?.getElementById("page");
  if (!page) return location.assign(address);
  const focused = document.activeElement.id;
  if (remember && url !== location.href) history.pushState(null, "", url);
  document.title = fetched.title;
  document.getElementById("page").replaceWith(page);
  refocus(focused);
  reveal(focused);
}

// A square that has been played is no longer a link, so the next one takes the focus.
function refocus(id) {
  const kin = [...document.querySelectorAll("a[id]")].filter((link) => id && link.id.startsWith(`${id.split("-")[0]}-`));
  const heir = kin.find((link) => link.id > id) ?? kin.at(-1) ?? (id && document.querySelector("#outcome, h2"));
  const target = document.getElementById(id) ?? heir;
  if (target && target.tabIndex < 0) target.tabIndex = -1;
  if (target) target.focus({ preventScroll: true });
}

// On a small screen, what a click has changed may lie out of sight.
function reveal(id) {
  const isOver = document.querySelector("#outcome") && !document.querySelector("#values");
  const places = { node: ".level:last-child", compare: "#answer", defensive: "#paths", offensive: "#paths", sum: "#paths" };
  const place = isOver && !id.startsWith("tab") ? "#outcome" : places[id.split("-")[0]];
  if (place) document.querySelector(place)?.scrollIntoView({ block: "nearest" });
}

const modified = (event) => event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || modified(event)) return;
  event.preventDefault();
  link.focus({ preventScroll: true });
  visit(link.href, true);
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { action, method } = event.target;
  visit(method === "post" ? `/${new URL(action).search}` : `${action}?${new URLSearchParams(new FormData(event.target))}`, true);
});
document.addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (id && !modified(event)) document.getElementById(id)?.click();
});
addEventListener("popstate", () => visit(location.href, false));
