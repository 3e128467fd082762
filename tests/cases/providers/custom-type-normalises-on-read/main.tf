resource "demo_vm" "x" {
  zone = "A"
}
