resource "demo_vm" "x" {
  zones = ["b", "a"]
}

resource "demo_vm" "new" {
  zones = ["b", "a"]
}
