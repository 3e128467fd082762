resource "terraform_data" "later" {
  input = { text = "a", number = 1, flag = true, list = tolist(["a"]), map = tomap({ a = "x" }), set = toset(["a"]), objects = tolist([{ a = 1 }]) }
}

locals {
  u = terraform_data.later.output
}

output "legacy" {
  value = [{ a = [1, 2] }, { a = [3] }].*.a[0]
}

output "full" {
  value = [{ a = [1, 2] }, { a = [3] }][*].a[0]
}

output "dotted" {
  value = [[1], [2]].1
}

output "lone" {
  value = [{ a = 1 }[*].a, null[*], tostring(null)[*], toset(["b", "a"])[*]]
}

output "keys" {
  value = [["a", "b"]["1"], { "1" = "a" }[1], { true = "a" }[true], { null = 1, for = 2 }]
}

output "unknown" {
  value = [local.u.objects[*].a, length(local.u.text[*]), local.u.list[local.u.number], ["a", "b"][local.u.number], { a = 1 }[local.u.text]]
}
