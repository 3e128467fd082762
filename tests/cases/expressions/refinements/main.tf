resource "terraform_data" "later" {
  input = { text = "a", number = 1, flag = true, list = tolist(["a"]), map = tomap({ a = "x" }), set = toset(["a"]), objects = tolist([{ a = 1 }]) }
}

locals {
  u = terraform_data.later.output
}

output "lengths" {
  value = [length(local.u.flag ? ["a"] : ["b"]), length(local.u.list) >= 0, length(toset([local.u.text, "a"])) > 0, length(concat(local.u.list, ["a"])) > 0, length([for x in local.u.list : x]), length(keys({ a = local.u.text }))]
}

output "ranges" {
  value = [(local.u.flag ? 1 : 2) < 3, (local.u.flag ? 1 : 2) + 1 < 9, (local.u.flag ? 1 : 2) == 5, -(local.u.flag ? 1 : 2) < 0, local.u.number * 0]
}

output "prefixes" {
  value = ["ab-${local.u.text}" == "c", startswith(format("ab-%s", local.u.text), "ab"), startswith(jsonencode({ a = local.u.text }), "{"), startswith("ab${local.u.text}", "ab"), startswith(upper("ab-${local.u.text}"), "AB")]
}

output "nulls" {
  value = [upper(local.u.text) == null, coalesce(local.u.text, "a") == null, coalesce("a", local.u.text), try(local.u.text, "a") == null, can(local.u.text), lookup({ a = 1 }, "a", local.u.number), merge(local.u.map, { b = "y" }) == null, tostring(local.u.number) == null]
}

output "logic" {
  value = [local.u.flag && false, local.u.flag || true, false && [][0], true || null, local.u.flag ? "a" : "a", alltrue([local.u.flag, false]), anytrue([local.u.flag, true]), contains(["a", local.u.text], "a")]
}
