terraform {
  required_providers {
    demo = { source = "hashicorp/demo" }
  }
}

resource "demo_vm" "x" {
  name = "a"
}

resource "demo_nope" "x" {}

data "demo_vm" "x" {}

output "o" {
  value = provider::demo::nope()
}
