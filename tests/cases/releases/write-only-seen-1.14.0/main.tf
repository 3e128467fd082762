resource "demo_vm" "x" {
  token = "t"
}
