// The number of questions follows the ticked objectives or modules, until the instructor types one.

const form = document.getElementById("generate");
const count = form.elements.count;
let typed = Boolean(count?.value);

function suggest() {
  if (!count || typed) return;
  const [objectives, modules] = ["objective", "section"].map((name) => [...form.querySelectorAll(`[name=${name}]:checked`)]);
  const ticked = objectives.length ? objectives : modules;
  const total = ticked.reduce((sum, box) => sum + Number(box.dataset.suggested), 0);
  count.value = Math.min(Math.max(total, 1), count.max);
}

count?.addEventListener("input", () => (typed = true));
form.addEventListener("change", suggest);
suggest();
