resource "demo_vm" "x" {
  list = ["a", "b"]

  lifecycle {
    ignore_changes = [list[1]]
  }
}

resource "demo_vm" "y" {
  spec = { a = "x" }

  lifecycle {
    ignore_changes = [spec.a]
  }
}
