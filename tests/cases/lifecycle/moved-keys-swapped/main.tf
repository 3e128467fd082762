resource "terraform_data" "x" {
  for_each = toset(["b", "c"])
}

resource "terraform_data" "y" {
  count = 1
}

moved {
  from = terraform_data.x[0]
  to   = terraform_data.x["b"]
}

moved {
  from = terraform_data.x["a"]
  to   = terraform_data.x["c"]
}

moved {
  from = terraform_data.x[1]
  to   = terraform_data.x["a"]
}

moved {
  from = terraform_data.y
  to   = terraform_data.y[0]
}
