resource "demo_vm" "null" {
  name = "null"
}

resource "demo_vm" "deferred" {
  name = "deferred"
}
