// Reads dropped and picked files and folders.

const MIB = 2 ** 20;
const FILES_AT_A_TIME = 200;
const SKIPPED_FOLDER = /(^|\/)(\.[^/]*|vendor|node_modules|testdata)\//;
const WANTED_IN_FOLDER = /(?<!_test)\.go$|(^|\/)go\.mod$|\.tf(vars|state)?(\.json)?$|(^|\/)applied\.json$/;

/** @typedef {[path: string, file: File]} Found */

/** @param {FileList | DataTransfer} given */
async function find(given) {
  const entries = given instanceof FileList ? [] : [...given.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length > 0) return (await Promise.all(entries.map(walk))).flat();
  const files = [...(given instanceof FileList ? given : given.files)];
  return files.map((file) => /** @type {Found} */ ([file.webkitRelativePath || file.name, file]));
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Found[]>}
 */
async function walk(entry) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return isWanted(path) ? [[path, await new Promise((resolve, reject) => file.file(resolve, reject))]] : [];
  }
  if (SKIPPED_FOLDER.test(`${entry.name}/`)) return [];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const children = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(children.map(walk))).flat();
    children.push(...batch);
  }
}

/** @param {string} path */
const isWanted = (path) => !path.includes("/") || (WANTED_IN_FOLDER.test(path) && !SKIPPED_FOLDER.test(path));

/**
 * Texts by path. A lone folder's own name is left out of the paths.
 * @param {FileList | DataTransfer} given
 * @param {number} fileLimit In bytes.
 * @param {number} totalLimit
 * @param {(done: number, total: number) => void} progress
 */
export async function readFiles(given, fileLimit, totalLimit, progress) {
  const wanted = (await find(given)).filter(([path]) => isWanted(path));
  if (wanted.length === 0) throw new Error("That folder holds no Go, config or state files.");
  // Asking a file's size takes a third as long as reading it, so a folder's Go is measured as it arrives.
  const huge = wanted.find(([path, file]) => !/\/.*\.go$/.test(path) && file.size > fileLimit);
  if (huge) throw new Error(`\`${huge[0]}\` is past the limit of ${fileLimit / MIB} MiB for one file.`);
  const loneFolder = new Set(wanted.map(([path]) => path.split("/")[0])).size === 1;
  /** @type {[path: string, text: string][]} */
  const texts = [];
  let length = 0;
  while (texts.length < wanted.length) {
    progress(texts.length, wanted.length);
    const batch = wanted.slice(texts.length, texts.length + FILES_AT_A_TIME).map(async ([path, file]) => {
      const text = await file.text();
      length += text.length;
      texts.push([loneFolder ? path.slice(path.indexOf("/") + 1) : path, text]);
    });
    await Promise.all(batch);
    if (length > totalLimit) throw new Error(`These files are past the limit of ${totalLimit / MIB} MiB for a provider's source.`);
  }
  return Object.fromEntries(texts);
}
