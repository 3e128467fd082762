resource "terraform_data" "later" {
  input = { a = "x" }
}

resource "demo_vm" "x" {
  pair = terraform_data.later.output
}
