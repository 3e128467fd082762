resource "terraform_data" "later" {
  input = { a = "x" }
}

resource "demo_vm" "new" {
  list = [terraform_data.later.output]
  set  = [terraform_data.later.output, { a = "y" }]
  map  = { k = terraform_data.later.output }
}

resource "demo_vm" "old" {
  list = [terraform_data.later.output, terraform_data.later.output]
  set  = [terraform_data.later.output]
  map  = { k = terraform_data.later.output, l = terraform_data.later.output }
}
