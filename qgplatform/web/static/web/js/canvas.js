// Connecting to Canvas. Its authorisation page cannot be framed, so inside a frame it gets a window of its own.
// That window has none of the frame's cookies: it hands Canvas's answer back, and the frame finishes.

function ourOpener() {
  try {
    return window.opener?.location.origin === location.origin ? window.opener : null;
  } catch {
    return null; // Another site opened this window.
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-canvas-connect]")) return;
  const comesBackHere = new URL(target.href).searchParams.get("redirect_uri").startsWith(`${location.origin}/`);
  if (window.top === window && comesBackHere) {
    target.removeAttribute("target");
  } else {
    document.querySelector("[data-canvas-paste]").hidden = false;
  }
});

window.addEventListener("message", ({ origin, source, data }) => {
  const form = document.querySelector("[data-canvas-paste]");
  if (origin !== location.origin || !data?.canvasAnswer || !form) return;
  source.close();
  form.elements.answer.value = data.canvasAnswer;
  form.submit();
});

const answer = document.querySelector("[data-canvas-answer]")?.dataset.canvasAnswer;
if (answer) {
  const opener = ourOpener();
  // An opener outside any frame is just another of our pages, which asked for nothing.
  if (opener && opener !== opener.top) {
    opener.postMessage({ canvasAnswer: answer }, location.origin);
  } else {
    document.getElementById("finish")?.submit();
  }
}
