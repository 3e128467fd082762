resource "demo_bag" "a" {
  list    = ["a", "b", "c", "X", "e", "f", "g", "h", "i", "k", "l", "m"]
  set     = ["a\nb", "{\"a\":2}", "c"]
  tags    = { "é" = "1", "a.b/c" = "2", "" = "", "日本" = "x", same = "s", "q\"" = "1" }
  labels  = { json = "{\"a\":2}", lines = "a\nc", same = "s", "with-dash" = "new", empty = "" }
  any     = { "é" = 1, "a b" = [1, { c = "x\ny" }], "9" = null, "with-dash" = "{\"a\":1}" }
  numbers = [1e30, 1e-7, 0.000001, 123456789.123456789, -0, 1 / 3, 100000000000000000000000]
  grid    = [["a"], ["b", "c"], [], null]
}

resource "demo_bag" "b" {
  list = ["a", "b", "X", "d", "e", "Y", "g", "h", "i", "j"]
  any  = ["a", "b"]
  grid = [["b"], ["a"]]
}

resource "demo_bag" "c" {
  list = ["{\"a\":2}", "x\nz", sensitive("s"), null, ""]
  tags = { a = sensitive("1"), b = null }
  any  = tolist([])
}

output "é" {
  value = "x"
}

output "with-dash" {
  value = { list = ["a\nb"], json = "[1]" }
}
