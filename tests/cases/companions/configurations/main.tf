variable "text" {
  type    = string
  default = null
}

variable "count_of" {
  type    = number
  default = null
}

resource "demo_whole" "none" {
  label = "none"

}

resource "demo_whole" "one" {
  label = "one"
  a     = "x"
}

resource "demo_whole" "two" {
  label = "two"
  b     = "x"
  c     = "y"
}

resource "demo_whole" "all" {
  label = "all"
  a     = "x"
  b     = "y"
  c     = "z"
  group {
    x = "w"
  }
}

resource "demo_whole" "unknown" {
  label = "unknown"
  a     = var.text
}

resource "demo_whole" "unknown_and_two" {
  label = "unknown_and_two"
  a     = var.text
  b     = "x"
  c     = "y"
}

data "demo_lookup" "neither" {
  timeouts = { read = "soon" }
}

data "demo_lookup" "both" {
  id   = "1"
  name = "n"
}
