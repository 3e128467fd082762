resource "demo_vm" "x" {
  note = "n"
  zone = "b"

  lifecycle {
    ignore_changes = [note]
  }
}

output "marked" {
  value = issensitive(demo_vm.x.note)
}
