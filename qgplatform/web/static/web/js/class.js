// The form that opens modules.

const zone = document.querySelector("#time-zone[data-guess]");
if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

// Giving a module a date is meant to open it.
document.getElementById("modules").addEventListener("input", ({ target }) => {
  if (target.type === "date" && target.value) target.closest("li").querySelector("[name=open]").checked = true;
});
