resource "terraform_data" "later" {
  input = 5
}

resource "demo_disk" "x" {
  size = terraform_data.later.output
}
