/**
 * The tab's own storage. It can be full or forbidden, and a page must work all the same.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
export function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
