resource "demo_vm" "error" {
  name = "error"
}

resource "demo_vm" "unknown" {
  name = "unknown"
}

resource "demo_vm" "secret" {
  name = "secret"
}
