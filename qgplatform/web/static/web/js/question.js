// The page of one question, and the page for writing one.

import { present } from "./card.js";
import { isEditing, openEditor } from "./editor.js";

const card = document.querySelector(".review-card");
const editButton = document.getElementById("edit");

if (card) {
  present(card);
  editButton.addEventListener("click", () => openEditor(card));
}

document.addEventListener("editor:saved", ({ detail }) => location.assign(detail.address));
document.addEventListener("question:revised", () => isEditing() || location.reload());
document.addEventListener("editor:cancelled", ({ detail: { basedOn } }) => {
  if (!card) document.querySelector(".back").click();
  else if (basedOn === card.dataset.version) editButton.focus();
  else location.reload();
});
