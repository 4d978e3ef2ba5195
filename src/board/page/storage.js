/** What survives a reload. Each tab has its own places and settings. */

/** The version of the stored shapes. */
const PREFIX = "plyline.1.";

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @param {"sessionStorage" | "localStorage"} store
 * @returns {T}
 */
export function recall(key, fallback, store = "sessionStorage") {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {"sessionStorage" | "localStorage"} store
 */
export function remember(key, value, store = "sessionStorage") {
  try {
    window[store].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // A browser that blocks storage can still play.
  }
}

/**
 * The keys in the storage of all tabs that start so.
 * @param {string} start
 */
export function keysUnder(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @param {string} key One that `keysUnder` would find. */
export function forget(key) {
  if (keysUnder(key).length > 0) localStorage.removeItem(PREFIX + key);
}
