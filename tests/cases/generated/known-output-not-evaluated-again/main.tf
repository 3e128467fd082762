resource "demo_vm" "x" {
  old = "a"
}

output "old" {
  value = demo_vm.x.old
}
