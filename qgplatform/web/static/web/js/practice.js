// Keeps an answer through a dropped connection or a reload. Sending it twice is harmless: the server records one.

import { forget, recall, remember } from "./storage.js";

const DRAFT = "practice draft";
let unsent = null;

function restoreDraft() {
  const field = document.getElementById("typed");
  const draft = recall(DRAFT);
  if (field && draft?.id === field.form.dataset.draft) field.value = draft.text;
}

document.addEventListener("input", ({ target }) => {
  if (target.id === "typed") remember(DRAFT, { id: target.form.dataset.draft, text: target.value });
});

document.addEventListener("htmx:error", ({ target }) => {
  if (target.id === "answer") unsent = target;
});

addEventListener("online", () => {
  if (unsent?.isConnected) unsent.requestSubmit();
  unsent = null;
});

document.addEventListener("htmx:after:swap", () => {
  if (recall(DRAFT)?.id !== document.getElementById("answer")?.dataset.draft) forget(DRAFT);
  document.getElementById("messages").replaceChildren();
});

restoreDraft();
