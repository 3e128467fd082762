resource "demo_bag" "x" {
  list = ["a", "x", "c"]
  set  = ["b"]
  tags = { a = "2", b = "1" }
  any  = { k = 2 }
  grid = [["b"]]
}
