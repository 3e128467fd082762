resource "demo_vm" "x" {
  zone  = "A"
  zones = ["b", "C"]
  named = { d = "D" }
}
