resource "demo_vm" "x" {
  zones = ["a"]
}
