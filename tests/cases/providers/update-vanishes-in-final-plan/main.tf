resource "terraform_data" "later" {
  input = "a"
}

resource "demo_vm" "x" {
  name = terraform_data.later.output
}

output "etag" {
  value = demo_vm.x.etag
}
