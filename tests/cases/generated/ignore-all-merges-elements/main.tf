resource "demo_vm" "x" {
  lifecycle {
    ignore_changes = all
  }
}
