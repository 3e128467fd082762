resource "demo_vm" "x" {}

output "whole" {
  value = demo_vm.x
}
