resource "terraform_data" "n" {
  count = 12
}

resource "terraform_data" "k" {
  for_each = toset(["10", "9", "B", "a", "é", "a b", "q\"", "$${x}", "a\nb"])
}

resource "terraform_data" "N" {}

resource "terraform_data" "n-1" {}

resource "terraform_data" "n_1" {}

resource "demo_vm" "z" {}

data "demo_image" "z" {
  depends_on = [demo_vm.z]
}
