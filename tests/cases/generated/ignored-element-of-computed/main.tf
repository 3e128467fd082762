resource "demo_vm" "x" {
  lifecycle {
    ignore_changes = [zones[0]]
  }
}
