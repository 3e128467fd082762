resource "terraform_data" "later" {
  input = tostring(null)
}

resource "demo_vm" "x" {
  name = terraform_data.later.id == "" ? "a" : null
}

resource "demo_vm" "y" {
  name = "a"
  mode = terraform_data.later.id == "" ? "a" : null
}

resource "demo_vm" "z" {
  name = "a"
  zone = terraform_data.later.id == "" ? "a" : null
}
