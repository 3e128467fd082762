resource "demo_vm" "x" {
  name = "a"
}
