resource "demo_vm" "x" {
  count = 1
}

output "ids" {
  value = demo_vm.x[*].id
}
