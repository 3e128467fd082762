resource "demo_vm" "x" {
  old = sensitive("a")
}

output "o" {
  value     = demo_vm.x
  sensitive = true
}
