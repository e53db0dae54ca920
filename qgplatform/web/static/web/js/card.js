import { hasDraft, openEditor } from "./editor.js";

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
