// What every page does: say when a request fails, and leave the page as it was so that nothing typed is lost.

const trouble = document.getElementById("trouble");

export function reportTrouble(sentence, link) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error" });
  notice.append(sentence, " ", link ?? "");
  trouble.replaceChildren(notice);
}

export function reportFailure(response) {
  if (!response) {
    reportTrouble("The server could not be reached. What you typed is still here: check your connection and try again.");
  } else if (response.status === 401) {
    const link = Object.assign(document.createElement("a"), {
      href: response.headers.get("Location"),
      target: "_blank",
      textContent: "Sign in again in a new tab",
    });
    reportTrouble("You were signed out, so that was not saved. What you typed is still here.", link);
  } else if (response.status >= 500) {
    reportTrouble("Something went wrong on the server. What you typed is still here: try again in a moment.");
  } else {
    reportTrouble("That was not saved: the page is out of date, or your role does not allow it. Reload the page.");
  }
}

export function clearTrouble() {
  trouble.replaceChildren();
}

// The cookie, unlike the token in a form, is still right after signing in again in another tab.
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

// A view answers 409 or 422 with the form and what is wrong with it, which is worth showing.
export function isShown(response) {
  return response.status < 400 || [409, 422].includes(response.status);
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.request.body.delete("csrfmiddlewaretoken");
  ctx.request.headers["X-CSRFToken"] = csrfToken();
});

document.addEventListener("htmx:before:response", (event) => {
  const { response } = event.detail.ctx;
  if (isShown(response)) {
    clearTrouble();
  } else {
    event.preventDefault();
    reportFailure(response);
  }
});

document.addEventListener("htmx:error", () => reportFailure(null));
