resource "demo_vm" "x" {
  spec = {}
}

resource "demo_vm" "y" {
  spec = demo_vm.x.spec
}
