import { hasDraft, openEditor } from "./editor.js";
import { report, request } from "./requests.js";

const POLL_MS = 1500;

// Call when a card comes on to the page.
export function present(card) {
  htmx.process(card);
  const quote = card.querySelector(".passage mark");
  if (quote) {
    const passage = quote.closest(".passage");
    passage.scrollTop += quote.getBoundingClientRect().top - passage.getBoundingClientRect().top - passage.clientHeight / 3;
  }
  if (hasDraft(card)) openEditor(card);
}

// Has the model replace a wrong option, and tells the page with "question:revised". Reviewing can go on meanwhile.
async function replaceOption(card, option) {
  const note = card.querySelector(".replacing");
  const buttons = card.querySelectorAll("[data-replace]");
  const ask = async (address, fields) => {
    const job = await (await request(address, fields)).json();
    if (note.textContent !== job.note) note.textContent = job.note;
    return job;
  };
  card.focus({ preventScroll: true });
  buttons.forEach((button) => (button.disabled = true));
  try {
    let job = await ask(note.dataset.ask, { option, based_on: card.dataset.version });
    while (job.open) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      job = await ask(job.address);
    }
    if (job.action) document.dispatchEvent(new CustomEvent("question:revised", { detail: { card, ...job } }));
  } catch (failure) {
    report(failure);
  }
  buttons.forEach((button) => (button.disabled = false));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-replace]");
  if (button) replaceOption(button.closest(".review-card"), button.dataset.replace);
});
