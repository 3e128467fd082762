resource "demo_vm" "x" {
  zone = "a"
}
