// Providers' folders by draft. They are too large for local storage, where the drafts themselves are.

const STORE = "folders";

/**
 * Resolves to undefined if the browser keeps nothing.
 * @param {(store: IDBObjectStore) => IDBRequest} use
 */
async function withStore(use) {
  try {
    const opening = indexedDB.open("planlens", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    /** @type {IDBDatabase} */
    const database = await result(opening);
    return await result(use(database.transaction(STORE, "readwrite").objectStore(STORE)));
  } catch {
    return undefined;
  }
}

/** @param {IDBRequest} request */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });

/**
 * @param {string} draft
 * @param {unknown} files
 */
export const keepFolder = (draft, files) => void withStore((store) => store.put(files, draft));

/** @param {string} draft */
export const keptFolder = (draft) => withStore((store) => store.get(draft));

/** @param {string} draft */
export const forgetFolder = (draft) => void withStore((store) => store.delete(draft));
