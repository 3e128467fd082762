resource "demo_disk" "typed" {
  size = 10
}

resource "demo_disk" "raw" {
  size = 20
}
