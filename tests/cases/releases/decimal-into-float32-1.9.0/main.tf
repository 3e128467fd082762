resource "demo_vm" "x" {
  rate = 0.1
}
