resource "demo_vm" "x" {
  token   = "t"
  version = 2
}
