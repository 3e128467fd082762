variable "text" {
  type    = string
  default = null
}

variable "count_of" {
  type    = number
  default = null
}

resource "demo_relations" "none" {
  label = "none"

}

resource "demo_relations" "alone" {
  label = "alone"
  a     = "x"
  any   = 1
  total = 0
}

resource "demo_relations" "all" {
  label  = "all"
  a      = "x"
  b      = true
  c      = "y"
  total  = 6
  part   = 2
  narrow = 2
  rows   = [{ x = 3 }]
}

resource "demo_relations" "other" {
  label = "other"
  c     = "y"
  total = 4
  part  = 2
  any   = "x"
  rows  = [{ x = 2, y = "p" }, { y = "q" }, { x = 0 }]
}

resource "demo_relations" "unknown_self" {
  label = "unknown_self"
  a     = var.text
  b     = true
  total = var.count_of
  part  = 1
}

resource "demo_relations" "unknown_other" {
  label = "unknown_other"
  a     = "x"
  b     = true
  c     = var.text
  total = 1
  part  = var.count_of
  any   = var.text
}
