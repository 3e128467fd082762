resource "terraform_data" "later" {
  input = { a = "x" }
}

resource "demo_vm" "x" {
  list = [{ named = { known = { a = "x" }, unknown = terraform_data.later.output } }]
}
