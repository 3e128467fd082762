resource "demo_vm" "nope" {
  name = "a"
  lifecycle {
    ignore_changes = [nope, name.x, name[0]]
  }
}

resource "demo_vm" "quoted" {
  name = "a"
  lifecycle {
    ignore_changes = ["name"]
  }
}
