variable "id" {
  default = "i"
}

resource "demo_vm" "x" {
  users = [for name in compact([var.id, "b"]) : { a = name, id = "1" }]
}
