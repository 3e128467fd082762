resource "terraform_data" "later" {
  input = { a = "x" }
}

resource "demo_vm" "x" {
  login = terraform_data.later.output
}
