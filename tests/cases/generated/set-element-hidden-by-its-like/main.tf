resource "terraform_data" "later" {
  input = { a = "x" }
}

resource "demo_vm" "x" {
  maps = [{}, { b = terraform_data.later.id }]
}
