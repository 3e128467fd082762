resource "demo_vm" "a" {}

resource "demo_vm" "b" {}

resource "demo_vm" "c" {}
