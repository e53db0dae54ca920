// Uploading, with a progress bar. It uses XMLHttpRequest because fetch cannot tell how much has been sent.

import { Failure, clearReport, report, request, scriptHeaders } from "./requests.js";

document.addEventListener("change", ({ target: input }) => {
  const limit = input.form?.dataset.uploadLimit;
  if (!limit || !input.files) return;
  const files = [...input.files];
  const size = files.reduce((sum, file) => sum + file.size, 0);
  input.setCustomValidity(size > limit ? "That is over the limit. Upload fewer files at a time, or export without videos." : "");
  input.reportValidity();
  input.form.querySelector("output").textContent = files.map((file) => file.name).join(", ");
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.uploadLimit) return;
  event.preventDefault();
  const [progress, button] = [form.querySelector("progress"), form.querySelector("button")];
  const fields = new FormData(form);
  fields.delete("csrfmiddlewaretoken");

  const sending = new XMLHttpRequest();
  sending.open("POST", form.action);
  Object.entries(scriptHeaders()).forEach((header) => sending.setRequestHeader(...header));
  sending.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
  const fail = (failure) => {
    progress.hidden = true;
    button.disabled = false;
    report(failure);
  };
  sending.onloadend = () => {
    if (sending.status === 204) location.assign(sending.getResponseHeader("HX-Redirect"));
    else fail(new Failure(sending.status, sending.responseText));
  };
  clearReport();
  progress.hidden = false;
  button.disabled = true;
  // The server hangs up on a large upload from someone signed out, which would look like a lost connection.
  await request(location.href).then(() => sending.send(fields), fail);
});
