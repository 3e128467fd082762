resource "demo_vm" "x" {
  zones = ["a", "b"]

  disk {
    size = 1
  }

  disk {
    size = 2
  }
}
