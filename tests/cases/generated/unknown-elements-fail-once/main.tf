resource "terraform_data" "later" {
  input = { a = "x" }
}

resource "demo_vm" "x" {
  users = [terraform_data.later.output, terraform_data.later.output]
}
