resource "demo_vm" "read" {
  name = "a"
}

resource "demo_vm" "unread" {
  name = "a"
}

resource "demo_vm" "gone" {
  name = "gone"
}

resource "demo_vm" "whole" {
  count = 1
  name = "a"
}

resource "demo_vm" "far" {
  name = "a"
}

resource "terraform_data" "middle" {
  input = demo_vm.far.stamp
  lifecycle {
    ignore_changes = [input]
  }
}

resource "terraform_data" "reader" {
  input = [demo_vm.read.tags["k"], demo_vm.gone.stamp, terraform_data.middle.input]
}

output "whole" {
  value = demo_vm.whole
}
