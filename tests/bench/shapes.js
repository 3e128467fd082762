// Scenarios of many shapes. Each plans an update, and has a path to explain.

import { wide } from "../browser/bench/workloads.js";

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

const FLAT = `
  "name": schema.StringAttribute{Required: true},
  "key": schema.StringAttribute{Optional: true, Sensitive: true},
  "etag": schema.StringAttribute{Computed: true},
  "id": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},`;

/** @typedef {{ name: string, children?: Tree[] }} Tree */

/**
 * One resource of nested collections, whose first innermost element is renamed.
 * @param {"List" | "Set"} kind
 * @param {number[]} widths How many elements each level has.
 * @param {string} etag What the state holds for each.
 */
function nested(kind, widths, etag = "e") {
  const schema = widths.reduce(
    (inner) => `${FLAT}\n"children": schema.${kind}NestedAttribute{Optional: true,
      NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{${inner}\n}}},`,
    FLAT,
  );
  let count = 0;
  /** @type {(level: number) => Tree} */
  const tree = (level) => ({
    name: `name-${count++}`,
    children: level < widths.length ? times(widths[level], () => tree(level + 1)) : undefined,
  });
  /** @type {(tree: Tree) => object} */
  const stored = ({ name, children }) => ({ children: children?.map(stored), etag, id: `id-${name}`, name });
  const root = tree(0);
  const children = JSON.stringify(root.children).replace(`"name-${widths.length}"`, '"new"').replaceAll("},{", "},\n{");
  return {
    "provider.go": schema,
    "main.tf": `resource "demo_tree" "x" {\n  name = "${root.name}"\n  key = "hunter-two"\n  children = ${children}\n}\n`,
    "terraform.tfstate": JSON.stringify(stored(root), null, 2),
  };
}

/**
 * Resources that each refer to the one before.
 * @param {number} count
 */
function chain(count) {
  const block = (/** @type {number} */ n) =>
    `resource "demo_link" "x${n}" {\n  name = ${n ? `demo_link.x${n - 1}.id` : '"first"'}\n  key = "secret-${n}"\n}\n`;
  const resources = times(count, (n) => ({
    mode: "managed",
    type: "demo_link",
    name: `x${n}`,
    instances: [{ attributes: { etag: "e", id: `id-${n}`, key: `secret-${n}`, name: "old" } }],
  }));
  return {
    "provider.go": FLAT,
    "main.tf": times(count, block).join("\n"),
    "terraform.tfstate": JSON.stringify({ version: 4, resources }, null, 2),
  };
}

/** @type {Record<string, () => { files: Record<string, string>, path: string }>} */
export const shapes = {
  Small: () => ({ files: nested("List", [2]), path: "etag" }),
  "334 attributes": () => ({ files: wide, path: "field_3" }),
  "Sets 28 deep": () => ({ files: nested("Set", Array(28).fill(1)), path: "etag" }),
  "50 sets of 50": () => ({ files: nested("Set", [50, 50]), path: "etag" }),
  "1,000 resources": () => ({ files: chain(1000), path: "etag" }),
  "30 MB state": () => ({ files: nested("List", [200, 200], "e".repeat(640)), path: "etag" }),
};
