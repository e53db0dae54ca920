// Downloading by script, so that the page can then say what the file holds and what it could not.

import { clearReport, report, request } from "./requests.js";

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (!("download" in form.dataset)) return;
  event.preventDefault();
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  clearReport();
  try {
    const response = await request(form.action, { format: button.value });
    const name = decodeURIComponent(response.headers.get("X-File-Name"));
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: name }).click();
    await htmx.ajax("GET", location.href, { target: "#main", select: "#main", swap: "outerMorph" });
    document.getElementById("messages").scrollIntoView({ block: "nearest" });
  } catch (failure) {
    report(failure);
  }
  button.ariaBusy = null;
});
