resource "demo_vm" "x" {
  a = "a"
  b = "b"
}

output "a" {
  value = demo_vm.x.a
}
