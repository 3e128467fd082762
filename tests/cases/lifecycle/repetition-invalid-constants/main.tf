resource "terraform_data" "negative" {
  count = -1
}

resource "terraform_data" "fraction" {
  count = 1.5
}

resource "terraform_data" "null" {
  count = null
}

resource "terraform_data" "text" {
  count = "x"
}

resource "terraform_data" "flag" {
  count = true
}

resource "terraform_data" "list" {
  for_each = ["a"]
}

resource "terraform_data" "null_each" {
  for_each = null
}

resource "terraform_data" "numbers" {
  for_each = toset([1])
}

resource "terraform_data" "null_element" {
  for_each = toset(["a", null])
}

resource "terraform_data" "secret" {
  for_each = sensitive({ a = 1 })
}

resource "terraform_data" "string" {
  for_each = "a"
}
