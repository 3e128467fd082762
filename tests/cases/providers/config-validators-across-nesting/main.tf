variable "more" {
  default = [{ a = "1", b = "2" }]
}

resource "demo_vm" "x" {
  rules = var.more
}

resource "demo_vm" "y" {}
