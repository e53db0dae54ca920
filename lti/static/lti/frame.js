// What a page can learn about the frame that it is in, and the LMS's storage for tools without cookies.

// Canvas's mobile apps offer storage and never answer.
const STORAGE_TIMEOUT_MS = 1500;

export const framed = window.parent !== window;

export function cookiesWork() {
  const probe = "lti-probe=1; Path=/; Secure; SameSite=None; Partitioned";
  try {
    document.cookie = probe;
    const kept = document.cookie.includes("lti-probe=1");
    document.cookie = `${probe}; Max-Age=0`;
    return kept;
  } catch {
    return false; // A sandboxed frame may not even ask.
  }
}

/** A site around this frame that our other pages will refuse to appear in, if the browser tells. */
export function unlistedAncestor(listed) {
  const known = [...listed, location.origin, "null"];
  return [...(location.ancestorOrigins ?? [])].find((origin) => !known.includes(origin));
}

/** Resolves to the LMS's reply, or to null if it gives none or an error. */
export function askStorage({ storageFrame, storageOrigin }, message) {
  const lms = framed ? window.parent : window.opener;
  if (!storageFrame || !lms) return null;
  const id = String(Math.random());
  return new Promise((resolve) => {
    addEventListener("message", ({ origin, data }) => {
      if (origin === storageOrigin && data?.message_id === id && data.subject === `${message.subject}.response`) {
        resolve(data.error ? null : data);
      }
    });
    setTimeout(resolve, STORAGE_TIMEOUT_MS, null);
    const target = storageFrame === "_parent" ? lms : lms.frames[storageFrame];
    target.postMessage({ ...message, message_id: id }, storageOrigin);
  }).catch(() => null); // The frame that the LMS named is not there.
}

export function show(id) {
  document.getElementById("opening").hidden = true;
  document.getElementById(id).hidden = false;
}
