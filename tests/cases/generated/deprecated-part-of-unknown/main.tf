resource "demo_vm" "x" {}

output "whole" {
  value = demo_vm.x
}

output "spec" {
  value = demo_vm.x.spec
}
