terraform {
  required_providers {
    demo = { source = "hashicorp/demo" }
  }
}

resource "terraform_data" "later" {
  input = "a"
}

output "variadic" {
  value = [provider::demo::join("-"), provider::demo::join("-", 1, null, "c"), provider::demo::join("-", ["a", "b"]...)]
}

output "unknown" {
  value = provider::demo::join("-", terraform_data.later.output)
}

output "unknown_is_null" {
  value = provider::demo::join("-", terraform_data.later.output) == null
}

output "secret" {
  value = issensitive(provider::demo::join("-", sensitive("a")))
}

output "dynamic" {
  value = [for v in [1, ["a"], toset([2]), { a = null }, null, tostring(null), terraform_data.later.output, jsondecode(terraform_data.later.output == "" ? "1" : "2")] : provider::demo::describe(v)]
}

output "caught" {
  value = try(provider::demo::join(""), "caught")
}
