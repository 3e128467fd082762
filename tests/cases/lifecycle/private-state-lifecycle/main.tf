resource "demo_vm" "updated" {
  name = "new"
}

resource "demo_vm" "replaced" {
  name = "replaced"
  zone = "b"
}

resource "demo_vm" "tainted" {
  name = "tainted"
}
