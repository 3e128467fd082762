// Generated inputs, in the sizes of the largest that public providers have.

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const KEEP = "PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}";
const FLAGS = [
  'Optional: true, Validators: []validator.String{stringvalidator.OneOf("a", "b")}',
  'Optional: true, Computed: true, Default: stringdefault.StaticString("a")',
  `Computed: true, ${KEEP}`,
  "Computed: true",
];

/** @param {number} count */
const attributes = (count) =>
  times(
    count,
    (n) => `"field_${n}": schema.StringAttribute{
      Description: "${"A sentence about this attribute. ".repeat(4)}",
      ${FLAGS[n % FLAGS.length]},
    },`,
  ).join("\n");

/** 334 attributes, planned as an update. */
export const wide = {
  "provider.go": `"name": schema.StringAttribute{Required: true},\n${attributes(33)}\n${times(
    30,
    (n) => `"group_${n}": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
      ${attributes(9)}
    }},`,
  ).join("\n")}`,
  "main.tf": `resource "demo_wide" "x" {\n  name = "new"\n${times(30, (n) => `  group_${n} = { field_0 = "a" }\n`).join("")}}\n`,
  "terraform.tfstate": JSON.stringify({
    name: "old",
    ...Object.fromEntries(times(30, (n) => [`group_${n}`, { field_0: "a", field_1: "a", field_2: "b", field_3: "c" }])),
  }),
};

/**
 * 10,000 elements, of which the first is edited.
 * @param {"List" | "Set"} kind
 */
export const long = (kind) => ({
  "provider.go": `"rules": schema.${kind}NestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
    Attributes: map[string]schema.Attribute{
      "port": schema.Int64Attribute{Required: true},
      "id":   schema.StringAttribute{Computed: true, ${KEEP}},
      "etag": schema.StringAttribute{Computed: true},
    }}},`,
  "terraform.tfstate": JSON.stringify({ rules: times(10_000, (n) => ({ port: n, id: `r${n}`, etag: "e" })) }, null, 2),
  "main.tf": `resource "demo_wall" "x" {\n  rules = [\n${times(10_000, (n) => `    { port = ${n || -1} },\n`).join("")}  ]\n}\n`,
});

/**
 * Writes a provider of 280 resources in 2,800 files and 25 MB.
 * @param {string} folder
 */
export async function writeProvider(folder) {
  const framework = "github.com/hashicorp/terraform-plugin-framework";
  const packages = ["provider", "resource", "resource/schema", "resource/schema/planmodifier", "schema/validator"]
    .concat("resource/schema/stringplanmodifier", "resource/schema/stringdefault")
    .map((name) => `"${framework}/${name}"`)
    .concat('"context"', `"${framework}-validators/stringvalidator"`);
  const head = (/** @type {string} */ name, more = "") => `package ${name}\nimport (\n${packages.join("\n")}\n${more})\n`;
  const resource = (/** @type {number} */ n) => `${head(`thing${n}`)}
    type thing struct{}
    func New() resource.Resource { return &thing{} }
    func (*thing) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
      resp.TypeName = req.ProviderTypeName + "_thing_${n}"
    }
    func (*thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
      resp.Schema = schema.Schema{Attributes: part0()}
    }`;
  const part = (/** @type {number} */ n, /** @type {number} */ k) => `${head(`thing${n}`)}
    func part${k}() map[string]schema.Attribute { return map[string]schema.Attribute{\n${attributes(34)}\n} }`;
  const files = [
    ["go.mod", `module acme\n\nrequire ${framework} v1.19.0\n`],
    [
      "internal/provider.go",
      `${head("internal", times(280, (n) => `"acme/internal/thing${n}"\n`).join(""))}
      type acme struct{}
      func (*acme) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
        resp.TypeName = "acme"
      }
      func (*acme) Resources(context.Context) []func() resource.Resource {
        return []func() resource.Resource{${times(280, (n) => `thing${n}.New`)}}
      }`,
    ],
    ...times(280, (n) => [`internal/thing${n}/resource.go`, resource(n)]),
    ...times(280, (n) => times(9, (k) => [`internal/thing${n}/part${k}.go`, part(n, k)])).flat(),
  ];
  for (const [name, text] of files) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
}
