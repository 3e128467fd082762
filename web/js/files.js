// Reads dropped and picked files and folders.

const MIB = 2 ** 20;
const FILES_AT_A_TIME = 200;
const SKIPPED_FOLDER = /(^|\/)(\.[^/]*|vendor|node_modules|testdata)\//;
const WANTED_IN_FOLDER = /(?<!_test)\.go$|(^|\/)go\.mod$|\.tf(vars|state)?(\.json)?$|(^|\/)applied\.json$/;

/** @typedef {(done: number, total: number) => void} Progress */
/** @typedef {[path: string, file: File]} Found */

/**
 * @param {FileList} picked
 * @param {Progress} progress
 */
export function readPicked(picked, progress) {
  /** @type {Found[]} */
  const found = [...picked].map((file) => [file.webkitRelativePath || file.name, file]);
  return read(found, progress);
}

/**
 * @param {DataTransfer} dropped
 * @param {Progress} progress
 */
export async function readDropped(dropped, progress) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return readPicked(dropped.files, progress);
  return read((await Promise.all(entries.map(walk))).flat(), progress);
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
 * @param {Found[]} found
 * @param {Progress} progress
 */
async function read(found, progress) {
  const wanted = found.filter(([path]) => isWanted(path));
  if (wanted.length === 0) throw new Error("That folder holds no Go, config or state files.");
  // Asking a file's size takes a third as long as reading it, so a folder's Go is measured as it arrives.
  const huge = wanted.find(([path, file]) => !/\/.*\.go$/.test(path) && file.size > 32 * MIB);
  if (huge) throw new Error(`\`${huge[0]}\` is past the limit of 32 MiB for one file.`);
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
    if (length > 256 * MIB) throw new Error("These files are past the limit of 256 MiB for a provider's source.");
  }
  return Object.fromEntries(texts);
}
