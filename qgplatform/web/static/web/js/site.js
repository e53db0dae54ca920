// What any page may use: uploads, downloads, "tick all" boxes and "Copy" buttons.

import "./download.js";
import "./requests.js";
import "./upload.js";

// A box with data-ticks="name" ticks its form's boxes of that name. One that is itself sent is never ticked unasked.
function followRows(form) {
  for (const master of form.querySelectorAll("[data-ticks]")) {
    const all = [...rowsOf(master)].every((row) => row.checked);
    master.checked = all && (master.checked || !master.name);
  }
}

function rowsOf(master) {
  return master.form.querySelectorAll(`input[name="${master.dataset.ticks}"]`);
}

// In the capture phase, so that a page's own listeners see the rows as they end up.
document.addEventListener(
  "change",
  ({ target }) => {
    if (target.dataset.ticks) rowsOf(target).forEach((row) => (row.checked = target.checked));
    if (target.form) followRows(target.form);
  },
  true,
);
[...document.forms].forEach(followRows);

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copy) return;
  document.getElementById(target.dataset.copy).select();
  // navigator.clipboard is refused inside an LMS's frame and over plain HTTP.
  target.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
});
