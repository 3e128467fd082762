variable "text" {
  type    = string
  default = null
}

variable "count_of" {
  type    = number
  default = null
}

resource "demo_collections" "absent" {
  label = "absent"

}

resource "demo_collections" "empty" {
  label  = "empty"
  list   = []
  set    = []
  map    = {}
  grid   = [[], []]
  object = { a = null }
}

resource "demo_collections" "faulty" {
  label     = "faulty"
  list      = ["bb", "a", "bb", null, "a", "bb", null]
  set       = ["a", "bb", "cc", null]
  map       = { a = "bb", kk = "c", n = null }
  grid      = [[2, 0.5], [3]]
  documents = ["1", "[1]"]
}

resource "demo_collections" "unknown" {
  label = "unknown"
  list  = [var.text, var.text, "a"]
  set   = [var.text, "a"]
  map   = { kk = var.text }
  grid  = [[var.count_of], [var.count_of]]
}
