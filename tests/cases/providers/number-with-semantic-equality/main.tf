resource "demo_vm" "x" {
  size = 1000
}
