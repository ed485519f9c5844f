// Follows links and forms without a reload, which keeps the scroll and the focus. Every page works without this.
let latest = 0;

async function visit(address, remember) {
  const turn = ++latest;
  let response, fetched;
  try {
    response = await fetch(address);
    fetched = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return location.assign(address);
  }
  if (turn !== latest) return;
  const page = fetched.getElementById("page");
  if (!page) return location.assign(address);
  const focused = document.activeElement.id;
  if (remember && response.url !== location.href) history.pushState(null, "", response.url);
  document.title = fetched.title;
  document.getElementById("page").replaceWith(page);
  document.getElementById(focused)?.focus({ preventScroll: true });
  if (focused.startsWith("node")) document.querySelector(".level:last-child")?.scrollIntoView({ block: "nearest" });
  document.getElementById("answer")?.scrollIntoView({ block: "nearest" });
}

const modified = (event) => event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || modified(event)) return;
  event.preventDefault();
  visit(link.href, true);
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  visit(`${event.target.action}?${new URLSearchParams(new FormData(event.target))}`, true);
});
document.addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (id && !modified(event)) document.getElementById(id)?.click();
});
addEventListener("popstate", () => visit(location.href, false));
