resource "terraform_data" "later" {
  input = "a"
}

resource "demo_vm" "x" {
  zones = ["a", terraform_data.later.output]

  disk {
    a = "a"
  }

  disk {
    a = terraform_data.later.output
  }
}
