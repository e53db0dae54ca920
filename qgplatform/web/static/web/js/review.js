// The review deck. A key shows the next card at once; the decisions are saved behind it, in order.

import { present } from "./card.js";
import { isEditing, openEditor } from "./editor.js";
import { clearReport, report, request } from "./requests.js";
import { recall, remember } from "./storage.js";

const REFILL_BELOW = 4;
const POLL_MS = 3000;
const KEYS = { a: "approve", r: "reject", w: "explain", e: "edit", s: "skip", u: "undo" };

const page = document.getElementById("review");
const [stage, finished, left, outcome, reasonForm, reasonText, shortcuts] = [
  "deck", "finished", "left", "outcome", "reason", "reason-text", "shortcuts",
].map((id) => document.getElementById(id));

const deck = []; // The first card is the one on show.
const skipped = [];
const saving = []; // Cards that were decided, until the server has it.
const steps = []; // What Undo takes back, last first: a card as it was, and the server's id for the action.
let beyond = 0; // Questions that the server has not sent yet.
let moreComing = false;
let refilling = false;

let requests = Promise.resolve();
let unanswered = 0;

function inTurn(task) {
  requests = requests.then(task);
}

function save(task) {
  unanswered++;
  inTurn(() => task().finally(() => unanswered--));
}

const heldIds = () => [...deck, ...skipped, ...saving].map((card) => card.dataset.id);

async function elementAt(address, fields) {
  const holder = document.createElement("template");
  holder.innerHTML = await (await request(address, fields)).text();
  return holder.content.firstElementChild;
}

// If the card cannot be fetched, the old one does no harm: the server refuses a decision on what has changed.
const renewed = (card) => elementAt(card.dataset.address).catch(() => card);

async function renew(card) {
  const current = await renewed(card);
  if (deck.includes(card)) deck[deck.indexOf(card)] = current;
}

function take(batch) {
  const held = heldIds();
  deck.push(...[...batch.content.children].filter((card) => !held.includes(card.dataset.id)));
  beyond = Number(batch.dataset.beyond);
  moreComing = "moreComing" in batch.dataset;
}

function refill() {
  if (refilling || deck.length >= REFILL_BELOW || !(beyond || moreComing)) return;
  refilling = true;
  inTurn(async () => {
    try {
      take(await elementAt(page.dataset.more, { held: heldIds().join(" ") }));
    } catch (failure) {
      report(failure);
    }
    refilling = false;
    draw();
  });
}

function draw() {
  const [card] = deck;
  const changed = stage.firstElementChild !== (card ?? null);
  finished.hidden = Boolean(card);
  const state = beyond ? "loading" : moreComing ? "coming" : "done";
  finished.querySelectorAll("[data-when]").forEach((part) => (part.hidden = part.dataset.when !== state));
  finished.querySelector("[data-command=revisit]").hidden = !skipped.length;
  left.textContent = `${(deck.length + beyond).toLocaleString("en")} left${skipped.length ? `, ${skipped.length} skipped` : ""}`;
  for (const button of page.querySelectorAll(".review-bar [data-command]")) {
    button.disabled = button.dataset.command === "undo" ? !steps.length : !card;
  }
  if (!changed) return;
  reasonText.value = card?.dataset.reason ?? "";
  reasonForm.hidden = !reasonText.value;
  stage.replaceChildren(...deck.slice(0, 1));
  (card ?? finished).focus({ preventScroll: true });
  if (stage.getBoundingClientRect().top < 0) page.scrollIntoView();
  if (card) present(card);
}

function advance(word) {
  outcome.textContent = word && `· ${word}`;
  draw();
  refill();
}

function drop(card, ...lists) {
  for (const list of lists) {
    const index = list.findIndex((each) => each.dataset.id === card.dataset.id);
    if (index >= 0) list.splice(index, 1);
  }
}

// It goes behind the card on show, so that a key meant for that one never lands on this one.
async function bringBack(card, failure, reason = "") {
  const current = await renewed(card);
  current.dataset.reason = reason;
  drop(card, deck, skipped);
  deck.splice(1, 0, current);
  current.dataset.returned = "";
  report(failure, "One decision was not saved, so that question comes back.");
  advance("");
}

function decide(decision, word, reason = "") {
  const card = deck.shift();
  const step = { card };
  steps.push(step);
  saving.push(card);
  advance(`last one ${word}`);
  save(async () => {
    try {
      const { version, status } = card.dataset;
      const response = await request(page.dataset.decide, { version, status, decision, reason });
      step.action = (await response.json()).action;
      if (!deck.some((each) => "returned" in each.dataset)) clearReport();
    } catch (failure) {
      if (steps.includes(step)) steps.splice(steps.indexOf(step), 1);
      await bringBack(card, failure, reason);
    }
    drop(card, saving);
  });
}

function undo() {
  const step = steps.pop();
  drop(step.card, deck, skipped);
  deck.unshift(step.card);
  advance("undone");
  save(async () => {
    if (!step.action) return;
    await request(page.dataset.undo, { action_id: step.action }).catch((failure) => bringBack(step.card, failure));
  });
}

const commands = {
  approve: () => decide("approve", "approved"),
  reject: () => decide("reject", "rejected", reasonText.value),
  explain() {
    reasonForm.hidden = false;
    reasonText.focus();
  },
  edit: () => openEditor(deck[0]),
  skip() {
    steps.push({ card: deck[0] });
    skipped.push(deck.shift());
    advance("last one skipped");
  },
  undo,
  revisit() {
    deck.push(...skipped.splice(0));
    advance("");
  },
};

page.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-command]");
  if (button && !isEditing()) commands[button.dataset.command]();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !reasonForm.hidden) {
    reasonForm.hidden = true;
    reasonForm.reset();
    deck[0].focus();
  }
  const command = KEYS[event.key.toLowerCase()];
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (!command || !shortcuts.checked || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  page.querySelector(`[data-command=${command}]`).click();
});

reasonForm.addEventListener("submit", (event) => {
  event.preventDefault();
  commands.reject();
});

document.addEventListener("editor:cancelled", async ({ detail: { basedOn } }) => {
  const [card] = deck;
  card.focus();
  if (basedOn !== card.dataset.version) await renew(card);
  draw();
});
document.addEventListener("editor:saved", async ({ detail: { approved, action } }) => {
  const [card] = deck;
  if (action) steps.push({ card, action });
  if (approved) deck.shift();
  else await renew(card);
  advance(approved ? "last one saved and approved" : "saved");
});

document.addEventListener("question:revised", async ({ detail: { card, action, note } }) => {
  const revised = await elementAt(card.dataset.address).catch(() => card);
  const list = [deck, skipped].find((each) => each.includes(card));
  // An open editor stays. Saving it shows the new wording as a conflict.
  if (!list || (card === deck[0] && isEditing())) return;
  revised.querySelector(".replacing")?.append(note);
  list.splice(list.indexOf(card), 1, revised);
  steps.push({ card, action });
  card.querySelector(".replacing").replaceChildren();
  advance("option replaced");
});

shortcuts.checked = recall("shortcuts") ?? true;
shortcuts.addEventListener("change", () => remember("shortcuts", shortcuts.checked));

window.addEventListener("beforeunload", (event) => unanswered && event.preventDefault());

take(page.querySelector("template"));
draw();
setInterval(refill, POLL_MS);
