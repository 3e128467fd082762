resource "demo_vm" "x" {
  login = { a = "x", b = "y" }
}
