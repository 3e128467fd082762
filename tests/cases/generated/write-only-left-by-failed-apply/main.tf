resource "demo_vm" "x" {}
