// Leaves this browser's proof with the LMS or in a cookie, then goes on. Failing both, offers a new window.
import { askStorage, cookiesWork, framed, show, unlistedAncestor } from "./frame.js";

const login = document.getElementById("login").dataset;
const stranger = unlistedAncestor(login.lmsOrigins.split(" "));

if (stranger) {
  document.getElementById("stranger-origin").textContent = stranger;
  show("stranger");
} else {
  const stored = await askStorage(login, { subject: "lti.put_data", key: login.key, value: login.proof });
  if (stored || !framed || cookiesWork()) location.replace(login.authorizeUrl);
  else show("new-window");
}
