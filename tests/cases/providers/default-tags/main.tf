resource "terraform_data" "later" {
  input = "x"
}

resource "demo_vm" "known" {
  tags = { team = "a" }
}

resource "demo_vm" "partly" {
  tags = { team = terraform_data.later.output }
}

resource "demo_vm" "none" {}
