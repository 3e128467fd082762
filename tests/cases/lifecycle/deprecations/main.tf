resource "terraform_data" "later" {
  input = "a"
}

resource "demo_vm" "x" {
  old = terraform_data.later.output
  legacy {}
}

resource "demo_gone" "x" {}

locals {
  copy = demo_vm.x.computed
}

output "copy" {
  value = local.copy
}
