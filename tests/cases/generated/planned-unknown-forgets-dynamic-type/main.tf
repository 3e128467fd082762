resource "demo_vm" "x" {
  name = "b"
}
