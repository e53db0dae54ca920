// The number of questions follows the ticked objectives or modules, until the instructor types one.
// Fields that belong to another method are hidden, and not sent.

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

function followMethod() {
  for (const part of form.querySelectorAll("[data-methods]")) {
    part.hidden = !part.dataset.methods.split(" ").includes(form.elements.method.value);
    for (const field of part.querySelectorAll("input, select")) field.disabled = part.hidden;
  }
}

form.elements.method?.addEventListener("change", followMethod);
followMethod();
count?.addEventListener("input", () => (typed = true));
form.addEventListener("change", suggest);
suggest();
