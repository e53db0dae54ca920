// The question editor. What is typed stays in this browser until it is saved or discarded.
// It tells the page how editing ended with the events "editor:saved" and "editor:cancelled".

import { forget, recall, remember } from "./storage.js";

const draftKey = (element) => `draft/${element.dataset.draft}`;
const currentEditor = () => document.querySelector(".editor");

export const hasDraft = (card) => recall(draftKey(card)) !== null;

export function isEditing() {
  return document.querySelector(".editor, .editor-slot[aria-busy]") !== null;
}

export function openEditor(card) {
  const slot = card.querySelector(".editor-slot");
  // From this moment, keys are text for the editor and no longer commands.
  slot.setAttribute("aria-busy", "true");
  slot.addEventListener("htmx:finally:request", () => slot.removeAttribute("aria-busy"), { once: true });
  htmx.trigger(slot, "edit");
}

function prepare(form) {
  const draft = recall(draftKey(form));
  if ("returned" in form.dataset) markChanged(form);
  else if (draft) restore(form, draft);
  const first = form.querySelector("[role=alert]") ?? form.elements.stem;
  first.focus();
  first.setSelectionRange?.(first.value.length, first.value.length);
}

function restore(form, draft) {
  for (const field of form.querySelectorAll("[name]:not(button)")) {
    const values = draft[field.name] ?? [];
    if (field.type === "radio") field.checked = values.includes(field.value);
    else field.value = values.shift() ?? "";
    if (field.type === "textarea" && field.value) field.closest(".editor-row")?.removeAttribute("hidden");
  }
  form.querySelector("[data-restored]").hidden = false;
  markChanged(form);
  htmx.process(form);
  htmx.trigger(form.querySelector(".live-flaws"), "recheck");
}

function markChanged(form) {
  form.dataset.changed = "";
  form.querySelector("[data-cancel]").textContent = "Discard";
}

function end(form, eventName, detail) {
  forget(draftKey(form));
  form.remove();
  document.dispatchEvent(new CustomEvent(eventName, { detail }));
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest(".editor");
  if (!form) return;
  const fields = new FormData(form);
  remember(draftKey(form), Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name)])));
  markChanged(form);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".editor [data-cancel]")) end(target.form, "editor:cancelled", { basedOn: target.form.elements.based_on.value });
  if (target.matches(".editor [data-add-row]")) {
    const [row, another] = target.form.querySelectorAll(".editor-row[hidden]");
    row?.removeAttribute("hidden");
    row?.querySelector("textarea").focus();
    target.hidden = !another;
  }
});

document.addEventListener("keydown", (event) => {
  const form = currentEditor();
  if (!form) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.requestSubmit(form.elements.approve);
  } else if (event.key === "Escape") {
    // One stray key must not throw work away.
    const cancel = form.querySelector("[data-cancel]");
    "changed" in form.dataset ? cancel.focus() : cancel.click();
  }
});

document.addEventListener("question:saved", ({ detail }) => end(currentEditor(), "editor:saved", detail));

function prepareOnce() {
  const form = document.querySelector(".editor:not([data-prepared])");
  if (!form) return;
  form.dataset.prepared = "";
  prepare(form);
}
document.addEventListener("htmx:after:swap", prepareOnce);
prepareOnce();
