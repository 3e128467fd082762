resource "terraform_data" "later" {
  input = "bad"
}

resource "demo_gate" "validated" {
  count = 2
  mode = terraform_data.later.output
}

resource "terraform_data" "index" {
  count = 2
  input = { a = 1 }[terraform_data.later.output]
}
