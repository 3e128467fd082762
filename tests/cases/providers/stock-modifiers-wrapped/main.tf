resource "demo_vm" "x" {
  name = "B"
}

resource "demo_vm" "y" {
  name = "A"
}
