resource "terraform_data" "later" {
  input = { rules = [] }
}

resource "demo_thing" "x" {
  rules = terraform_data.later.output.rules
}
