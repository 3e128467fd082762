variable "name" {
  default = null
}

resource "demo_vm" "invalid" {
  count = 2
  name = var.name
}

resource "demo_vm" "unevaluated" {
  count = 2
  name = upper(var.name)
}

resource "demo_vm" "dependent" {
  name = upper(var.name)
  depends_on = [demo_vm.invalid]
}
