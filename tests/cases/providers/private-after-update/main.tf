resource "demo_vm" "new" {
  name = "new"
}

resource "demo_vm" "changed" {
  name = "changed"
}

resource "demo_vm" "same" {
  name = "same"
}
