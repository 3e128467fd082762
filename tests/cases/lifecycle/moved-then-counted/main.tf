resource "terraform_data" "new" {
  count = 2
  input = "a"
}

resource "terraform_data" "lone" {
  input = "a"
}

resource "terraform_data" "each" {
  for_each = toset(["a"])
  input = "a"
}

resource "terraform_data" "both" {
  count = 1
  input = "a"
}

moved {
  from = terraform_data.old
  to = terraform_data.new
}

moved {
  from = terraform_data.counted
  to = terraform_data.lone
}
