resource "demo_vm" "x" {
  list = ["a", "b"]
  map  = { k = "c" }
  spec = { zone = "d" }

  disk {
    kind = "e"
  }
}
