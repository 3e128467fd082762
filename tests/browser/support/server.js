// Static servers on loopback. Each has its own port, and so its own origin.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const root = fileURLToPath(new URL("../../../", import.meta.url));

/** The built site. Set DIST to test another build. */
export const dist = process.env.DIST ?? `${root}dist`;

/**
 * @typedef {object} Server
 * @property {string} url Ends in a slash.
 * @property {string[]} downloads The path of every file whose content was sent.
 * @property {() => void} close
 */

/**
 * Serves a folder as a plain web server would, under a sub-path so that every test proves that to work.
 * @param {string} folder
 * @param {string} base
 */
export function serveFolder(folder = dist, base = "/sub/path/") {
  const files = sirv(folder, { etag: true });
  return listen(base, (request, response) => {
    if (!request.url?.startsWith(base)) return void response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    files(request, response);
  });
}

/**
 * Serves texts by file name. Later changes to the record are served too.
 * @param {Record<string, string>} texts
 */
export function serveTexts(texts) {
  return listen("/", (request, response) => {
    const name = request.url?.slice(1) ?? "";
    const type = name.endsWith(".html") ? "text/html" : "text/plain";
    response.writeHead(name in texts ? 200 : 404, { "content-type": `${type}; charset=utf-8` }).end(texts[name]);
  });
}

/**
 * @param {string} base
 * @param {import("node:http").RequestListener} respond
 * @returns {Promise<Server>}
 */
async function listen(base, respond) {
  /** @type {string[]} */
  const downloads = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    response.on("finish", () => response.statusCode === 200 && downloads.push(path));
    respond(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}${base}`, downloads, close };
}
