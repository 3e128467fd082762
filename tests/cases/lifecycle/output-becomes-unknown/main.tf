resource "terraform_data" "later" {}

output "unknown" {
  value = terraform_data.later.id
}

output "inner" {
  value = { a = terraform_data.later.id }
}

output "known" {
  value = "a"
}

output "emptied" {
  value = ""
}

output "secret" {
  value     = ""
  sensitive = true
}
