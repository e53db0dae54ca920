// localStorage, which a browser may forbid inside another site's frame. Then nothing outlives the page.

function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export const recall = (key) => JSON.parse(storage()?.getItem(key) ?? null);
export const remember = (key, value) => storage()?.setItem(key, JSON.stringify(value));
export const forget = (key) => storage()?.removeItem(key);
