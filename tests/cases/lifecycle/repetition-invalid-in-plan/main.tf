variable "list" {
  default = ["a"]
}

variable "nothing" {
  default = null
}

resource "terraform_data" "later" {
  input = { l = tolist(["a"]), m = { a = 1 } }
}

resource "terraform_data" "list" {
  for_each = var.list
}

resource "terraform_data" "null" {
  count = var.nothing
}

resource "terraform_data" "unknown_element" {
  for_each = toset([terraform_data.later.id])
}

resource "terraform_data" "unknown_object" {
  for_each = terraform_data.later.output.m
}

resource "terraform_data" "unknown_list" {
  for_each = terraform_data.later.output.l
}

resource "terraform_data" "unknown_key" {
  for_each = { (terraform_data.later.id) = 1 }
}
