variable "list" {
  default = []
}

variable "flag" {
  default = false
}

variable "text" {
  default = "x"
}

resource "terraform_data" "index" {
  count = 2
  input = var.list[0]
}

resource "terraform_data" "condition" {
  count = 2
  lifecycle {
    precondition {
      condition = var.flag
      error_message = "No."
    }
  }
}

resource "demo_gate" "mistyped" {
  count = 2
  size = var.text
}

resource "demo_gate" "whole" {
  count = 2
  mode = "whole"
}

resource "demo_gate" "other_whole" {
  mode = "whole"
}

resource "demo_gate" "attribute" {
  count = 2
  mode = "attribute"
}

resource "demo_gate" "other_attribute" {
  mode = "attribute"
}

resource "demo_gate" "unset" {
  count = 2
  mode = "unset"
}

resource "demo_gate" "other_unset" {
  mode = "unset"
}

resource "demo_gate" "elements" {
  mode = "elements"
  names = split(",", "a,b")
}

resource "terraform_data" "loop" {
  input = [for x in [1, 2] : var.list[0]]
}
