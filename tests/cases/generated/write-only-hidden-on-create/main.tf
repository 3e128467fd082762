resource "demo_vm" "x" {
  token = "t"
  named = { k = {} }
  list  = [null]
}

resource "demo_vm" "y" {
  token = "t"
  spec  = { a = "" }
}
