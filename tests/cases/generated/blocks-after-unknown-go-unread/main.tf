resource "terraform_data" "later" {
  input = { a = "x" }
}

resource "demo_vm" "x" {
  dynamic "disk" {
    for_each = terraform_data.later.output
    content {
      a = disk.value
    }
  }

  disk {}
}
