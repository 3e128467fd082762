resource "demo_vm" "x" {
  spec = { a = "x" }
}
