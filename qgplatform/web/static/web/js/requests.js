// Requests made by script. One that fails says so in a banner and leaves the page, and all that was typed, as it was.

export class Failure extends Error {
  // With no status, the server was not reached.
  constructor(status, text = "") {
    super(explain(status, text));
    this.status = status;
  }
}

function explain(status, text) {
  if (!status) return "The server could not be reached. Nothing that you typed is lost: check your connection and try again.";
  if (status === 400 && !text.startsWith("<")) return text;
  if (status === 401 && window.top !== window) return "You were signed out, so that was not saved. Open QG Platform from your course again: this browser keeps any question that you were typing.";
  if (status === 401) return "You were signed out, so that was not saved. Nothing that you typed is lost: sign in, come back to this tab and try again.";
  if (status === 413) return "That is more than the server takes at once. Send fewer or smaller files.";
  if (status >= 500) return "Something went wrong on the server. Nothing that you typed is lost: try again in a moment.";
  return "That did not work: the page is out of date, or your role does not allow it. Reload the page.";
}

export function report(failure, lead = "") {
  const trouble = document.getElementById("trouble");
  const notice = Object.assign(document.createElement("p"), { className: "notice error" });
  notice.append(`${lead} ${failure.message} `);
  if (failure.status === 401 && window.top === window) {
    const link = { href: trouble.dataset.signIn, target: "_blank", textContent: "Sign in in a new tab" };
    notice.append(Object.assign(document.createElement("a"), link));
  }
  trouble.replaceChildren(notice);
}

export function clearReport() {
  document.getElementById("trouble").replaceChildren();
}

// The cookie, unlike the token in a form, is still right after signing in again in another tab.
export function scriptHeaders() {
  return { "HX-Request": "true", "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "" };
}

// A POST if there are fields, else a GET.
export async function request(address, fields) {
  const post = fields && { method: "POST", body: new URLSearchParams(fields) };
  const response = await fetch(address, { ...post, headers: scriptHeaders() }).catch(() => {
    throw new Failure();
  });
  if (!response.ok) throw new Failure(response.status, await response.text());
  return response;
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.request.body.delete("csrfmiddlewaretoken");
  Object.assign(ctx.request.headers, scriptHeaders());
});

document.addEventListener("htmx:after:request", (event) => {
  const { response, text } = event.detail.ctx;
  // A view answers 409 or 422 with the form and what is wrong with it, which is worth showing.
  if (response.status < 400 || [409, 422].includes(response.status)) {
    clearReport();
  } else {
    event.preventDefault();
    report(new Failure(response.status, text));
  }
});

document.addEventListener("htmx:error", () => report(new Failure()));
