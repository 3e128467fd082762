resource "demo_vm" "first" {
  count = 2
  name = "a"
}

resource "demo_vm" "dependent" {
  name = demo_vm.first[0].name
}

resource "demo_vm" "independent" {
  name = "a"
}

resource "terraform_data" "later" {
  input = "x"
}

output "late_error" {
  value = tonumber(terraform_data.later.output)
}
