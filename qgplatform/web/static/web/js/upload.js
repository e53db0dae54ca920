// Uploading, with a progress bar. It uses XMLHttpRequest because fetch cannot tell how much has been sent.

import { Failure, clearReport, report, scriptHeaders } from "./requests.js";

document.addEventListener("change", ({ target: input }) => {
  const limit = input.form?.dataset.uploadLimit;
  if (!limit || !input.files) return;
  const files = [...input.files];
  const size = files.reduce((sum, file) => sum + file.size, 0);
  input.setCustomValidity(size > limit ? "That is over the limit. Upload fewer files at a time, or export without videos." : "");
  input.reportValidity();
  input.form.querySelector("output").textContent = files.map((file) => file.name).join(", ");
});

document.addEventListener("submit", (event) => {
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
  sending.onloadend = () => {
    if (sending.status === 204) return location.assign(sending.getResponseHeader("HX-Redirect"));
    progress.hidden = true;
    button.disabled = false;
    report(new Failure(sending.status, sending.responseText));
  };
  clearReport();
  progress.hidden = false;
  button.disabled = true;
  sending.send(fields);
});
