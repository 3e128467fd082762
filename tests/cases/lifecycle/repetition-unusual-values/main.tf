resource "terraform_data" "later" {
  input = { a = 1, b = 2 }
}

resource "terraform_data" "text" {
  count = "1"
  input = count.index
}

resource "terraform_data" "secret" {
  count = sensitive(1)
  input = count.index
}

resource "terraform_data" "refined" {
  count = terraform_data.later.id == null ? 0 : 1
}

resource "terraform_data" "shape" {
  count = length(terraform_data.later.output)
}

resource "terraform_data" "values" {
  for_each = { a = terraform_data.later.id, b = sensitive("s"), c = null }
  input = each.value
}

resource "terraform_data" "keys" {
  for_each = toset(["", "a\"b", "é\n", "$${x}", "10", "9"])
}

resource "terraform_data" "none" {
  for_each = toset([])
}

resource "terraform_data" "zero" {
  count = 0
}

resource "terraform_data" "many" {
  count = 11
}

resource "terraform_data" "chained" {
  for_each = terraform_data.keys
  input = each.value.input
}

output "empty" {
  value = [terraform_data.none, terraform_data.zero, terraform_data.zero[*].id, one(terraform_data.zero[*].id)]
}

output "ids" {
  value = terraform_data.text[*].id
}
