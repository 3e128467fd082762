resource "terraform_data" "later" {}

output "same" {
  value = "a"
}

output "new" {
  value = { a = [1, "x"], b = null, c = {} }
}

output "new_null" {
  value = null
}

output "to_null" {
  value = null
}

output "retyped" {
  value = tolist(["a"])
}

output "to_unknown" {
  value = terraform_data.later.id
}

output "partly_unknown" {
  value = ["a", terraform_data.later.id]
}

output "to_secret" {
  value = "a"
  sensitive = true
}

output "from_secret" {
  value = "a"
}

output "same_secret" {
  value = "a"
  sensitive = true
}

output "secret_null" {
  value = null
  sensitive = true
}

output "secret_unknown" {
  value = terraform_data.later.id
  sensitive = true
}

output "lines" {
  value = "a\nc\n"
}

output "json" {
  value = jsonencode({ a = 2, b = [1] })
}

output "empty" {
  value = ""
}

output "typed" {
  type = list(string)
  value = [1]
}
