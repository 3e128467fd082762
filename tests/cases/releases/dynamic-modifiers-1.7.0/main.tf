resource "terraform_data" "later" {}

resource "demo_vm" "x" {
  name = "new"
  key  = tostring(null)
}

resource "demo_vm" "y" {
  name = "old"
  kept = terraform_data.later.id
}
