resource "demo_vm" "x" {
  spec = { old = "a" }
}

resource "demo_vm" "y" {
  spec = demo_vm.x.spec
}
