// Fetches the proof back from the LMS. The session needs a cookie, so without one it goes on in a new window.
import { askStorage, cookiesWork, show } from "./frame.js";

const form = document.getElementById("finish");
const reply = await askStorage(form.dataset, { subject: "lti.get_data", key: form.dataset.key });
form.elements.proof.value = reply?.value ?? "";

if (form.elements.proof.value && !cookiesWork()) {
  form.target = "_blank";
  show("new-window");
} else {
  form.submit();
}
