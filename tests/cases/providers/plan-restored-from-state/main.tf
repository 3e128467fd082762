resource "demo_vm" "x" {
  name = "b"

  disk {
    size = 2
  }
}
