// Steps through each game, and explains a wrong cell.
function showStep(game, wanted) {
  const steps = [...game.querySelectorAll(".step")];
  const at = Math.max(0, Math.min(steps.length - 1, wanted));
  steps.forEach((step, index) => (step.hidden = index !== at));
  game.dataset.at = at;
  game.querySelector(".game-keys").hidden = false;
  game.querySelector(".game-keys span").textContent = `${at + 1} of ${steps.length}`;
}

for (const game of document.querySelectorAll(".game")) {
  showStep(game, [...game.querySelectorAll(".step")].findIndex((step) => step.matches(".faulty")));
  const step = (by) => by && showStep(game, Number(game.dataset.at) + by);
  game.addEventListener("click", (event) => step(Number(event.target.dataset.step)));
  game.addEventListener("keydown", (event) => step({ ArrowLeft: -1, ArrowRight: 1 }[event.key]));
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".squares button")) return;
  const working = target.closest(".figures").querySelector(".working");
  working.textContent = target.title;
  working.classList.remove("quiet");
  working.scrollIntoView({ block: "nearest" });
});
