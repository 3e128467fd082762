resource "demo_vm" "x" {
  timeouts {}
}

resource "demo_db" "x" {
  timeouts = { create = "5m" }
}
