resource "demo_vm" "x" {
  token = "t"
  tags  = { a = "1" }
  extra = {}

  disk {
    size = 1
  }

  boot {
    size = 1
  }
}
