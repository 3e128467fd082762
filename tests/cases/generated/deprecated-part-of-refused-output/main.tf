resource "demo_vm" "x" {
  list = [{ old = sensitive("a") }]
}

output "o" {
  value = demo_vm.x
}
