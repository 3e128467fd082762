// A scenario with secrets, and links to it that are made without the page's help.

import { deflateSync, inflateSync } from "node:zlib";

/** @typedef {{ scenario: { files: Record<string, string>, framework?: string }, selection?: { step?: number, path?: string } }} Shared */

export const files = {
  "provider.go": `"name":     schema.StringAttribute{Required: true},
"password": schema.StringAttribute{Optional: true, Sensitive: true},
"token":    schema.StringAttribute{Optional: true, WriteOnly: true},
"id":       schema.StringAttribute{Computed: true},
`,
  "main.tf": `resource "demo_db" "x" {
  name     = "</script><b>new</b>"
  password = "canary-password"
  token    = "canary-token"
}
`,
  "terraform.tfstate": `{ "name": "old", "password": "canary-password", "id": "db-1" }\n`,
};

/** @param {Shared} shared */
export const fragmentOf = (shared) => `v1=${deflateSync(JSON.stringify(shared)).toString("base64url")}`;

/**
 * @param {string} link
 * @returns {Shared}
 */
export const unpack = (link) => JSON.parse(inflateSync(Buffer.from(link.split("v1=")[1], "base64url")).toString());
